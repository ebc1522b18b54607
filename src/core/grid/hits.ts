import { ROW_ALIVE, type Rows } from '../pool/rows.js';
import { type GridAnswer, requireRoom } from './answer.js';
import { BLOCK_LENGTH, RowBuffer } from './row-buffer.js';

const FIRST_CHECKPOINT = 1 << 18;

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
