import type { ArrayType } from '../typed-arrays.js';

declare const handleBrand: unique symbol;

/** A reference to a row or an entity that outlives sweeps. */
export type Handle = number & { readonly [handleBrand]: true };

/** Any number but a `Handle`. */
export type Row = number & { readonly [handleBrand]?: never };

/** Never live, and what a handle column reads in a new row. */
export const NO_HANDLE = 0 as Handle;

/** An `Int32Array` whose elements the type checker knows as handles. */
export interface HandleArray extends Int32Array<ArrayBuffer> {
  [index: number]: Handle;
}

/** The type of a column of handles: `columns: { target: HandleArray }`. */
export const HandleArray = Int32Array as unknown as ArrayType<HandleArray>;
