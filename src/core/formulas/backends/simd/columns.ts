// Four rows of a column, to and from a vector of 32-bit lanes.

import { type Code, i8x16, i16x8, i32, i32x4, v128 } from '../../../wasm/index.js';
import type { ColumnType } from '../../program/column-types.js';

export const LANES = [0, 1, 2, 3];

/** From four elements that lie side by side at the start of a vector. */
function widen({ bytes, kind }: ColumnType, elements: Code): Code {
  if (bytes === 4) return elements;
  const sign = kind === 'signed' ? 's' : 'u';
  return i32x4[`extend_low_i16x8_${sign}`](bytes === 2 ? elements : i16x8[`extend_low_i8x16_${sign}`](elements));
}

export function loadRows(type: ColumnType, address: Code, offset: number): Code {
  const load = { 1: v128.load32_zero, 2: v128.load64_zero, 4: v128.load }[type.bytes];
  return widen(type, load(address, offset));
}

/** Keeps the low bytes of each lane. `value` must be a variable. */
export function storeRows({ bytes }: ColumnType, address: Code, offset: number, value: Code): Code {
  if (bytes === 4) return v128.store(address, value, offset);
  const lowBytes = Array.from({ length: 16 }, (_, index) => (4 * Math.floor(index / bytes) + (index % bytes)) % 16);
  return v128.storeLane(4 * bytes, address, i8x16.shuffle(value, value, lowBytes), 0, offset);
}

const addressOf = ({ bytes }: ColumnType, column: Code, row: Code): Code => i32.add(column, i32.shl(row, bytes >> 1));

/** Loads a row for each lane. Given only one, it fills every lane with that. */
export function gather(type: ColumnType, column: Code, [first, ...others]: Code[]): Code {
  const { bytes } = type;
  const loadLane = (vector: Code, row: Code, index: number): Code =>
    v128.loadLane(bytes, addressOf(type, column, row), vector, index + 1);
  return widen(type, others.reduce(loadLane, v128.loadSplat(bytes, addressOf(type, column, first))));
}

/** Where lanes have the same row, the first one's value stays. `value` must be a variable. */
export const scatter = (type: ColumnType, column: Code, rows: Code[], value: Code): Code =>
  rows
    .map((row, lane) => v128.storeLane(type.bytes, addressOf(type, column, row), value, (4 * lane) / type.bytes))
    .reverse();
