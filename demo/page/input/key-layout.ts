import { findAll } from '../dom.js';

/** What the player's keyboard prints on each key, by `KeyboardEvent.code`. Empty where the browser does not tell. */
export type KeyLayout = ReadonlyMap<string, string>;

export const UNKNOWN_LAYOUT: KeyLayout = new Map();

/** Only Chromium has this call, on secure pages, and it refuses in another site's frame. */
export async function readKeyLayout(): Promise<KeyLayout> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<KeyLayout> } };
  return (await keyboard?.getLayoutMap?.().catch(() => undefined)) ?? UNKNOWN_LAYOUT;
}

/** The name of the key that sits where an American keyboard has `name`: on a French one, "z" for "w". */
export const keyInPlaceOf = (name: string, layout: KeyLayout): string => layout.get(`Key${name.toUpperCase()}`) ?? name;

/** The pressed key's name, in lower case. A key of another script, such as Russian, also bears its American letter. */
export function nameOf({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>, layout: KeyLayout): string {
  if (/^[a-z]$/i.test(key) || !code.startsWith('Key')) return key.toLowerCase();
  return layout.get(code) ?? code.slice('Key'.length).toLowerCase();
}

/** Rewrites each `data-keys` element, which lists keys by their American letters. */
export function showKeyNames(layout: KeyLayout): void {
  for (const label of findAll('[data-keys]')) {
    const names = [...(label.dataset.keys as string)].map((letter) => keyInPlaceOf(letter, layout));
    label.textContent = names.join('').toUpperCase();
  }
}
