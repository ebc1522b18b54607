// Loops between a column and a register.

import { ROW_ABSENT } from '../../../pool/rows.js';
import type { TypedArray } from '../../../typed-arrays.js';
import type { ColumnType } from '../../program/column-types.js';
import { STORED_NAN } from '../../program/graph.js';
import { overRegisters } from '../../program/registers.js';

/** Copies `n` rows from `row` on, to or from the register at `place`. */
type ColumnLoop = (n: number, place: number, column: TypedArray, row: number, rowStates: Uint8Array) => void;

/** Each has loops of its own, because an access that sees over four array types is slow. */
type ByKind = Record<'float' | 'signed' | 'unsigned', ColumnLoop>;

export const loopFor = (loops: ByKind, { kind }: ColumnType): ColumnLoop =>
  loops[kind === 'clamped' ? 'unsigned' : kind];

export const LOADS = /* @__PURE__ */ overRegisters<ByKind>((bits, floats) => ({
  float(n, to, column, row) {
    for (let i = 0; i < n; i++) floats[to | i] = column[row + i];
  },
  signed(n, to, column, row) {
    for (let i = 0; i < n; i++) bits[to | i] = column[row + i];
  },
  unsigned(n, to, column, row) {
    for (let i = 0; i < n; i++) bits[to | i] = column[row + i];
  },
}));

export const STORES = /* @__PURE__ */ overRegisters<ByKind>((bits, floats) => ({
  float(n, from, column, row, rowStates) {
    for (let i = 0; i < n; i++) {
      if (rowStates[row + i] === ROW_ABSENT) continue;
      // biome-ignore lint/suspicious/noSelfCompare: a test for NaN that boxes nothing
      if (floats[from | i] === floats[from | i]) column[row + i] = floats[from | i];
      else column.set(STORED_NAN, row + i);
    }
  },
  signed(n, from, column, row, rowStates) {
    for (let i = 0; i < n; i++) if (rowStates[row + i] !== ROW_ABSENT) column[row + i] = bits[from | i];
  },
  unsigned(n, from, column, row, rowStates) {
    for (let i = 0; i < n; i++) if (rowStates[row + i] !== ROW_ABSENT) column[row + i] = bits[from | i];
  },
}));
