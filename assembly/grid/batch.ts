// Pairs of rows gather in two arrays in the memory's workspace, and go to JavaScript a block at a time.

/** Takes the first `count` pairs. */
declare function takePairs(count: i32): void;

/** As in src/core/grid/simd/backend.ts. Each array may run four elements past its block. */
export const BLOCK_BYTES: usize = 2048;
export const SEEKERS: usize = 0;
export const OTHERS: usize = 4096;

/** Hands over a block if one is full. Like the other functions, it takes and returns the bytes in use in each array. */
export function makeRoom(written: usize): usize {
  if (written < BLOCK_BYTES) return written;
  takePairs(i32(BLOCK_BYTES / 4));
  v128.store(SEEKERS, v128.load(SEEKERS + BLOCK_BYTES));
  v128.store(OTHERS, v128.load(OTHERS + BLOCK_BYTES));
  return written - BLOCK_BYTES;
}

export function finish(written: usize): void {
  takePairs(i32(makeRoom(written) / 4));
}
