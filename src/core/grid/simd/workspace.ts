// What JavaScript and the SIMD code exchange, at fixed addresses in the memory's workspace. Constants come this way too,
// because V8 would build them anew on each turn of a loop.

import { type Code, i32, v128 } from '../../wasm/index.js';

/** The index of each argument among the header's 32-bit words. An array is passed as its address. */
export const Word = {
  // Tables for packing.ts.
  swizzles: 0,
  firstBytes: 64,
  // The table.
  rowStates: 68,
  columnX: 69,
  columnY: 70,
  columnRadius: 71,
  firstRow: 72,
  endRow: 73,
  // Its slots.
  starts: 74,
  rows: 75,
  x: 76,
  y: 77,
  radii: 78,
  scratch: 79,
  count: 80,
  bucketCount: 81,
  stride: 82,
  // The slots that seek pairs among them: the same ones, or another grid's.
  seekerRows: 83,
  seekerX: 84,
  seekerY: 85,
  seekerRadii: 86,
  /** All ones, or 0 to read the first radius for every seeker. */
  seekerRadiusMask: 87,
  pairCells: 88,
  /** The result of a search for pairs. */
  pairCount: 89,
  // 32-bit floats.
  zero: 90,
  farthest: 91,
  largestSmallRadius: 92,
  distance: 93,
  doubtfulShare: 94,
  doubtfulSquare: 95,
  // 64-bit floats.
  exactDistance: 96,
  cellsPerUnit: 98,
  cellSlack: 100,
  rounder: 102,
} as const;

export type WordName = keyof typeof Word;

export const HEADER_WORDS = 104;

/** A search for pairs fills two arrays of this length, then returns. */
export const BATCH_LENGTH = 2048;
export const SEEKERS = 1024;
/** After a gap, because four pairs are written at a time. */
export const FOUND = SEEKERS + 4 * BATCH_LENGTH + 64;

export const addressOf = (name: WordName): number => 4 * Word[name];

export const argument = (name: WordName): Code => i32.load(addressOf(name));

export const argumentInEachLane = (name: WordName): Code => v128.load32_splat(addressOf(name));
