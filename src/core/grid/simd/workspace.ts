// What JavaScript and the SIMD code exchange, at fixed addresses in the memory's workspace. Constants come this way too,
// because V8 would build them anew on each turn of a loop.

import { type Code, i32, v128 } from '../../wasm/index.js';

/** The index of each argument among the header's 32-bit words. An array is passed as its address. */
export const Word = {
  // Tables for packing.ts.
  swizzles: 0,
  firstBytes: 64,
  laneWeights: 65,
  // The table.
  rowStates: 70,
  columnX: 71,
  columnY: 72,
  columnRadius: 73,
  firstRow: 74,
  endRow: 75,
  // Its slots.
  starts: 76,
  rows: 77,
  x: 78,
  y: 79,
  radii: 80,
  scratch: 81,
  count: 82,
  bucketCount: 83,
  stride: 84,
  // The slots that seek pairs among them: the same ones, or another grid's.
  seekerRows: 85,
  seekerX: 86,
  seekerY: 87,
  seekerRadii: 88,
  /** All ones, or 0 to read the first radius for every seeker. */
  seekerRadiusMask: 89,
  pairCells: 90,
  /** The result of a search for pairs. */
  pairCount: 91,
  // 32-bit floats.
  zero: 92,
  farthest: 93,
  largestSmallRadius: 94,
  distance: 95,
  doubtfulShare: 96,
  doubtfulSquare: 97,
  // 64-bit floats.
  exactDistance: 98,
  cellsPerUnit: 100,
  cellSlack: 102,
  rounder: 104,
} as const;

export type WordName = keyof typeof Word;

export const HEADER_WORDS = 106;

/** A search for pairs fills two arrays of this length, then returns. Each may be overrun by four elements. */
export const BATCH_LENGTH = 3000;
export const SEEKERS = 4096;
export const FOUND = 4 * 4096;

/** Room for one vector. */
export const SPARE = SEEKERS - 16;

export const addressOf = (name: WordName): number => 4 * Word[name];

export const argument = (name: WordName): Code => i32.load(addressOf(name));

export const argumentInEachLane = (name: WordName): Code => v128.load32_splat(addressOf(name));
