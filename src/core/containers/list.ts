import type { Allocator } from '../allocators/allocator.js';
import { defaultAllocator } from '../allocators/default-allocator.js';
import { LifetimeError, requireCount } from '../errors.js';
import { NONE } from '../numbers.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import { isWide, read, write } from './elements.js';
import { type ListOptions, ListStorage } from './list-storage.js';
import { sortRange } from './sort.js';

/**
 * A growable list of numbers. Make it once: it takes memory on the first push, and becomes empty when its allocator is
 * reset. In an arena no call makes garbage once warm. A push that finds no room throws `OutOfMemoryError`.
 */
export class List<View extends TypedArray = TypedArray> extends ListStorage<View> {
  private readonly wide: boolean;
  /** The index that a `retain` callback is being asked about, or `NONE`. */
  private testing = NONE;

  constructor(type: ArrayType<View>, allocator: Allocator = defaultAllocator(), options: ListOptions = {}) {
    super('List', type, allocator, options);
    this.wide = isWide(type);
  }

  push(value: View[number]): void {
    if (this.size >= this.room || this.testing !== NONE) this.grow(this.size + 1);
    write(this.elements, this.wide, this.first + this.size++, value);
  }

  /** An index outside the list is a `RangeError`, as in `set`, `pop` and `swapRemove`. */
  get(index: number): View[number] {
    return read(this.elements, this.wide, this.positionOf(index));
  }

  set(index: number, value: View[number]): void {
    if (index < this.testing) this.requireIdle();
    write(this.elements, this.wide, this.positionOf(index), value);
  }

  pop(): View[number] {
    this.requireIdle();
    const value = this.get(this.size - 1);
    this.size--;
    return value;
  }

  /** Removes an element by moving the last one into its place. */
  swapRemove(index: number): void {
    this.requireIdle();
    this.move(this.positionOf(index), this.first + --this.size);
  }

  /** Empties the list and keeps its memory. */
  clear(): void {
    this.empty();
  }

  /** Replaces the content with the first `count` of `values`. */
  assign(values: TypedArray, count = values.length): void {
    requireCount('List', 'count', count, values.length);
    const first = this.overwrite(count);
    const { elements, wide } = this;
    const wideValues = isWide(values);
    for (let index = 0; index < count; index++) write(elements, wide, first + index, read(values, wideValues, index));
  }

  /**
   * Keeps the elements that pass, in order: `filter` in place. Make `keep` once. If it throws, as it does when it tries
   * to change the list, the elements that were not yet tested stay.
   */
  retain(keep: (value: View[number]) => boolean): void {
    this.compact(keep, true);
  }

  /** Like `retain`, but `keep` gets each index. Use it for floats, which V8 boxes to pass them to a callback. */
  retainByIndex(keep: (index: number) => boolean): void {
    this.compact(keep, false);
  }

  /** Sorts ascending, with NaN last. Unlike an array's, it takes no comparator: passing one is a `TypeError`. */
  sort(comparator?: never): void {
    if (comparator) throw new TypeError("A List's sort() takes no comparator. Put keys in a column, and use sortBy().");
    this.requireIdle();
    sortRange(this.elements, this.first, this.first + this.size, undefined);
  }

  /** Sorts a list of rows or ids by a column: ascending by `keys[element]`. Equal keys keep their order. */
  sortBy(keys: TypedArray): void {
    if (!keys || typeof keys !== 'object')
      throw new TypeError(`sortBy() needs a column of keys, and got ${typeof keys}.`);
    this.requireIdle();
    sortRange(this.elements, this.first, this.first + this.size, keys);
  }

  /** A new view of the elements, for APIs that need an array. The next push or reset invalidates it. */
  view(): View {
    return this.elements.subarray(this.first, this.first + this.size) as View;
  }

  /** @internal Sets the length, keeping what fits, and returns where in `elements` the list now starts. */
  overwrite(count: number): number {
    this.requireIdle();
    if (count > this.room) this.grow(Math.max(count, this.size));
    this.size = count;
    return this.first;
  }

  protected override empty(): void {
    this.requireIdle();
    super.empty();
  }

  protected override grow(needed: number, wanted?: number): void {
    this.requireIdle();
    super.grow(needed, wanted);
  }

  private compact(keep: (valueOrIndex: number) => boolean, byValue: boolean): void {
    this.requireIdle();
    const { first, size, backing } = this;
    const { losses } = backing;
    let kept = 0;
    let index = 0;
    try {
      for (; index < size; index++) {
        this.testing = index;
        const stays = byValue ? keep(this.get(index)) : keep(index);
        if (backing.losses !== losses) throw this.changedInRetain('had its memory freed');
        if (stays) this.move(first + kept++, first + index);
      }
    } finally {
      this.testing = NONE;
      if (backing.losses === losses) {
        while (index < size) this.move(first + kept++, first + index++);
        this.size = kept;
      }
    }
  }

  private move(to: number, from: number): void {
    write(this.elements, this.wide, to, read(this.elements, this.wide, from));
  }

  private positionOf(index: number): number {
    if (index >>> 0 === index && index < this.size) return this.first + index;
    throw this.noSuchIndex(index);
  }

  /** Apart from the check, so that `get` and `set` take less of what V8 will inline into a caller. */
  private noSuchIndex(index: number): RangeError {
    return new RangeError(`The list in "${this.allocator.name}" has no index ${index} (length is ${this.size}).`);
  }

  private requireIdle(): void {
    if (this.testing !== NONE) throw this.changedInRetain('cannot be changed');
  }

  private changedInRetain(what: string): LifetimeError {
    return new LifetimeError(`The list in "${this.allocator.name}" ${what} inside retain(). Do that after it returns.`);
  }
}
