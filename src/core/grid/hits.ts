import { ROW_ALIVE, type Rows } from '../pool/rows.js';
import { type GridAnswer, requireRoom } from './answer.js';

/** `set` copies whole views only, and making a view is garbage. So views of this length are kept. */
const BLOCK_LENGTH = 512;
const FIRST_CHECKPOINT = 1 << 18;

/** Fewer elements than this are copied one by one. */
const SHORT_BLOCK = 32;

/** The length of `rows` is a multiple of a block's. */
export const blocksOf = (rows: Int32Array): Int32Array[] =>
  Array.from({ length: rows.length / BLOCK_LENGTH }, (_, block) =>
    rows.subarray(block * BLOCK_LENGTH, (block + 1) * BLOCK_LENGTH),
  );

/** A growing array of row numbers. */
class RowBuffer {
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

/** The answer of the query in progress. It reaches the caller only when it is whole and fits. */
export class Hits {
  count = 0;
  /** The rows that were found. */
  readonly found = new RowBuffer();
  /** In a search for pairs, the row from which each was found. */
  readonly seekers = new RowBuffer();
  private checkpoint = FIRST_CHECKPOINT;
  /** The hits before this one are known to be alive. */
  private firstUnchecked = 0;

  clear(): void {
    this.count = this.firstUnchecked = 0;
    this.checkpoint = FIRST_CHECKPOINT;
  }

  makeRoom(more: number): void {
    const needed = this.count + more;
    if (needed <= this.found.rows.length) return;
    const length = Math.max(BLOCK_LENGTH, 2 ** Math.ceil(Math.log2(needed)));
    this.seekers.grow(length);
    this.found.grow(length);
  }

  add(seeker: number, found: number): void {
    this.makeRoom(1);
    this.seekers.rows[this.count] = seeker;
    this.found.rows[this.count++] = found;
  }

  addBlocks(seekers: Int32Array[], found: Int32Array[], count: number): void {
    this.makeRoom(count + BLOCK_LENGTH);
    this.seekers.copyFrom(seekers, count, this.count);
    this.found.copyFrom(found, count, this.count);
    this.count += count;
  }

  /** Drops the hits with a row that was killed after the rebuild. */
  dropKilled(foundIn: Rows, seekersIn: Rows | undefined): void {
    if (foundIn.liveCount === foundIn.count && seekersIn?.liveCount === seekersIn?.count) return;
    const found = this.found.rows;
    const seekers = this.seekers.rows;
    const foundStates = foundIn.rowStates;
    const seekerStates = seekersIn?.rowStates;
    let kept = this.firstUnchecked;
    for (let index = kept; index < this.count; index++) {
      if (foundStates[found[index]] !== ROW_ALIVE) continue;
      if (seekerStates && seekerStates[seekers[index]] !== ROW_ALIVE) continue;
      found[kept] = found[index];
      seekers[kept++] = seekers[index];
    }
    this.count = this.firstUnchecked = kept;
  }

  /** Has the caller's lists or arrays refuse a runaway search early, before its pairs fill the heap. */
  requireRoomIn(first: GridAnswer, second: GridAnswer): void {
    for (; this.count >= this.checkpoint; this.checkpoint *= 2) {
      requireRoom(first, this.checkpoint);
      requireRoom(second, this.checkpoint);
    }
  }

  deliverRows(rows: GridAnswer): number {
    this.found.moveTo(rows, this.count);
    return this.count;
  }

  deliverPairs(seekers: GridAnswer, found: GridAnswer): number {
    // All that can fail for the second comes before the first one changes.
    requireRoom(found, this.count);
    this.seekers.moveTo(seekers, this.count);
    return this.deliverRows(found);
  }
}

/** Shared by all queries, which never nest. */
export const hits = /* @__PURE__ */ new Hits();
