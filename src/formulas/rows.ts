// What has a meaning only in a formula, where the compiler puts its own code in place of each call.

import { builtInNames } from '../core/formulas/typed/description.js';
import type { FormulaHandle, FormulaRow } from '../core/formulas/typed/rows.js';
import type { Grid, Grid3D, Handle, Rows, Schema } from '../core/index.js';

/** `instead` is what ordinary code should use. */
function formulaOnly(name: string, instead: string): () => never {
  const refuse = (): never => {
    throw new TypeError(`${name}() works only in a formula. In ordinary code, use ${instead}.`);
  };
  builtInNames.set(refuse, name);
  return refuse;
}

/** Marks a row for the next sweep. The formula goes on. */
export const kill: (row: object) => void = /* @__PURE__ */ formulaOnly('kill', 'table.kill(row)');

/** A row's handle. */
export const handle: (row: object) => Handle = /* @__PURE__ */ formulaOnly('handle', 'table.handle(row)');

/** A handle's row, or null once that was killed. */
export const follow: <Of extends Schema>(table: Rows<Of>, handle: FormulaHandle) => FormulaRow<Of> | null =
  /* @__PURE__ */ formulaOnly('follow', 'table.rowOf(handle)');

/** For `for…of`: the other live rows near a point, in an order that is the same on every machine. */
export const within: {
  <Of extends Schema>(grid: Grid<Of>, x: number, y: number, distance: number): Iterable<FormulaRow<Of>>;
  <Of extends Schema>(grid: Grid3D<Of>, x: number, y: number, z: number, distance: number): Iterable<FormulaRow<Of>>;
} = /* @__PURE__ */ formulaOnly('within', 'grid.within()');

/** For `for…of`: the other live rows that a moving circle or sphere touches, first touched first. */
export const along: {
  <Of extends Schema>(
    grid: Grid<Of>,
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    distance: number,
  ): Iterable<FormulaRow<Of>>;
  <Of extends Schema>(
    grid: Grid3D<Of>,
    x0: number,
    y0: number,
    z0: number,
    x1: number,
    y1: number,
    z1: number,
    distance: number,
  ): Iterable<FormulaRow<Of>>;
} = /* @__PURE__ */ formulaOnly('along', 'grid.along()');

type Accept<Of extends Schema> = (other: FormulaRow<Of>) => boolean;

/** The nearest other live row, or null. `accept` runs on every row within `maxDistance`. */
export const nearest: {
  <Of extends Schema>(
    grid: Grid<Of>,
    x: number,
    y: number,
    maxDistance?: number,
    accept?: Accept<Of>,
  ): FormulaRow<Of> | null;
  <Of extends Schema>(
    grid: Grid3D<Of>,
    x: number,
    y: number,
    z: number,
    maxDistance?: number,
    accept?: Accept<Of>,
  ): FormulaRow<Of> | null;
} = /* @__PURE__ */ formulaOnly('nearest', 'grid.nearest()');

/** A number from 0 up to 1, new for each row, call, turn of a loop and place in the code. Snapshots save its state. */
export const random: () => number = /* @__PURE__ */ formulaOnly('random', 'a Random');

/** In a spawner, which of the call's new rows this is, from 0. */
export const index: () => number = /* @__PURE__ */ formulaOnly('index', 'a parameter');

/** In a spawner, how many rows the call asked for. */
export const count: () => number = /* @__PURE__ */ formulaOnly('count', 'a parameter');
