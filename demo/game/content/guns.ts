import { Frame } from '../frames.js';

/** Each has a formula in systems/patterns.ts. */
export enum Pattern {
  Fan,
  Maelstrom,
  Wreaths,
}

const USUAL = {
  pattern: Pattern.Fan,
  /** Ticks between volleys, and before the first. */
  every: 60,
  delay: 30,
  /** After this many volleys the gun skips `rest` of them. */
  burst: 1,
  rest: 0,
  /** Bullets in a layer of a volley. Each further layer is half a pixel faster. */
  count: 1,
  layers: 1,
  /** Degrees that each volley strays at random. */
  scatter: 0,
  /** Fires from two mirrored muzzles, this many pixels from the middle. */
  wing: 0,

  // The rest shape a fan.
  frame: Frame.Pellet,
  /** Degrees between the bullets. With no gap they make a ring. */
  gap: 0,
  /** Pixels a tick. */
  speed: 2.5,
  /** 1 fires at the player, and 0 straight down. */
  aimed: 0,
  /** Degrees that each volley turns, or swings to either side. */
  spin: 0,
  swing: 0,
  /** Degrees that a bullet turns in its first tick. */
  curve: 0,
  /** Pixels a tick, each tick. */
  gravity: 0,
};

export type Gun = Readonly<typeof USUAL>;

export const gun = (options: Partial<Gun>): Gun => ({ ...USUAL, ...options });

export const MAELSTROM = gun({ pattern: Pattern.Maelstrom, every: 22, count: 9 * 24 });
export const WREATHS = gun({ pattern: Pattern.Wreaths, every: 54, count: 9 * 60 });
