/** Where the sparks and the dust are kept. */
export type StorageMode = 'framemem' | 'heap';

export const MAX_STRESS = 1_000_000;
export const MAX_SEED = 999_999_999;

export interface GameOptions {
  seed?: number;
  storage?: StorageMode;
  /** How many extra particles to keep alive. */
  stress?: number;
  /** The bot plays, and starts again after each game. */
  autoplay?: boolean;
  checked?: boolean;
}

export function requireWhole(name: string, value: number, max: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= max) return value | 0;
  throw new RangeError(`${name} must be a whole number from 0 to ${max}, not ${value}.`);
}

export function requireMode(mode: string): StorageMode {
  if (mode === 'framemem' || mode === 'heap') return mode;
  throw new RangeError(`storage must be "framemem" or "heap", not "${mode}".`);
}
