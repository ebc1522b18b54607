// Pairs of rows gather in two arrays in the memory's workspace, and go to JavaScript a block at a time.

/** Takes the first `count` pairs. */
declare function takePairs(count: i32): void;

// These three are as in src/core/grid/simd/backend.ts.
export const BLOCK_BYTES = 2048;
export const SEEKERS: usize = 0;
export const OTHERS: usize = 30720;

export const BATCH_BYTES = 30704;
/** Room for a table of 256 bytes. */
export const SWIZZLES: usize = 61440;

/** In use in each array. */
export let batchBytes = 0;

export function setBatchBytes(bytes: i32): void {
  batchBytes = bytes;
}

/** Leaves less than a block in the batch. */
export function flush(): void {
  while (batchBytes >= BLOCK_BYTES) {
    takePairs(BLOCK_BYTES / 4);
    batchBytes -= BLOCK_BYTES;
    memory.copy(SEEKERS, SEEKERS + BLOCK_BYTES, batchBytes);
    memory.copy(OTHERS, OTHERS + BLOCK_BYTES, batchBytes);
  }
}

/** It does not branch on `isHit`, which the processor could not predict. */
export function addPair(seeker: i32, other: i32, isHit: bool): void {
  store<i32>(SEEKERS + batchBytes, seeker);
  store<i32>(OTHERS + batchBytes, other);
  batchBytes += 4 * i32(isHit);
  if (batchBytes >= BLOCK_BYTES) flush();
}

export function finish(): void {
  takePairs(batchBytes / 4);
}
