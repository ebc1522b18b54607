// Four rows of a column, to and from a vector of 32-bit lanes.

import { type Code, i8x16, i16x8, i32x4, v128 } from '../../../wasm/index.js';
import type { ColumnType } from '../../program/column-types.js';

export function loadRows({ bytes, kind }: ColumnType, address: Code, offset: number): Code {
  if (bytes === 4) return v128.load(address, offset);
  const sign = kind === 'signed' ? 's' : 'u';
  const halves =
    bytes === 2
      ? v128.load64_zero(address, offset)
      : i16x8[`extend_low_i8x16_${sign}`](v128.load32_zero(address, offset));
  return i32x4[`extend_low_i16x8_${sign}`](halves);
}

/** Keeps the low bytes of each lane. `value` must be a variable. */
export function storeRows({ bytes }: ColumnType, address: Code, offset: number, value: Code): Code {
  if (bytes === 4) return v128.store(address, value, offset);
  const lowBytes = Array.from({ length: 16 }, (_, index) => (4 * Math.floor(index / bytes) + (index % bytes)) % 16);
  const store = bytes === 2 ? v128.store64_lane : v128.store32_lane;
  return store(address, i8x16.shuffle(value, value, lowBytes), 0, offset);
}
