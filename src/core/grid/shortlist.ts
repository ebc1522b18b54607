import { type CellIndex, QUERY_WORDS } from './cell-index.js';

/** What `nearest` keeps on the heap while it asks `accept`, which may search the same grid and so overwrite its memory. */
export class Shortlist {
  /** The rows of one shell, nearest first. */
  rows = new Int32Array(64);
  private readonly queryWords = new Int32Array(QUERY_WORDS);

  saveQuery(index: CellIndex): void {
    this.queryWords.set(index.queryWords);
  }

  /** Takes one shell of the saved query. Returns the count, or `NONE` past the last shell. */
  take(index: CellIndex, shell: number): number {
    index.queryWords.set(this.queryWords);
    const count = index.nearestFirst(shell);
    if (count > this.rows.length) this.rows = new Int32Array(2 * count);
    return count > 0 ? index.deliver(count, this.rows) : count;
  }
}
