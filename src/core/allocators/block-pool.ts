import { type Arena, offsetIn } from '../arena/arena.js';
import { UnwindStack } from '../arena/unwind-stack.js';
import { ViewCache } from '../arena/view-cache.js';
import { BlockGuards } from '../checked/block-guards.js';
import {
  badAlignment,
  diedWithArena,
  LifetimeError,
  MemoryCorruptionError,
  OutOfMemoryError,
  requireArena,
  requireCount,
  throwFailures,
} from '../errors.js';
import { Gauge } from '../gauge.js';
import { alignUp, DEFAULT_ALIGN, isAlignment, NONE } from '../numbers.js';
import { type ArrayType, type TypedArray, typeOf } from '../typed-arrays.js';
import type { Allocator, AllocatorOperation } from './allocator.js';

export interface BlockPoolOptions {
  name?: string;
  blockBytes: number;
  capacity: number;
  align?: number;
}

export interface LiveBlock {
  offset: number;
  /** Where it was allocated, if the arena is checked and has a tracker. */
  site: string | undefined;
}

const LINK_BYTES = 4;
/** Up to here a loop is faster than `fill`. */
const LOOP_ZEROING_WORDS = 32;

/**
 * Equal blocks that are freed one by one, with the free list inside the free blocks. Offsets address the arena's
 * views. Every call takes constant time and makes no garbage. The pool dies with its arena's memory.
 */
export class BlockPool extends Gauge implements Allocator {
  readonly blockBytes: number;
  readonly align: number;
  private readonly start: number;
  private readonly stride: number;
  /** Index into `arena.u8` of one byte for each block, which is 1 while the block is out. */
  private readonly inUse: number;
  private readonly guards: BlockGuards | undefined;
  private readonly views: ViewCache;
  private readonly destructors = new UnwindStack();
  private firstFree = NONE;
  /** Blocks from here on were never handed out, and are not on the free list. */
  private touched = 0;
  private liveBlocks = 0;
  private disposed = false;

  /** Takes the blocks and one byte for each from `arena`. Throws `OutOfMemoryError` if they do not fit. */
  constructor(
    readonly arena: Arena,
    { name = 'blocks', blockBytes, capacity, align = DEFAULT_ALIGN }: BlockPoolOptions,
  ) {
    super('BlockPool', name, capacity);
    requireArena(this.label, arena);
    requireCount(this.label, 'blockBytes', blockBytes);
    requireCount(this.label, 'capacity', capacity);
    if (!isAlignment(align)) throw badAlignment(this.label, align);
    this.blockBytes = blockBytes;
    this.align = Math.max(align, LINK_BYTES);
    const size = alignUp(Math.max(blockBytes, 1), this.align);
    arena.requireHome(this.label, (size + 1) * capacity, this.align);
    this.start = arena.allocUnzeroed(size * capacity, this.align);
    arena.ledger?.releaseLastGuard();
    this.inUse = arena.allocU8(capacity);
    this.stride = arena.checked ? 2 * size : size;
    this.guards = arena.checked ? new BlockGuards(this, this.start, this.stride) : undefined;
    this.views = new ViewCache(arena.u8);
    arena.adopt(this, () => this.dispose());
  }

  /** Blocks that are out. */
  get used(): number {
    return this.liveBlocks;
  }

  /** The byte offset of a zeroed block. Throws `OutOfMemoryError` when none is free. */
  alloc(): number {
    const offset = this.tryAlloc();
    if (offset >= 0) return offset;
    throw new OutOfMemoryError(
      `${this.label} is full (${this.capacity} blocks). Raise its capacity, or call tryAlloc() to skip the allocation.`,
    );
  }

  /** The byte offset of a zeroed block, or `NONE`. */
  tryAlloc(): number {
    this.requireLive();
    if (this.liveBlocks === this.capacity) {
      this.refusals++;
      return NONE;
    }
    const { u8, i32 } = this.arena;
    const index = this.firstFree >= 0 ? this.unlink() : this.touched++;
    const offset = this.start + index * this.stride;
    u8[this.inUse + index] = 1;
    this.liveBlocks++;
    if (this.guards) this.guards.open(index);
    else {
      const from = offset >> 2;
      const words = this.stride >> 2;
      if (words > LOOP_ZEROING_WORDS) u8.fill(0, offset, offset + this.stride);
      else for (let word = 0; word < words; word++) i32[from + word] = 0;
    }
    return offset;
  }

