import { type GridAnswer, requireRoom } from './answer.js';

/** `set` copies whole views only, and making a view is garbage. So views of this length are kept. */
export const BLOCK_LENGTH = 512;

/** Fewer elements than this are copied one by one. */
const SHORT_BLOCK = 32;

/** The length of `rows` is a multiple of a block's. */
export const blocksOf = (rows: Int32Array): Int32Array[] =>
  Array.from({ length: rows.length / BLOCK_LENGTH }, (_, block) =>
    rows.subarray(block * BLOCK_LENGTH, (block + 1) * BLOCK_LENGTH),
  );

/** A growing array of row numbers. */
export class RowBuffer {
  rows = new Int32Array(0);
  private blocks: Int32Array[] = [];

  grow(length: number): void {
    const rows = new Int32Array(length);
    rows.set(this.rows);
    this.rows = rows;
    this.blocks = blocksOf(rows);
  }

  /** Copies `count` elements to the index `at`, and may overwrite a block's length after them. */
  copyFrom(blocks: Int32Array[], count: number, at: number): void {
    const { rows } = this;
    let block = 0;
    let index = 0;
    for (; count - index >= SHORT_BLOCK; index += BLOCK_LENGTH) rows.set(blocks[block++], at + index);
    for (let inBlock = 0; index < count; index++) rows[at + index] = blocks[block][inBlock++];
  }

  /** Moves the first `count` elements to `answer`, and leaves its own in disorder. */
  moveTo(answer: GridAnswer, count: number): void {
    if (answer instanceof Int32Array) {
      requireRoom(answer, count);
      this.moveInto(answer, 0, count);
    } else {
      const first = answer.overwrite(count);
      this.moveInto(answer.elements, first, count);
    }
  }

  private moveInto(elements: Int32Array, first: number, count: number): void {
    const { rows, blocks } = this;
    if (count < BLOCK_LENGTH) {
      for (let index = 0; index < count; index++) elements[first + index] = rows[index];
      return;
    }
    const lastBlockAt = count - BLOCK_LENGTH;
    for (let block = 0, index = 0; index < lastBlockAt; index += BLOCK_LENGTH) {
      elements.set(blocks[block++], first + index);
    }
    // The last block overlaps the one before it, so that no rest is left to copy one by one.
    rows.copyWithin(0, lastBlockAt, count);
    elements.set(blocks[0], first + lastBlockAt);
  }
}
