import { OutOfMemoryError, requireCount, UnsupportedOperationError } from '../errors.js';
import { type ArrayType, type TypedArray, typeOf } from '../typed-arrays.js';
import type { Allocator } from './allocator.js';

const LABEL = 'The heap allocator';

/** Ordinary typed arrays, which the garbage collector frees. */
export const heapAllocator: Allocator = {
  name: 'heap',

  supports: (operation) => operation !== 'freeAll',

  array<View extends TypedArray>(type: ArrayType<View>, length: number): View {
    requireCount(LABEL, 'length', length);
    try {
      return new type(length);
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      throw new OutOfMemoryError(`${LABEL} has no room for a ${type.name} of ${length}. Ask for less.`, { cause });
    }
  },

  resizeArray<View extends TypedArray>(view: View, length: number): View {
    const resized = heapAllocator.array(typeOf(view), length);
    resized.set(view.subarray(0, length));
    return resized;
  },

  freeArray(): void {},

  freeAll(): void {
    throw new UnsupportedOperationError(`${LABEL} cannot free everything. Use an Arena for data that dies together.`);
  },
};
