// The outside things that a formula reaches. Its graph knows each by its place in one of these lists.

import type { Rows } from '../pool/rows.js';
import type { SpatialIndex } from '../sorted-rows.js';
import type { TypedArray } from '../typed-arrays.js';

/** An array that the formula reads. */
export interface Source {
  readonly name: string;
  readonly array: TypedArray;
  /** If it is a column, its table. */
  readonly table?: Rows;
}

/**
 * What happens once all rows have run. The words of an `effect` node are the row or the index that it applies to, and then
 * a float and its bits for each value.
 */
export type Effect =
  | ({ readonly kind: 'store' | 'add' } & Source)
  | { readonly kind: 'kill'; readonly table: Rows }
  /** `truths` says which of its arguments are true or false. */
  | { readonly kind: 'call'; readonly callee: (...values: unknown[]) => unknown; readonly truths: boolean[] }
  /** Checked mode's report that a column of the own row became NaN. */
  | { readonly kind: 'nan'; readonly name: string };

export interface Links {
  readonly sources: Source[];
  /** The formula's own table comes first. */
  readonly tables: Rows[];
  readonly grids: SpatialIndex[];
  /** By search, the place of its grid. */
  readonly searches: number[];
  readonly effects: Effect[];
}

/** True of a table and itself, and of two views of one entity pool. */
export const haveSameRows = (a: Rows, b: Rows): boolean => a.lifetime === b.lifetime;
