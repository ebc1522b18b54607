// Loops between columns and registers.

import type { TypedArray } from '../../typed-arrays.js';
import type { ColumnType } from '../program/column-types.js';
import { NAN_BITS } from '../program/graph.js';
import { bits, floats } from './lane-loops.js';

/** Copies `n` lanes between a register and the rows of a column that start at `row`. */
export type Transfer = (n: number, register: number, column: TypedArray, row: number) => void;

/** Assigning NaN stores whatever bits the engine likes, while `set` copies them. */
const STORED_NAN = /* @__PURE__ */ (() => new Float32Array(Int32Array.of(NAN_BITS).buffer))();

const loadFloats: Transfer = (n, to, column, row) => {
  for (let i = 0; i < n; i++) floats[to + i] = column[row + i];
};

const storeFloats: Transfer = (n, from, column, row) => {
  for (let i = 0; i < n; i++) {
    const value = floats[from + i];
    if (Number.isNaN(value)) column.set(STORED_NAN, row + i);
    else column[row + i] = value;
  }
};

// Signed and unsigned columns have loops of their own, because an access that sees over four array types is slow.

const loadSigned: Transfer = (n, to, column, row) => {
  for (let i = 0; i < n; i++) bits[to + i] = column[row + i];
};

const storeSigned: Transfer = (n, from, column, row) => {
  for (let i = 0; i < n; i++) column[row + i] = bits[from + i];
};

const loadUnsigned: Transfer = (n, to, column, row) => {
  for (let i = 0; i < n; i++) bits[to + i] = column[row + i];
};

const storeUnsigned: Transfer = (n, from, column, row) => {
  for (let i = 0; i < n; i++) column[row + i] = bits[from + i];
};

export const TRANSFERS: Record<ColumnType['kind'], { load: Transfer; store: Transfer }> = {
  float: { load: loadFloats, store: storeFloats },
  signed: { load: loadSigned, store: storeSigned },
  unsigned: { load: loadUnsigned, store: storeUnsigned },
  clamped: { load: loadUnsigned, store: storeUnsigned },
};
