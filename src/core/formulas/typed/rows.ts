// The types that a formula's function sees.

import type { Handle } from '../../pool/handle.js';
import type { Rows } from '../../pool/rows.js';
import type { Schema } from '../../pool/schema.js';

/** A handle as a formula has it, which can be stored, compared and followed but not added. Any `Handle` is one. */
export type FormulaHandle = Pick<Handle, Exclude<keyof Handle, keyof number>>;

/** A row of a table with these columns. */
export type FormulaRow<Of extends Schema> = {
  -readonly [Name in keyof Of]: InstanceType<Of[Name]>[number] extends Handle ? FormulaHandle : number;
};

/** A row of a table, for a function that is written apart from its use: `RowOf<typeof enemies>`. */
export type RowOf<Table> = Table extends Rows<infer Of> ? FormulaRow<Of> : never;

/** The row of a `Kernel` or a `Spawner` whose type does not say. */
// biome-ignore lint/suspicious/noExplicitAny: only `any` lets every kernel be assigned to such a type, and be replaced
export type AnyRow = any;
