// Loops that read or write a column.

import type { TypedArray } from '../../../typed-arrays.js';
import { NAN_BITS } from '../../program/graph.js';
import { overRegisters } from './registers.js';

/** Works on `n` lanes of the registers `to`, `a` and `b`, and on the column's rows from `row` on. */
export type ColumnLoop = (n: number, column: TypedArray, row: number, to: number, a: number, b: number) => void;

/** Assigning NaN stores whatever bits the engine likes, while `set` copies them. */
const STORED_NAN = /* @__PURE__ */ (() => new Float32Array(Int32Array.of(NAN_BITS).buffer))();

/** For when the sum of the stored values is NaN. Keeping that sum is twice as fast as a test before each store. */
function replaceNaNs(n: number, column: TypedArray, row: number): void {
  for (let i = 0; i < n; i++) if (Number.isNaN(column[row + i])) column.set(STORED_NAN, row + i);
}

// Signed and unsigned columns have loops of their own, because an access that sees over four array types is slow.

export const LOADS = /* @__PURE__ */ overRegisters<Record<'float' | 'signed' | 'unsigned', ColumnLoop>>(
  (bits, floats) => ({
    float(n, column, row, to) {
      for (let i = 0; i < n; i++) floats[to | i] = column[row + i];
    },
    signed(n, column, row, to) {
      for (let i = 0; i < n; i++) bits[to | i] = column[row + i];
    },
    unsigned(n, column, row, to) {
      for (let i = 0; i < n; i++) bits[to | i] = column[row + i];
    },
  }),
);

/** These may start at any lane. */
export const STORES = /* @__PURE__ */ overRegisters<typeof LOADS>((bits, floats) => ({
  float(n, column, row, from) {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const value = floats[from + i];
      column[row + i] = value;
      sum += value;
    }
    if (Number.isNaN(sum)) replaceNaNs(n, column, row);
  },
  signed(n, column, row, from) {
    for (let i = 0; i < n; i++) column[row + i] = bits[from + i];
  },
  unsigned(n, column, row, from) {
    for (let i = 0; i < n; i++) column[row + i] = bits[from + i];
  },
}));

/** A load, an operation and a store in one loop, as for `x += a`. The new value also goes to the register `to`. */
export const UPDATES = /* @__PURE__ */ overRegisters<Record<string, ColumnLoop | undefined>>((_, floats) => ({
  add(n, column, row, to, a) {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const value = column[row + i] + floats[a | i];
      floats[to | i] = value;
      column[row + i] = value;
      sum += value;
    }
    if (Number.isNaN(sum)) replaceNaNs(n, column, row);
  },
  subtract(n, column, row, to, a) {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const value = column[row + i] - floats[a | i];
      floats[to | i] = value;
      column[row + i] = value;
      sum += value;
    }
    if (Number.isNaN(sum)) replaceNaNs(n, column, row);
  },
  multiply(n, column, row, to, a) {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const value = column[row + i] * floats[a | i];
      floats[to | i] = value;
      column[row + i] = value;
      sum += value;
    }
    if (Number.isNaN(sum)) replaceNaNs(n, column, row);
  },
  multiplyAdd(n, column, row, to, a, b) {
    let sum = 0;
    for (let i = 0; i < n; i++) {
      const value = column[row + i] + Math.fround(floats[a | i] * floats[b | i]);
      floats[to | i] = value;
      column[row + i] = value;
      sum += value;
    }
    if (Number.isNaN(sum)) replaceNaNs(n, column, row);
  },
}));
