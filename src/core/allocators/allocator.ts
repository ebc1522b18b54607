import type { ArrayType, TypedArray } from '../typed-arrays.js';

export type AllocatorOperation = 'resize' | 'free' | 'freeAll';

/** Any source of typed arrays, for cold paths. An operation that `supports()` denies throws `UnsupportedOperationError`. */
export interface Allocator {
  readonly name: string;
  supports(operation: AllocatorOperation): boolean;
  /** A zeroed view of exactly `length` elements. Throws `OutOfMemoryError` when there is no room. */
  array<View extends TypedArray>(type: ArrayType<View>, length: number): View;
  /** A view of the new length that keeps the old elements and zeroes the rest. Invalidates `view` unless it throws. */
  resizeArray<View extends TypedArray>(view: View, length: number): View;
  /** Invalidates `view`. */
  freeArray(view: TypedArray): void;
  /** Invalidates every view. */
  freeAll(): void;
  /** Runs `destructor` once, when what was allocated so far is freed in bulk. Needed if `freeAll` is supported. */
  onReset?(destructor: () => void): void;
}
