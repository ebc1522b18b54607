// All that formulas know of a grid. A grid sorts its table's rows by cell, and a place in that order is a *slot*.

import type { Rows } from './pool/rows.js';

// Where a search's arguments lie in `SortedRows.query`. With two axes, both z stay 0.
export const QUERY_X = 0;
export const QUERY_Y = 1;
export const QUERY_Z = 2;
export const QUERY_END_X = 3;
export const QUERY_END_Y = 4;
export const QUERY_END_Z = 5;
export const QUERY_DISTANCE = 6;

// A run is a stretch of slots, as three integers: the first slot, the end, and a bit for each SIMD lane that it serves.
export const RUN_FROM = 0;
export const RUN_TO = 1;
export const RUN_LANES = 2;
export const RUN_WORDS = 3;

/** The most runs that a search around one point lists. */
export const MOST_RUNS = 260;

/** One element for each slot, as it was at the last rebuild. Up to four elements past the last slot may be read. */
export interface SlotColumns {
  readonly x: Float32Array | Float64Array;
  readonly y: Float32Array | Float64Array;
  readonly z: Float32Array | Float64Array | undefined;
  readonly radius: Float32Array | Float64Array | undefined;
}

/** What a module in the table's memory may import. It lasts for the grid's whole life, and leaves the workspace alone. */
export interface SortedRowsKernels {
  /**
   * `(x: v128, y: v128, z: v128, distance: v128, lanes: i32, runs: i32) => i32`, which only WebAssembly can call. It is
   * `SortedRows.around` for each f32 lane that has a bit in `lanes`, and nearby lanes share their runs. A lane meets the
   * rows within its reach once each, in the order that `SortedRows.around` gives them. Writes up to `4 * MOST_RUNS` runs
   * at the address `runs`, and returns the address of their end.
   */
  readonly around: unknown;
}

/** A grid's rows. A search takes its arguments from `query`, and overwrites `runs` and `found`. None makes garbage. */
export interface SortedRows {
  readonly table: Rows;
  readonly axes: 2 | 3;
  /** The slots in use: one for each row that was alive at the last rebuild. */
  readonly count: number;
  /** Each slot's row, which may have been killed since. */
  readonly rows: Int32Array;
  /** While `backend` is `'simd'`, these are always the same Float32Arrays, in the table's memory. */
  readonly columns: SlotColumns;
  /** It can change at a rebuild, if a column's values do not all fit 32-bit floats. */
  readonly backend: 'simd' | 'javascript';
  /** `undefined` if the grid never runs in WebAssembly. Call it only while `backend` is `'simd'`. */
  readonly kernels: SortedRowsKernels | undefined;
  /** Like `rows`, `runs` and `found`, it lies in the table's arena and never moves. */
  readonly query: Float64Array;
  readonly runs: Int32Array;
  readonly found: Int32Array;

  /**
   * Lists in `runs` every slot that may be within the query's distance of its point, each once, and returns how many
   * integers that took. No run is empty. The caller tests the distance, and whether the row is alive.
   */
  around(): number;
  /**
   * Lists in `found` the slots of the live rows that the grid's `along` gives, in its order, and returns their count. That
   * is `NONE` for a segment of infinite length.
   */
  along(): number;
  /** The slot of the row that the grid's `nearest` gives, leaving out `skippedRow` (which may be `NONE`), or `NONE`. */
  nearest(skippedRow: number): number;
}

/** A `Grid` or a `Grid3D`. */
export interface SpatialIndex {
  /** @internal Throws `LifetimeError` once the grid has ended. It is the same object until then, built or not. */
  sortedRows(): SortedRows;
  /** @internal Throws `LifetimeError` unless the grid has been rebuilt since its table's rows last moved. */
  requireBuilt(): void;
}
