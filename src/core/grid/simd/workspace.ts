// What JavaScript and the SIMD code exchange, at fixed addresses in the memory's workspace. Constants come this way too,
// because V8 would build them anew on each turn of a loop.

import { type Code, f64, i32, v128 } from '../../wasm/index.js';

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
  // Its capture.
  rows: 74,
  x: 75,
  y: 76,
  radii: 77,
  count: 78,
  // Its slots.
  starts: 79,
  fields: 80,
  scratch: 81,
  largestSmall: 82,
  bucketCount: 83,
  stride: 84,
  span: 85,
  // A stencil's ring.
  stencilStride: 86,
  stencilSpan: 87,
  // 32-bit floats.
  cellSize: 88,
  farthest: 89,
  longestTerm: 90,
  stencilRounder: 91,
  // 64-bit floats.
  cellsPerUnit: 92,
  rounder: 94,
  // After the header: `probe`, and what kernels write.
  probeX: 96,
  probeDistance: 102,
  pairCount: 108,
  hasOddRadius: 109,
  stencilCellsPerUnit: 110,
} as const;

export type WordName = keyof typeof Word;

export const HEADER_WORDS = 96;

/** Room for one vector. */
export const SPARE = 1008;

/** The sort of a huge table has two short arrays. */
export const BAND_STARTS = 1024;
export const BAND_COUNTERS = 2048;

/** A search fills two arrays of up to this length, then returns. Each may be overrun by four elements. */
export const BATCH_LENGTH = 6144;
export const SEEKERS = 1024;
export const FOUND = 26_624;

/** A stream has shorter batches, which leaves room for its stencil, and for two notes on each row of a chunk. */
export const STREAM_BATCH_LENGTH = 1536;
export const CHUNK_LENGTH = 1024;
/** Two bytes for each of `STENCIL_BUCKETS`. */
export const HEADS = 8192;
/** Four bytes for each of `STENCIL_LINKS`. Their addresses have 16 bits, and the top one is set. */
export const LINKS = 32_768;
/** Two bytes for each row of a chunk. */
export const CHUNK_HEADS = 57_344;
/** Four bytes for each, at most. */
export const SURVIVORS = 59_392;

export const addressOf = (name: WordName): number => 4 * Word[name];

export const argument = (name: WordName): Code => i32.load(addressOf(name));

export const doubleArgument = (name: WordName): Code => f64.load(addressOf(name));

export const argumentInEachLane = (name: WordName): Code => v128.load32_splat(addressOf(name));
