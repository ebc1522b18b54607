import { NONE } from '../numbers.js';
import { ROW_ALIVE } from '../pool/rows.js';
import type { SpatialIndex } from '../sorted-rows.js';
import { type CellIndex, QUERY_WORDS } from './cell-index.js';

/** Whether `nearest` may return a row. Make it once: a function that is made for each call is garbage. */
export type AcceptRow = (row: number) => boolean;

/** Runs `nearest` with `accept`. It keeps its query and rows on the heap, since `accept` may search the same grid. */
export class Shortlist {
  private readonly queryWords = new Int32Array(QUERY_WORDS);
  /** The rows of one shell, nearest first. */
  private rows = new Int32Array(64);
  private isInUse = false;
  /** For a `nearest` inside `accept`. */
  private inner: Shortlist | undefined = undefined;

  firstAccepted(grid: SpatialIndex, index: CellIndex, accept: AcceptRow): number {
    if (this.isInUse) {
      this.inner ??= new Shortlist();
      return this.inner.firstAccepted(grid, index, accept);
    }
    this.isInUse = true;
    this.queryWords.set(index.queryWords);
    try {
      for (let shell = 0, count = 0; count !== NONE; shell++) {
        index.queryWords.set(this.queryWords);
        count = index.search.nearestFirst(shell);
        if (count > this.rows.length) this.rows = new Int32Array(2 * count);
        index.deliver(count, this.rows);
        for (let place = 0; place < count; place++) {
          const row = this.rows[place];
          // `accept` may have killed rows, or even moved them.
          const isAccepted = index.table.rowStates[row] === ROW_ALIVE && accept(row);
          grid.requireBuilt();
          if (isAccepted) return row;
        }
      }
      return NONE;
    } finally {
      this.isInUse = false;
    }
  }
}
