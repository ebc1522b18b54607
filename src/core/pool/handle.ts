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

const handleArrays = /* @__PURE__ */ new WeakSet<object>();

/** Whether an array was made as a `HandleArray`. */
export const holdsHandles = (array: object): boolean => handleArrays.has(array);

/**
 * The type of a column of handles: `columns: { target: HandleArray }`. It makes plain `Int32Array`s, since a subclass
 * would slow every loop that meets both, and notes them so that formulas can refuse arithmetic on them.
 */
export const HandleArray = /* @__PURE__ */ new Proxy(Int32Array, {
  construct(type, args): Int32Array {
    const array = Reflect.construct(type, args);
    handleArrays.add(array);
    return array;
  },
}) as unknown as ArrayType<HandleArray>;
