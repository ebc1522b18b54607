import type { ColumnType } from './column-types.js';
import type { Node } from './graph.js';

/** An array that `read` nodes read. */
export interface SourceShape {
  readonly type: ColumnType;
  /** It is neither in the table's memory nor copied there, so only JavaScript can read it. */
  readonly isRemote: boolean;
}

export interface GridShape {
  readonly axes: number;
  readonly hasRadius: boolean;
}

/** What a formula does to each row. Every column is read before any is written. */
export interface Effects<Value = Node> {
  readonly columnTypes: readonly ColumnType[];
  readonly stores: readonly { readonly column: number; readonly value: Value }[];
  /** A mask that picks rows, to kill them or to list them. */
  readonly picks?: Value;
  /** The `effect` nodes, and the `end` of each loop that has any, in the order written. */
  readonly deferred?: readonly Value[];
}

export interface Step extends Node {
  readonly operands: readonly Step[];
  /** Its place in `steps`. */
  readonly id: number;
  /** False if it is the same for every row, and so is worked out once for each call. */
  readonly varies: boolean;
}

/** Simplified effects, ready for a back end. It is plain data, so its code serves every level. */
export interface Program extends Effects<Step> {
  /** Each comes after its operands. A loop's body lies between its search and its `end`. */
  readonly steps: readonly Step[];
  readonly sources?: readonly SourceShape[];
  readonly grids?: readonly GridShape[];
  /** By the `detail` of a search, the place of its grid in `grids`. */
  readonly searches?: readonly number[];
}

/** By step, the last step that reads it, or `steps.length` if it is a result. */
export function lastReadersOf(program: Program): number[] {
  const lastReaders = program.steps.map(() => 0);
  for (const step of program.steps) for (const { id } of step.operands) lastReaders[id] = step.id;
  for (const { id } of resultsOf(program)) lastReaders[id] = program.steps.length;
  return lastReaders;
}

/** The most steps that the back ends have room for. */
export const MAX_STEPS = 5000;

/** All that the other nodes serve. */
export const resultsOf = <Value>({ stores, picks, deferred = [] }: Effects<Value>): Value[] => [
  ...deferred,
  ...stores.map(({ value }) => value),
  ...(picks ? [picks] : []),
];

/** The same effects, with each of their results converted. */
export const mapResults = <From, To>(effects: Effects<From>, convert: (value: From) => To): Effects<To> =>
  ({
    ...effects,
    stores: effects.stores.map(({ column, value }) => ({ column, value: convert(value) })),
    picks: effects.picks && convert(effects.picks),
    deferred: effects.deferred?.map(convert),
  }) as Effects<To>;
