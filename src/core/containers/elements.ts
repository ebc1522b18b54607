import type { TypedArray } from '../typed-arrays.js';

// An access that has seen more than four array types goes megamorphic and boxes every float. So the four types of
// 32 bits and more, the only ones whose values could be boxed, have an access to themselves.

/** True for a plain array too, whose floats must not be truncated. */
export const isWide = (data: { readonly BYTES_PER_ELEMENT: number }): boolean => !(data.BYTES_PER_ELEMENT < 4);

// V8 does not know that a field holds a boolean, and `=== true` spares it the tests for every other falsy value.
export const read = (data: TypedArray, wide: boolean, at: number): number => (wide === true ? data[at] : data[at] | 0);

export function write(data: TypedArray, wide: boolean, at: number, value: number): void {
  if (wide === true) data[at] = value;
  // The `| 0` keeps minifiers from merging the two.
  else data[at | 0] = value;
}
