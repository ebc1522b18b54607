// Pairs of rows gather in two arrays in the memory's workspace, from whose start JavaScript takes a block at a time. A call
// out to JavaScript would be simpler, but V8 makes garbage for the first thousand of those.

// These three are as in src/core/grid/simd/backend.ts.
export const BLOCK_BYTES = 2048;
export const SEEKERS: usize = 0;
export const OTHERS: usize = 30720;

export const BATCH_BYTES = 30704;
/** Room for a table of 256 bytes. */
export const SWIZZLES: usize = 61440;

/** In use in each array. */
export let batchBytes = 0;

// A step, which is one seeker or one group, may have more pairs than fit. It is then done again, for those that are left.
/** The step's pairs so far in this try. */
let stepPairs = 0;
/** The step's pairs that have reached the batch, in any try. */
export let stepPairsAdded = 0;

export function clearBatch(): void {
  batchBytes = stepPairs = stepPairsAdded = 0;
}

export function setBatchBytes(bytes: i32): void {
  batchBytes = bytes;
}

export function dropFirstBlock(): void {
  batchBytes -= BLOCK_BYTES;
  memory.copy(SEEKERS, SEEKERS + BLOCK_BYTES, batchBytes);
  memory.copy(OTHERS, OTHERS + BLOCK_BYTES, batchBytes);
}

/** It does not branch on `isHit`, which the processor could not predict. */
export function addPair(seeker: i32, other: i32, isHit: bool): void {
  if (stepPairs === stepPairsAdded && batchBytes < BATCH_BYTES) {
    store<i32>(SEEKERS + batchBytes, seeker);
    store<i32>(OTHERS + batchBytes, other);
    batchBytes += 4 * i32(isHit);
    stepPairsAdded += i32(isHit);
  }
  stepPairs += i32(isHit);
}

/** Returns whether all of the step's pairs have reached the batch. */
export function endTry(): bool {
  const isDone = stepPairs === stepPairsAdded;
  stepPairs = 0;
  if (isDone) stepPairsAdded = 0;
  return isDone;
}
