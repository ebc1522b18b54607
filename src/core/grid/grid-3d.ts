import type { Rows } from '../pool/rows.js';
import type { Schema } from '../pool/schema.js';
import type { GridAnswer } from './answer.js';
import { ANY_DISTANCE, GridBase, type GridOptions } from './grid-base.js';
import type { AcceptRow } from './shortlist.js';
import { KERNELS_3D } from './simd/kernels-3d.generated.js';
import { KernelModule } from './simd/module.js';

const kernels = /* @__PURE__ */ new KernelModule(KERNELS_3D);

export interface Grid3DOptions<Of extends Schema = Schema> extends GridOptions<Of> {
  z: keyof Of & string;
}

/** A `Grid` with three axes. It has the same calls, with a z after each y. */
export class Grid3D<Of extends Schema = Schema> extends GridBase<Of> {
  /** Takes at most 50 bytes for each row of the table's capacity from its arena, or 82 unless all columns are Float32Array. */
  constructor(table: Rows<Of>, options: Grid3DOptions<Of>) {
    super(table, options, 3, kernels);
  }

  get [Symbol.toStringTag](): string {
    return 'Grid3D';
  }

  /** Fills `rows` with those at most `distance` from a point, and returns their count. */
  within(x: number, y: number, z: number, distance: number, rows: GridAnswer): number {
    if (typeof distance !== 'number') this.refuseArgument();
    const { query } = this;
    query[0] = x;
    query[1] = y;
    query[2] = z;
    query[6] = distance;
    return this.findWithin(rows);
  }

  /**
   * Fills `rows` with those that a sphere of radius `distance` touches on its way from one point to another, first touched
   * first, and returns their count. An infinite way is a `RangeError`.
   */
  along(
    x0: number,
    y0: number,
    z0: number,
    x1: number,
    y1: number,
    z1: number,
    distance: number,
    rows: GridAnswer,
  ): number {
    if (typeof distance !== 'number') this.refuseArgument();
    const { query } = this;
    query[0] = x0;
    query[1] = y0;
    query[2] = z0;
    query[3] = x1;
    query[4] = y1;
    query[5] = z1;
    query[6] = distance;
    return this.findAlong(rows);
  }

  /**
   * The nearest row at most `maxDistance` from a point, or `NONE`. Of equally near rows, the lowest. `accept` is asked about
   * one row after another, nearest first, until it returns true.
   */
  nearest(x: number, y: number, z: number, maxDistance?: number, accept?: AcceptRow): number {
    if (maxDistance === undefined) maxDistance = ANY_DISTANCE;
    if (typeof z !== 'number' || typeof maxDistance !== 'number') this.refuseArgument();
    const { query } = this;
    query[0] = x;
    query[1] = y;
    query[2] = z;
    query[6] = maxDistance;
    return this.findNearest(accept);
  }

  /** Like `pairs`, for each row of this grid with each row of `other`. */
  pairsWith<Other extends Schema>(
    other: Grid3D<Other>,
    distance: number,
    mine: GridAnswer,
    theirs: GridAnswer,
  ): number {
    if (typeof distance !== 'number') this.refuseArgument();
    this.query[6] = distance;
    return this.findPairsWith(other, mine, theirs);
  }
}
