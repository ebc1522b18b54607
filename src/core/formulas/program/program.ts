import type { ColumnType } from './column-types.js';
import type { Leaf, Node, Operation } from './graph.js';

/** What a formula does to each row. Every column is read before any is written. */
export interface Effects<Value = Node> {
  readonly columnTypes: readonly ColumnType[];
  readonly stores: readonly { readonly column: number; readonly value: Value }[];
  /** A mask that picks rows, to kill them or to list them. */
  readonly picks?: Value;
  /** A stored NaN may have any bits. That spares a loop of one operation up to a quarter of its time. */
  readonly anyNaN?: boolean;
}

export interface Step<Kind extends string = Operation | Leaf> extends Node<Kind> {
  readonly operands: readonly Step<Kind>[];
  /** Its place in `steps`. */
  readonly id: number;
  /** False if it is the same for every row, and so is worked out once for each call. */
  readonly varies: boolean;
}

/** Simplified effects, ready for a back end. */
export interface Program<Kind extends string = Operation | Leaf> extends Effects<Step<Kind>> {
  /** Each comes after its operands. */
  readonly steps: readonly Step<Kind>[];
}

/** By step, the last step that reads it, or `steps.length` if it is a result. */
export function lastReadersOf(program: Program<string>): number[] {
  const lastReaders = program.steps.map(() => 0);
  for (const step of program.steps) for (const { id } of step.operands) lastReaders[id] = step.id;
  for (const { id } of resultsOf(program)) lastReaders[id] = program.steps.length;
  return lastReaders;
}

/** The most steps that the back ends have room for. */
export const MAX_STEPS = 5000;

/** The values that are stored, and the picks. */
export const resultsOf = <Value>({ stores, picks }: Effects<Value>): Value[] => [
  ...stores.map(({ value }) => value),
  ...(picks ? [picks] : []),
];

/** The same effects, with each of those values converted. */
export const mapResults = <From, To>(effects: Effects<From>, convert: (value: From) => To): Effects<To> => ({
  ...effects,
  stores: effects.stores.map(({ column, value }) => ({ column, value: convert(value) })),
  picks: effects.picks === undefined ? undefined : convert(effects.picks),
});
