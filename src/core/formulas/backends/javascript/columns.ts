// Passes between a column and a register. A whole chunk of rows is one `set`, which is much faster than a loop.

import { pinned } from '../../../pinned.js';
import { ROW_ABSENT } from '../../../pool/rows.js';
import type { TypedArray } from '../../../typed-arrays.js';
import type { ColumnType } from '../../program/column-types.js';
import { STORED_NAN } from '../../program/graph.js';
import { overRegisters, registerBits, registerFloats } from '../../program/registers.js';
import type { Job } from '../backend.js';

/** Enough rows to hide the cost of a call for each pass. A chunk starts at a multiple of this. */
export const CHUNK_ROWS = 256;

/** Does one step for the `n` rows from `row` on. */
export type Pass = (n: number, row: number, job: Job) => void;

/** Copies `n` rows from `row` on, to or from the register at `place`. */
type ColumnLoop = (n: number, place: number, column: TypedArray, row: number, rowStates: Uint8Array) => void;

/** Each has loops of its own, because an access that sees over four array types is slow. */
type ByKind = Record<'float' | 'signed' | 'unsigned', ColumnLoop>;

const loopFor = (loops: ByKind, { kind }: ColumnType): ColumnLoop => loops[kind === 'clamped' ? 'unsigned' : kind];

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

const STORES = /* @__PURE__ */ overRegisters<ByKind>((bits, floats) => ({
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

const hasNaN = /* @__PURE__ */ overRegisters((bits) => (from: number): boolean => {
  // Without its sign, a NaN has higher bits than Infinity.
  for (let i = 0; i < CHUNK_ROWS; i++) if ((bits[from | i] & 0x7fffffff) > 0x7f800000) return true;
  return false;
});

/** By column, a view of each chunk that has been loaded, since making one for each pass would be garbage. */
const chunkViews = /* @__PURE__ */ new WeakMap<TypedArray, TypedArray[]>();

const chunkOf = /* @__PURE__ */ pinned((column: TypedArray, row: number): TypedArray => {
  if (!chunkViews.has(column)) chunkViews.set(column, []);
  const views = chunkViews.get(column) as TypedArray[];
  views[row / CHUNK_ROWS] ??= column.subarray(row, row + CHUNK_ROWS);
  return views[row / CHUNK_ROWS];
});

const registersFor = ({ kind }: ColumnType): TypedArray => (kind === 'float' ? registerFloats : registerBits);

export function loading(index: number, type: ColumnType, to: number): Pass {
  const [load, registers] = [loopFor(LOADS, type), registersFor(type)];
  return (n, row, { columns, rowStates }) => {
    if (n === CHUNK_ROWS) registers.set(chunkOf(columns[index], row), to);
    else load(n, to, columns[index], row, rowStates);
  };
}

export function storing(index: number, type: ColumnType, from: number): Pass {
  const [store, register] = [loopFor(STORES, type), registersFor(type).subarray(from, from + CHUNK_ROWS)];
  const replacesNaN = type.kind === 'float';
  return (n, row, { columns, rowStates, hasAbsentRows }) => {
    if (n === CHUNK_ROWS && !hasAbsentRows && !(replacesNaN && hasNaN(from))) columns[index].set(register, row);
    else store(n, from, columns[index], row, rowStates);
  };
}
