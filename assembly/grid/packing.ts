// Appends the hits among four lanes to the batch. It never branches on a hit, which the processor could not predict.

import { OTHERS, SEEKERS, SWIZZLES } from './batch';

/** Multiplying a 0 or a 1 in each byte by this leaves, in the top byte, a bit for each 1 and below those their count. */
const PACK_LANES = 0x11214181;
export const ALL_LANES = 0x01010101;
export const TWO_LANES = 0x0101;

/** For each set of lanes, writes the swizzle that moves those to the front. */
export function writeSwizzles(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let lane = 0, at = SWIZZLES + 16 * lanes; lane < 4; lane++) {
      store<i32>(at, 0x03020100 + 0x04040404 * lane);
      at += 4 * ((lanes >> lane) & 1);
    }
  }
}

/** Those of `lanes` whose `excess` is negative, as `PACK_LANES` gives them. On ARM this is much faster than `i32x4.bitmask`. */
export function hitsOf(excess: v128, lanes: i32, topBytes: v128): i32 {
  const signs = i32x4.extract_lane(i8x16.swizzle(excess, topBytes), 0) >>> 7;
  return ((signs & lanes) * PACK_LANES) >>> 24;
}

export function packed(four: v128, hits: i32): v128 {
  return i8x16.swizzle(four, v128.load(SWIZZLES + (hits & 0xf0)));
}

/** `others` is packed already, or the same in each lane. Returns the bytes that are then in use. */
export function append(written: i32, hits: i32, seekers: v128, others: v128): i32 {
  v128.store(SEEKERS + written, packed(seekers, hits));
  v128.store(OTHERS + written, others);
  return written + 4 * (hits & 0x0f);
}
