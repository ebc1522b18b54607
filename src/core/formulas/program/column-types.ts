import type { TypedArray } from '../../typed-arrays.js';

/** How a column's elements lie in memory. Graphs see a float as it is, and an integer widened to 32 bits. */
export interface ColumnType {
  readonly name: string;
  readonly bytes: 1 | 2 | 4;
  readonly kind: 'float' | 'signed' | 'unsigned' | 'clamped';
}

export const FLOAT_COLUMN: ColumnType = { name: 'Float32Array', bytes: 4, kind: 'float' };
export const BYTE_COLUMN: ColumnType = { name: 'Uint8Array', bytes: 1, kind: 'unsigned' };

const COLUMN_TYPES: readonly ColumnType[] = [
  FLOAT_COLUMN,
  BYTE_COLUMN,
  { name: 'Uint32Array', bytes: 4, kind: 'unsigned' },
  { name: 'Int32Array', bytes: 4, kind: 'signed' },
  { name: 'Uint16Array', bytes: 2, kind: 'unsigned' },
  { name: 'Int16Array', bytes: 2, kind: 'signed' },
  { name: 'Int8Array', bytes: 1, kind: 'signed' },
  { name: 'Uint8ClampedArray', bytes: 1, kind: 'clamped' },
];

/** `undefined` for a `Float64Array`, and for what is no typed array. */
export function columnTypeOf(column: TypedArray | undefined): ColumnType | undefined {
  const name = column?.[Symbol.toStringTag];
  for (let index = 0; index < COLUMN_TYPES.length; index++) {
    if (COLUMN_TYPES[index].name === name) return COLUMN_TYPES[index];
  }
  return undefined;
}

/** A formula reads a `Float64Array` as 32-bit floats. */
export const typeOfElements = (array: TypedArray): ColumnType => columnTypeOf(array) ?? FLOAT_COLUMN;
