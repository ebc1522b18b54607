import type { Game } from '../game/game.js';
import { requireWhole } from '../game/options.js';
import { FULL_CHARGE } from '../game/rewind.js';

const KEY = 'framemem-demo-saved-run';

/** What the browser keeps, as JSON. Later releases must go on reading it. */
interface SavedRun {
  /** A snapshot's bytes, in base64. They have a version and a checksum of their own. */
  snapshot: string;
  rewindCharge: number;
}

/** Throws if storage is blocked or full. It uses `localStorage`, because a closing tab does not wait for anything else. */
export function saveRun(game: Game): void {
  const snapshot = btoa(Array.from(game.toBytes(), (byte) => String.fromCharCode(byte)).join(''));
  localStorage.setItem(KEY, JSON.stringify({ snapshot, rewindCharge: game.rewind.charge } satisfies SavedRun));
}

export const forgetRun = (): void => localStorage.removeItem(KEY);

function storedText(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // Storage is blocked, so nothing was kept.
    return null;
  }
}

/** Returns false if there is no saved run. Throws if it cannot be read, and leaves it stored. */
export function loadRun(game: Game): boolean {
  const text = storedText();
  if (text === null) return false;
  const { snapshot, rewindCharge }: SavedRun = JSON.parse(text);
  const charge = requireWhole('rewindCharge', rewindCharge, FULL_CHARGE);
  game.loadBytes(Uint8Array.from(atob(snapshot), (letter) => letter.charCodeAt(0)));
  game.rewind.charge = charge;
  return true;
}
