/** What a tool outside the page may call on a recorder. Later releases keep this shape. */
export interface RecorderLink {
  /** Keeps the frames from the next one on. A recording of the game's or the HUD's carries on untouched. */
  start(): void;
  /** Returns those frames as the text of a file, or the history if `start` was not called. */
  stop(): string;
}

/** `globalThis[Symbol.for(RECORDERS_KEY)]` is the page's `RecorderLink[]`, oldest first, once it has made a recorder. */
export const RECORDERS_KEY = 'framemem.recorders';

/** A list that every copy of this package on a page shares, a hot-reloaded one too. */
export function sharedList<Item>(key: string): Item[] {
  const lists = globalThis as unknown as Record<symbol, Item[] | undefined>;
  const symbol = Symbol.for(key);
  lists[symbol] ??= [];
  return lists[symbol];
}
