import type { Allocator } from '../allocators/allocator.js';
import type { BlockPool } from '../allocators/block-pool.js';
import { Arena } from '../arena/arena.js';
import { requireCount, requireInstance } from '../errors.js';
import { Inspectable } from '../inspectable.js';
import { requireKnownOptions } from '../options.js';
import { type ArrayType, isArrayType, type TypedArray } from '../typed-arrays.js';
import { AllocatorBacking } from './allocator-backing.js';
import { ArenaBacking } from './arena-backing.js';
import type { Backing } from './backing.js';
import { rosterOf } from './roster.js';

export interface ListOptions {
  /** What a snapshot's bytes know it by. Without one, it is known by its place among the level's lists. */
  name?: string;
}

/** What a `List` and a `TextBuilder` share: elements in memory that an allocator lends and may take back. */
export abstract class ListStorage<View extends TypedArray> extends Inspectable {
  /** @internal */
  readonly type: ArrayType<View>;
  /** @internal The elements are `elements[first]` to `elements[first + size - 1]`. */
  elements: View;
  /** @internal */
  first = 0;
  /** @internal */
  size = 0;
  /** @internal */
  room = 0;
  /** @internal */
  protected readonly backing: Backing;

  constructor(
    private readonly kind: 'List' | 'TextBuilder',
    type: ArrayType<View>,
    readonly allocator: Allocator,
    options: ListOptions,
  ) {
    super();
    const owner = `A ${kind}`;
    requireKnownOptions(owner, options, ['name']);
    if (!isArrayType(type)) throw new TypeError('A List needs a class such as Float32Array as its first argument.');
    if (!allocator?.supports)
      throw new TypeError(`${owner} needs an allocator, such as memory.frame, or none for the heap.`);
    if (allocator.supports('freeAll') && !allocator.onReset) {
      throw new TypeError(`Allocator "${allocator.name}" supports freeAll, so a List needs its onReset(). Add that.`);
    }
    const { kind: allocatorKind, arena = allocator as Arena } = allocator as Partial<BlockPool>;
    const isOurs = allocatorKind === 'Arena' || allocatorKind === 'BlockPool';
    if (isOurs) requireInstance(owner, arena, Arena, 'Arena', 'an allocator');
    this.type = type;
    this.elements = new type(0);
    this.backing =
      allocator instanceof Arena
        ? new ArenaBacking(this, options.name, allocator)
        : new AllocatorBacking(this, options.name, allocator);
    if (isOurs && !arena.internals.isShortLived) rosterOf(arena).add(this.backing);
  }

  get [Symbol.toStringTag](): string {
    return this.kind;
  }

  get length(): number {
    return this.size;
  }

  /** How many elements fit before the list must grow. */
  get capacity(): number {
    return Math.max(this.room, this.size);
  }

  /** Makes room for `count` elements in all. */
  reserve(count: number): void {
    requireCount('List', 'count', count);
    if (count > this.room) this.grow(Math.max(count, this.size));
  }

  /** Empties the list, and gives its memory back if the allocator frees single arrays. It stays usable. */
  free(): void {
    this.empty();
    this.backing.free();
  }

  protected summarize(mostItems: number): object {
    const { first, size } = this;
    const elements = [...this.elements.subarray(first, first + Math.min(size, mostItems))];
    return { length: size, [size > mostItems ? 'firstElements' : 'elements']: elements };
  }

  protected empty(): void {
    const { backing } = this;
    if (backing.expiring) backing.release(backing.lender);
    this.size = 0;
  }

  protected grow(needed: number, wanted = Math.max(needed, this.backing.nextRoom)): void {
    this.backing.grow(needed, wanted);
  }
}
