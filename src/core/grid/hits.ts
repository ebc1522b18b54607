import type { List } from '../containers/list.js';
import { ROW_ALIVE, type Rows } from '../pool/rows.js';

/** `set` copies whole views only, and making a view is garbage. So views of this length are kept. */
const BLOCK_LENGTH = 512;
const FIRST_CHECKPOINT = 1 << 18;

/** A growing array of row numbers. */
class RowBuffer {
  rows = new Int32Array(0);
  private blocks: Int32Array[] = [];

  grow(length: number): void {
    const rows = new Int32Array(length);
    rows.set(this.rows);
    this.rows = rows;
    this.blocks = Array.from({ length: length / BLOCK_LENGTH }, (_, block) =>
      rows.subarray(block * BLOCK_LENGTH, (block + 1) * BLOCK_LENGTH),
    );
  }

  copyTo(list: List<Int32Array>, count: number): void {
    const first = list.overwrite(count);
    const { elements } = list;
    const { rows, blocks } = this;
    let index = 0;
    for (let block = 0; index + BLOCK_LENGTH <= count; index += BLOCK_LENGTH) {
      elements.set(blocks[block++], first + index);
    }
    for (; index < count; index++) elements[first + index] = rows[index];
  }
}

/** The answer of the query in progress. It reaches the caller's lists only when it is whole and fits. */
export class Hits {
  count = 0;
  /** The rows that were found. */
  readonly found = new RowBuffer();
  /** In a search for pairs, the row from which each was found. */
  readonly seekers = new RowBuffer();
  private checkpoint = FIRST_CHECKPOINT;

  clear(): void {
    this.count = 0;
    this.checkpoint = FIRST_CHECKPOINT;
  }

  makeRoom(more: number): void {
    const needed = this.count + more;
    if (needed <= this.found.rows.length) return;
    const length = Math.max(BLOCK_LENGTH, 2 ** Math.ceil(Math.log2(needed)));
    this.seekers.grow(length);
    this.found.grow(length);
  }

  /** Of the hits from the index `from` on, drops those with a row that was killed after the rebuild. */
  dropKilled(from: number, foundIn: Rows, seekersIn: Rows | undefined): void {
    if (foundIn.liveCount === foundIn.count && seekersIn?.liveCount === seekersIn?.count) return;
    const found = this.found.rows;
    const seekers = this.seekers.rows;
    const foundStates = foundIn.rowStates;
    const seekerStates = seekersIn?.rowStates;
    let kept = from;
    for (let index = from; index < this.count; index++) {
      if (foundStates[found[index]] !== ROW_ALIVE) continue;
      if (seekerStates && seekerStates[seekers[index]] !== ROW_ALIVE) continue;
      found[kept] = found[index];
      seekers[kept++] = seekers[index];
    }
    this.count = kept;
  }

  /** Has the lists refuse a runaway search early, before its pairs fill the heap. */
  requireRoomIn(first: List<Int32Array>, second: List<Int32Array>): void {
    for (; this.count >= this.checkpoint; this.checkpoint *= 2) {
      first.reserve(this.checkpoint);
      second.reserve(this.checkpoint);
    }
  }

  deliverRows(rows: List<Int32Array>): number {
    this.found.copyTo(rows, this.count);
    return this.count;
  }

  deliverPairs(seekers: List<Int32Array>, found: List<Int32Array>): number {
    // All that can fail for the second list comes before the first one changes.
    found.reserve(this.count);
    found.overwrite(found.length);
    this.seekers.copyTo(seekers, this.count);
    return this.deliverRows(found);
  }
}

/** Shared by all queries, which never nest. */
export const hits = /* @__PURE__ */ new Hits();