  /** Returns a block. A double free is a `LifetimeError`, and an offset that is not a block a `RangeError`. */
  free(offset: number): void {
    const index = this.liveIndexOf(offset);
    this.arena.u8[this.inUse + index] = 0;
    if (this.guards) this.guards.close(index, this.firstFree);
    else this.arena.i32[offset >> 2] = this.firstFree;
    this.firstFree = index;
    this.notePeak(this.liveBlocks--);
  }

  /** The block's number, from 0 to `capacity - 1`. An offset that is not a block is a `RangeError`. */
  indexOf(offset: number): number {
    this.requireLive();
    const index = ((offset - this.start) / this.stride) | 0;
    if (index >= 0 && index < this.capacity && this.start + index * this.stride === offset) return index;
    throw new RangeError(`${this.label} has no block at offset ${offset}. Pass an offset that its alloc() returned.`);
  }

  /** The blocks that were never freed. Allocates the list. */
  leaks(): LiveBlock[] {
    this.requireLive();
    return Array.from({ length: this.touched }, (_, index) => index)
      .filter((index) => this.isOut(index))
      .map((index) => ({ offset: this.start + index * this.stride, site: this.guards?.siteOf(index) }));
  }

  supports(_operation: AllocatorOperation): boolean {
    return true;
  }

  /** A zeroed view over one block. Throws `OutOfMemoryError` if it is longer than a block. */
  array<View extends TypedArray>(type: ArrayType<View>, length: number): View {
    this.requireFit(type, length);
    return this.views.get(type, this.alloc(), length);
  }

  /** Resizes within the block. */
  resizeArray<View extends TypedArray>(view: View, length: number): View {
    const offset = offsetIn(this.arena, view);
    this.liveIndexOf(offset);
    this.requireFit(typeOf(view), length);
    this.arena.u8.fill(0, offset + view.byteLength, offset + length * view.BYTES_PER_ELEMENT);
    return this.views.get(typeOf(view), offset, length);
  }

  freeArray(view: TypedArray): void {
    this.free(offsetIn(this.arena, view));
  }

  /** Frees every block, in time linear in those that were ever out. */
  freeAll(): void {
    this.requireLive();
    const failures = this.destructors.unwind(0);
    this.guards?.closeAll();
    this.arena.u8.fill(0, this.inUse, this.inUse + this.touched);
    this.notePeak(this.liveBlocks);
    this.firstFree = NONE;
    this.touched = this.liveBlocks = 0;
    throwFailures(failures);
  }

  /** Runs `destructor` once, at `freeAll()` or when the pool dies. */
  onReset(destructor: () => void): void {
    this.requireLive();
    this.destructors.push(destructor);
  }

  /** In checked mode, throws `MemoryCorruptionError` after a stray write. `endTick()` calls it. */
  check(): void {
    this.requireLive();
    this.guards?.check();
  }

  private dispose(): void {
    try {
      this.freeAll();
    } finally {
      this.disposed = true;
      // Nobody will ask this pool again, so its arena reports what it found.
      this.arena.damage ??= this.guards?.takeDamage();
    }
  }

  private isOut(index: number): boolean {
    return this.arena.u8[this.inUse + index] !== 0;
  }

  /** Takes the head of the free list. A stale write may have hit its link, which must never hand out a live block. */
  private unlink(): number {
    const index = this.firstFree;
    const offset = this.start + index * this.stride;
    const next = this.guards ? this.guards.linkOf(index) : this.arena.i32[offset >> 2];
    const isLast = this.touched - this.liveBlocks === 1;
    if (isLast ? next !== NONE : next < 0 || next >= this.touched || next === index || this.isOut(next)) {
      throw new MemoryCorruptionError(
        `${this.label}: the block at ${offset} was written after it was freed. Use checked: true to find the write.`,
      );
    }
    this.firstFree = next;
    return index;
  }

  private liveIndexOf(offset: number): number {
    const index = this.indexOf(offset);
    if (this.isOut(index)) return index;
    throw new LifetimeError(`${this.label}: the block at ${offset} is already free. Free each block once.`);
  }

  private requireFit(type: ArrayType, length: number): void {
    requireCount(this.label, 'length', length);
    if (type.BYTES_PER_ELEMENT > this.align) {
      throw new RangeError(`${this.label} is aligned to ${this.align} bytes, too few for a ${type.name}. Raise align.`);
    }
    const bytes = length * type.BYTES_PER_ELEMENT;
    if (bytes <= this.blockBytes) return;
    this.refusals++;
    throw new OutOfMemoryError(
      `${this.label} cannot fit ${bytes} bytes in a block of ${this.blockBytes}. Raise blockBytes.`,
    );
  }

  private requireLive(): void {
    if (this.disposed) throw diedWithArena(this.label, this.arena.label);
  }
}
