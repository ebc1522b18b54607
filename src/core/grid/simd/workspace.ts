// What JavaScript and the SIMD code exchange, at fixed addresses in the memory's workspace.

import { type Code, i8x16, i32, v128 } from '../../wasm/index.js';

/** For each set of lanes, as a mask of four bits: the swizzle that moves them to the front, and their size in bytes. */
const SWIZZLES = 0;
const PACKED_BYTES = 256;

/** The index of each argument among the header's 32-bit words. An array is passed as its address. */
export const Word = {
  rowStates: 68,
  columnX: 69,
  columnY: 70,
  columnRadius: 71,
  firstRow: 72,
  endRow: 73,
  starts: 74,
  rows: 75,
  x: 76,
  y: 77,
  radii: 78,
  scratch: 79,
  bucketCount: 80,
  stride: 81,
  pairCells: 82,
  /** The result of a search for pairs. */
  pairCount: 83,
  largestSmallRadius: 84,
  distance: 85,
  /** These take two words each. */
  cellsPerUnit: 86,
  farthestCell: 88,
  toInteger: 90,
} as const;

export const HEADER_WORDS = 92;

/** A search for pairs fills two arrays of this length, then returns. */
export const BATCH_LENGTH = 2048;
export const SEEKERS = 1024;
/** After a gap, because four pairs are written at a time. */
export const FOUND = SEEKERS + 4 * BATCH_LENGTH + 64;

export function writePackingTables(header: ArrayBuffer): void {
  const bytes = new Uint8Array(header);
  for (let mask = 0; mask < 16; mask++) {
    for (let byte = 0; byte < 16; byte++) {
      if ((mask >> (byte >> 2)) & 1) bytes[SWIZZLES + 16 * mask + bytes[PACKED_BYTES + mask]++] = byte;
    }
  }
}

export const argument = (name: keyof typeof Word): Code => i32.load(4 * Word[name]);

export const argumentInEachLane = (name: keyof typeof Word): Code => v128.load32_splat(4 * Word[name]);

/** The lanes of `vector` that are in `mask`, moved to the front. */
export const packed = (vector: Code, mask: Code): Code => i8x16.swizzle(vector, v128.load(i32.shl(mask, 4), SWIZZLES));

export const packedBytes = (mask: Code): Code => i32.load8_u(mask, PACKED_BYTES);
