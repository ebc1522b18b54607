import type { Arena } from '../arena/arena.js';
import { beginLifetime, register, requireLasting } from '../arena/claim.js';
import type { Lifetime } from '../arena/lifetime.js';
import { UnwindStack } from '../arena/unwind-stack.js';
import { ViewCache } from '../arena/view-cache.js';
import { badAlignment, LifetimeError, OutOfMemoryError, requireCount, throwFailures } from '../errors.js';
import { Gauge } from '../gauge.js';
import { alignUp, DEFAULT_ALIGN, isAlignment, NONE } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import { type ArrayType, type TypedArray, typeOf } from '../typed-arrays.js';
import type { Allocator, AllocatorOperation } from './allocator.js';
import { BlockList, bookkeepingBytes, LINK_BYTES } from './block-list.js';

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

/**
 * Equal blocks that are freed one by one, with the free list inside the free blocks. Offsets address the arena's
 * views. Every call takes constant time and makes no garbage. The pool dies with its arena's memory.
 */
export class BlockPool extends Gauge implements Allocator {
  readonly blockBytes: number;
  readonly align: number;
  readonly lifetime: Lifetime;
  /** @internal */
  readonly blocks: BlockList;
  /** @internal */
  readonly stack = new UnwindStack();
  /** Undefined once the pool is dead, which is just after its lifetime ends: its destructors may still use it. */
  private views: ViewCache | undefined;

  /** Takes the blocks and one byte for each from `arena`. Throws `OutOfMemoryError` if they do not fit. */
  constructor(
    readonly arena: Arena,
    options: BlockPoolOptions,
  ) {
    super('BlockPool', options?.name ?? 'blocks', options?.capacity);
    const { label, capacity } = this;
    requireKnownOptions(label, options, ['blockBytes', 'capacity', 'align', 'name']);
    const { blockBytes, align = DEFAULT_ALIGN } = options;
    requireLasting(arena, label);
    requireCount(label, 'blockBytes', blockBytes);
    requireCount(label, 'capacity', capacity);
    if (!isAlignment(align)) throw badAlignment(label, align);
    this.blockBytes = blockBytes;
    this.align = Math.max(align, LINK_BYTES);
    const paddedBytes = alignUp(Math.max(blockBytes, 1), this.align);
    arena.internals.requireRoom(label, paddedBytes * capacity + bookkeepingBytes(capacity), this.align);
    const from = arena.internals.offset;
    this.blocks = new BlockList(arena, this, paddedBytes);
    this.views = new ViewCache(arena.u8);
    this.lifetime = beginLifetime(arena, label, from);
    this.lifetime.content = this;
    this.lifetime.onEnd(() => this.dispose());
    register(arena, this, this.lifetime);
  }

  /** Blocks that are out. */
  get used(): number {
    // A detached buffer reads undefined.
    return this.blocks.outCount ?? 0;
  }

  /** The byte offset of a zeroed block. Throws `OutOfMemoryError` when none is free. */
  alloc(): number {
    const offset = this.tryAlloc();
    if (offset < 0) throw this.full();
    return offset;
  }

  /** The byte offset of a zeroed block, or `NONE`. */
  tryAlloc(): number {
    const offset = this.blocks.take();
    if (offset >= 0) return offset;
    this.requireLive();
    this.arena.internals.requireAttached();
    this.refusals++;
    return NONE;
  }

  /** Returns a block. A double free is a `LifetimeError`, and an offset that is not a block a `RangeError`. */
  free(offset: number): void {
    const { blocks } = this;
    const index = blocks.indexOf(offset);
    if (!blocks.isOut(index)) throw this.notOut(offset);
    this.notePeak(blocks.giveBack(index));
  }

  /** The block's number, from 0 to `capacity - 1`. An offset that is not a block is a `RangeError`. */
  indexOf(offset: number): number {
    this.requireLive();
    const index = this.blocks.indexOf(offset);
    if (index >= 0) return index;
    throw new RangeError(`${this.label} has no block at offset ${offset}. Pass an offset that its alloc() returned.`);
  }

  /** The blocks that were never freed. Allocates the list. */
  leaks(): LiveBlock[] {
    this.requireLive();
    const { blocks } = this;
    return Array.from({ length: blocks.touched }, (_, index) => index)
      .filter((index) => blocks.isOut(index))
      .map((index) => ({ offset: blocks.offsetOf(index), site: blocks.guards?.siteOf(index) }));
  }

  supports(_operation: AllocatorOperation): boolean {
    return true;
  }

  /** A zeroed view over one block. Throws `OutOfMemoryError` if it is longer than a block. */
  array<View extends TypedArray>(type: ArrayType<View>, length: number): View {
    this.requireFit(type, length);
    return this.viewAt(type, this.alloc(), length);
  }

  /** Resizes within the block. */
  resizeArray<View extends TypedArray>(view: View, length: number): View {
    const offset = this.arena.internals.offsetOf(view);
    if (!this.blocks.isOut(this.indexOf(offset))) throw this.notOut(offset);
    this.requireFit(typeOf(view), length);
    this.arena.u8.fill(0, offset + view.byteLength, offset + length * view.BYTES_PER_ELEMENT);
    return this.viewAt(typeOf(view), offset, length);
  }

  freeArray(view: TypedArray): void {
    this.free(this.arena.internals.offsetOf(view));
  }

  /** Frees every block, in constant time plus the destructors. */
  freeAll(): void {
    this.requireLive();
    const failures = this.stack.unwind(0);
    // A destructor may have reset the arena, whose memory is then another's.
    if (this.views) this.resetBlocks(0);
    throwFailures(failures);
  }

  /** Runs `destructor` once, at `freeAll()` or when the pool dies. */
  onReset(destructor: () => void): void {
    this.requireLive();
    this.stack.push(destructor);
  }

  /** In checked mode, throws `MemoryCorruptionError` after a stray write. `endTick()` calls it. */
  check(): void {
    this.requireLive();
    this.blocks.guards?.check();
  }

  /** @internal Leaves exactly the first `out` blocks out. */
  resetBlocks(out: number): void {
    this.notePeak(this.used);
    this.blocks.reset(out);
  }

  /** @internal */
  viewAt<View extends TypedArray>(type: ArrayType<View>, offset: number, length: number): View {
    return (this.views as ViewCache).get(type, offset, length);
  }

  private dispose(): void {
    try {
      this.freeAll();
      this.check();
    } finally {
      this.views = undefined;
      this.blocks.dispose();
    }
  }

  // Errors are built apart, which keeps `alloc` and `free` small enough for V8 to inline.
  private full(): OutOfMemoryError {
    return new OutOfMemoryError(
      `${this.label} is full (${this.capacity} blocks). Raise its capacity, or call tryAlloc() to skip the allocation.`,
    );
  }

  private notOut(offset: number): LifetimeError {
    this.indexOf(offset);
    this.arena.internals.requireAttached();
    return new LifetimeError(`${this.label}: the block at ${offset} is already free. Free each block once.`);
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
    if (!this.views) this.lifetime.requireLive();
  }
}
