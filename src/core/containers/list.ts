import type { Allocator } from '../allocators/allocator.js';
import { defaultAllocator } from '../allocators/default-allocator.js';
import { badCount, requireCount } from '../errors.js';
import { isCount } from '../numbers.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import { isWide, read, write } from './elements.js';
import { ListStorage } from './list-storage.js';
import { sortRange } from './sort.js';

/**
 * A growable list of numbers. Make it once: it takes memory on the first push, and becomes empty when its allocator
 * frees that memory. In an arena no call makes garbage. A push that finds no room throws `OutOfMemoryError`.
 */
export class List<View extends TypedArray = TypedArray> extends ListStorage<View> {
  private readonly wide: boolean;

  constructor(type: ArrayType<View>, allocator: Allocator = defaultAllocator()) {
    super(type, allocator);
    this.wide = isWide(type);
  }

  push(value: View[number]): void {
    if (this.size === this.room) this.grow(this.size + 1);
    write(this.elements, this.wide, this.first + this.size++, value);
  }

  /** An index outside the list is a `RangeError`, as in `set`, `pop` and `swapRemove`. */
  get(index: number): View[number] {
    return read(this.elements, this.wide, this.positionOf(index));
  }

  set(index: number, value: View[number]): void {
    write(this.elements, this.wide, this.positionOf(index), value);
  }

  pop(): View[number] {
    const value = this.get(this.size - 1);
    this.size--;
    return value;
  }

  /** Removes an element by moving the last one into its place. */
  swapRemove(index: number): void {
    this.move(this.positionOf(index), this.first + --this.size);
  }

  /** Empties the list and keeps its memory. */
  clear(): void {
    this.empty();
  }

  /** Replaces the content with the first `count` of `values`. */
  assign(values: TypedArray, count = values.length): void {
    requireCount('List', 'count', count, values.length);
    if (this.expiring && count <= this.room) this.grow(Math.max(count, this.size), this.room);
    else this.reserve(count);
    const { elements, first, wide } = this;
    const wideValues = isWide(values);
    for (let index = 0; index < count; index++) write(elements, wide, first + index, read(values, wideValues, index));
    this.size = count;
  }

  /** Keeps the elements that pass, in order: `filter` in place. Make `keep` once, and do not change the list in it. */
  retain(keep: (value: View[number]) => boolean): void {
    this.compact(keep, true);
  }

  /** Like `retain`, but `keep` gets each index. Use it for floats, which V8 boxes to pass them to a callback. */
  retainByIndex(keep: (index: number) => boolean): void {
    this.compact(keep, false);
  }

  /** Sorts ascending, with NaN last. */
  sort(): void {
    sortRange(this.elements, this.first, this.first + this.size, undefined);
  }

  /** Sorts a list of rows or ids by a column: ascending by `keys[element]`, and equal keys by the element. */
  sortBy(keys: TypedArray): void {
    const keyCount = keys.length;
    for (let index = 0; index < this.size; index++) {
      const element = this.get(index);
      if (!isCount(element) || element >= keyCount) throw badCount('sortBy()', 'each element', element, keyCount - 1);
    }
    sortRange(this.elements, this.first, this.first + this.size, keys);
  }

  /** A new view of the elements, for APIs that need an array. The next push or reset invalidates it. */
  view(): View {
    return this.elements.subarray(this.first, this.first + this.size) as View;
  }

  private compact(keep: (valueOrIndex: number) => boolean, byValue: boolean): void {
    const { first, size } = this;
    let kept = 0;
    let index = 0;
    try {
      for (; index < size; index++) {
        if (byValue ? keep(this.get(index)) : keep(index)) this.move(first + kept++, first + index);
      }
    } finally {
      // After a throw, the elements that were not yet tested stay.
      while (index < size) this.move(first + kept++, first + index++);
      this.size = kept;
    }
  }

  private move(to: number, from: number): void {
    write(this.elements, this.wide, to, read(this.elements, this.wide, from));
  }

  private positionOf(index: number): number {
    if (index >>> 0 === index && index < this.size) return this.first + index;
    throw new RangeError(`The list in "${this.allocator.name}" has no index ${index} (length is ${this.size}).`);
  }
}
