import type { Allocator } from './allocator.js';
import { heapAllocator } from './heap-allocator.js';

let current = heapAllocator;

/** What a container gets when it is made without an allocator: the heap, unless `withAllocator` is running. */
export const defaultAllocator = (): Allocator => current;

/** Makes `allocator` the default until `body` returns or throws. It does not follow an `await`. */
export function withAllocator<Result>(allocator: Allocator, body: () => Result): Result {
  const outer = current;
  current = allocator;
  try {
    return body();
  } finally {
    current = outer;
  }
}
