// What JavaScript and the SIMD code exchange, at fixed addresses in the memory's workspace. Constants come this way too,
// because V8 would build them anew on each turn of a loop.

import { type Code, i32, v128 } from '../../wasm/index.js';

/** The index of each argument among the header's 32-bit words. An array is passed as its address. */
export const Word = {
  // Tables for packing.ts.
  swizzles: 0,
  firstBytes: 64,
  laneWeights: 68,
  // The table.
  rowStates: 73,
  columnX: 74,
  columnY: 75,
  columnRadius: 76,
  firstRow: 77,
  endRow: 78,
  // Its slots.
  starts: 79,
  rows: 80,
  x: 81,
  y: 82,
  radii: 83,
  scratch: 84,
  count: 85,
  bucketCount: 86,
  stride: 87,
  // The slots that seek pairs among them: the same ones, or another grid's.
  seekerRows: 88,
  seekerX: 89,
  seekerY: 90,
  seekerRadii: 91,
  /** All ones, or 0 to read the first radius for every seeker. */
  seekerRadiusMask: 92,
  pairCells: 93,
  /** The result of a search for pairs. */
  pairCount: 94,
  // 32-bit floats.
  zero: 95,
  farthest: 96,
  largestSmallRadius: 97,
  distance: 98,
  doubtfulShare: 99,
  doubtfulSquare: 100,
  // 64-bit floats.
  exactDistance: 102,
  cellsPerUnit: 104,
  cellSlack: 106,
  rounder: 108,
} as const;

export type WordName = keyof typeof Word;

export const HEADER_WORDS = 110;

/** A search for pairs fills two arrays of this length, then returns. */
export const BATCH_LENGTH = 2048;
export const SEEKERS = 1024;
/** After a gap, because four pairs are written at a time. */
export const FOUND = SEEKERS + 4 * BATCH_LENGTH + 64;

export const addressOf = (name: WordName): number => 4 * Word[name];

export const argument = (name: WordName): Code => i32.load(addressOf(name));

export const argumentInEachLane = (name: WordName): Code => v128.load32_splat(addressOf(name));
