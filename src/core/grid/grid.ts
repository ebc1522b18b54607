import type { Rows } from '../pool/rows.js';
import type { Schema } from '../pool/schema.js';
import type { GridAnswer } from './answer.js';
import { ANY_DISTANCE, GridBase, type GridOptions } from './grid-base.js';
import type { AcceptRow } from './shortlist.js';
import { KERNELS_2D } from './simd/kernels-2d.generated.js';
import { KernelModule } from './simd/module.js';

const kernels = /* @__PURE__ */ new KernelModule(KERNELS_2D);

/**
 * Finds the rows of a table that are near a point, a segment or each other, in a 2D world without bounds. Answers are those
 * of testing every live row, at the positions of the last `rebuild()`. No call makes garbage once warm.
 *
 * A query replaces the content of a list, or the start of an array. If the answer does not fit, it throws
 * `OutOfMemoryError` and leaves them as they were. After rows have moved (a sweep, a clear, a restore), it
 * throws `LifetimeError` until the next `rebuild()`.
 */
export class Grid<Of extends Schema = Schema> extends GridBase<Of> {
  /** Takes at most 46 bytes for each row of the table's capacity from its arena, or 74 unless all columns are Float32Array. */
  constructor(table: Rows<Of>, options: GridOptions<Of>) {
    super(table, options, 2, kernels);
  }

  get [Symbol.toStringTag](): string {
    return 'Grid';
  }

  /** Fills `rows` with those at most `distance` from a point, and returns their count. */
  within(x: number, y: number, distance: number, rows: GridAnswer): number {
    if (typeof distance !== 'number') this.refuseArgument();
    const { query } = this;
    query[0] = x;
    query[1] = y;
    query[6] = distance;
    return this.findWithin(rows);
  }

  /**
   * Fills `rows` with those that a circle of radius `distance` touches on its way from one point to another, first touched
   * first, and returns their count. An infinite way is a `RangeError`.
   */
  along(x0: number, y0: number, x1: number, y1: number, distance: number, rows: GridAnswer): number {
    if (typeof distance !== 'number') this.refuseArgument();
    const { query } = this;
    query[0] = x0;
    query[1] = y0;
    query[3] = x1;
    query[4] = y1;
    query[6] = distance;
    return this.findAlong(rows);
  }

  /**
   * The nearest row at most `maxDistance` from a point, or `NONE`. Of equally near rows, the lowest. `accept` is asked about
   * one row after another, nearest first, until it returns true.
   */
  nearest(x: number, y: number, maxDistance?: number, accept?: AcceptRow): number {
    if (maxDistance === undefined) maxDistance = ANY_DISTANCE;
    if (typeof maxDistance !== 'number') this.refuseArgument();
    const { query } = this;
    query[0] = x;
    query[1] = y;
    query[6] = maxDistance;
    return this.findNearest(accept);
  }

  /** Like `pairs`, for each row of this grid with each row of `other`. */
  pairsWith<Other extends Schema>(other: Grid<Other>, distance: number, mine: GridAnswer, theirs: GridAnswer): number {
    if (typeof distance !== 'number') this.refuseArgument();
    this.query[6] = distance;
    return this.findPairsWith(other, mine, theirs);
  }
}
