import type { Allocator } from '../allocators/allocator.js';
import { defaultAllocator } from '../allocators/default-allocator.js';
import { requireCount } from '../errors.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import { ListStorage } from './list-storage.js';
import { sortRange } from './sort.js';

/**
 * A growable list of numbers. Make it once: it takes memory on the first push, and becomes empty when its allocator
 * frees that memory. In an arena no call makes garbage. A push that finds no room throws `OutOfMemoryError`.
 */
export class List<View extends TypedArray = TypedArray> extends ListStorage<View> {
  constructor(type: ArrayType<View>, allocator: Allocator = defaultAllocator()) {
    super(type, allocator);
  }

  push(value: View[number]): void {
    if (this.size === this.room) this.grow(this.size + 1);
    this.elements[this.first + this.size++] = value;
  }

  /** An index outside the list is a `RangeError`, as in `set`, `pop` and `swapRemove`. */
  get(index: number): View[number] {
    return this.elements[this.positionOf(index)];
  }

  set(index: number, value: View[number]): void {
    this.elements[this.positionOf(index)] = value;
  }

  pop(): View[number] {
    const position = this.positionOf(this.size - 1);
    this.size--;
    return this.elements[position];
  }

  /** Removes an element by moving the last one into its place. */
  swapRemove(index: number): void {
    const position = this.positionOf(index);
    this.elements[position] = this.elements[this.first + --this.size];
  }

  /** Empties the list and keeps its memory. */
  clear(): void {
    this.size = 0;
  }

  /** Replaces the content with the first `count` of `values`. */
  assign(values: ArrayLike<number>, count = values.length): void {
    requireCount('List', 'count', count, values.length);
    this.reserve(count);
    const { elements, first } = this;
    for (let index = 0; index < count; index++) elements[first + index] = values[index];
    this.size = count;
  }

  /** Keeps the elements that pass, in order: `filter` in place. Make `keep` once, and do not change the list in it. */
  retain(keep: (value: View[number]) => boolean): void {
    const { elements, first, size } = this;
    let kept = 0;
    let index = 0;
    try {
      for (; index < size; index++) {
        const value = elements[first + index];
        if (keep(value)) elements[first + kept++] = value;
      }
    } finally {
      // After a throw, the elements that were not yet tested stay.
      elements.copyWithin(first + kept, first + index, first + size);
      this.size = kept + size - index;
    }
  }

  /** Sorts ascending, with NaN last. */
  sort(): void {
    sortRange(this.elements, this.first, this.first + this.size, undefined);
  }

  /** Sorts a list of rows or ids by a column: ascending by `keys[element]`, and equal keys by the element. */
  sortBy(keys: ArrayLike<number>): void {
    sortRange(this.elements, this.first, this.first + this.size, keys);
  }

  /** A new view of the elements, for APIs that need an array. The next push or reset invalidates it. */
  view(): View {
    return this.elements.subarray(this.first, this.first + this.size) as View;
  }

  private positionOf(index: number): number {
    if (index >>> 0 === index && index < this.size) return this.first + index;
    throw new RangeError(`The list in "${this.allocator.name}" has no index ${index} (length is ${this.size}).`);
  }
}
