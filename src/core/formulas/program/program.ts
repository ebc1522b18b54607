import type { ColumnType } from './column-types.js';
import type { Node } from './graph.js';

/** What a formula does to each row. Every column is read before any is written. */
export interface Effects<Value extends Node = Node> {
  readonly columnTypes: readonly ColumnType[];
  readonly stores: readonly { readonly column: number; readonly value: Value }[];
  /** A mask that picks rows, to kill them or to list them. */
  readonly picks?: Value;
  /** A stored NaN may have any bits. That spares a loop of one operation up to a quarter of its time. */
  readonly anyNaN?: boolean;
}

export interface Step extends Node {
  readonly operands: readonly Step[];
  /** Its place in `steps`. */
  readonly id: number;
  /** False if it is the same for every row, and so is worked out once for each call. */
  readonly varies: boolean;
}

/** Simplified effects, ready for a back end. */
export interface Program extends Effects<Step> {
  /** Each comes after its operands. */
  readonly steps: readonly Step[];
}

/** The most steps that the back ends have room for. */
export const MAX_STEPS = 5000;

/** The values that are stored, and the picks. */
export const resultsOf = <Value extends Node>({ stores, picks }: Effects<Value>): Value[] => [
  ...stores.map(({ value }) => value),
  ...(picks ? [picks] : []),
];
