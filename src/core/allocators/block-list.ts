import type { Arena } from '../arena/arena.js';
import { BlockGuards } from '../checked/block-guards.js';
import { MemoryCorruptionError } from '../errors.js';
import { NONE } from '../numbers.js';

export const LINK_BYTES = 4;

// The list's words.
const FIRST_FREE = 0;
/** Blocks from here on were never handed out, and are not on the free list. */
const TOUCHED = 1;
const OUT = 2;
const WORDS = 3;

/** Up to here a loop is faster than `fill`. */
const LOOP_ZEROING_WORDS = 32;

/** What a `BlockList` takes from its arena, beside the blocks. */
export const bookkeepingBytes = (capacity: number): number => 4 * WORDS + capacity;

/** Which of a `BlockPool`'s blocks are out. All of it lies in the arena, with the free list inside the free blocks. */
export class BlockList {
  /** The offset of the first block, and the distance to the next. */
  readonly start: number;
  readonly stride: number;
  readonly guards: BlockGuards | undefined;
  /** Index into `arena.i32`. */
  private readonly words: number;
  /** Index into `arena.u8` of one byte for each touched block, which is 1 while the block is out. */
  private readonly flags: number;

  constructor(
    private readonly arena: Arena,
    private readonly owner: { label: string; name: string; capacity: number; blockBytes: number; align: number },
    paddedBytes: number,
  ) {
    const { capacity, align } = owner;
    this.start = arena.allocUnzeroed(paddedBytes * capacity, align);
    // In checked mode each block has a guard of its own, in the room that the arena left for one large guard.
    if (arena.checker) arena.checker.ledger.newest.bytes *= 2;
    this.stride = arena.checked ? 2 * paddedBytes : paddedBytes;
    this.guards = arena.checked ? new BlockGuards(arena, owner, this.start, this.stride) : undefined;
    this.words = arena.allocUnzeroed(bookkeepingBytes(capacity), 4) >> 2;
    this.flags = 4 * (this.words + WORDS);
    this.reset();
  }

  get outCount(): number {
    return this.arena.i32[this.words + OUT];
  }

  get touched(): number {
    return Math.min(this.arena.i32[this.words + TOUCHED], this.owner.capacity);
  }

  get firstFree(): number {
    return this.arena.i32[this.words + FIRST_FREE];
  }

  offsetOf(index: number): number {
    return this.start + index * this.stride;
  }

  isOut(index: number): boolean {
    return index < this.touched && this.arena.u8[this.flags + index] !== 0;
  }

  /** The block after a free one on the free list, or `NONE`. */
  linkOf(index: number): number {
    return this.guards ? this.guards.linkOf(index) : this.arena.i32[this.offsetOf(index) >> 2];
  }

  /** The number of a zeroed block. One must be free. */
  take(): number {
    const { u8, i32 } = this.arena;
    const { words, stride, firstFree, touched } = this;
    const index = firstFree >= 0 ? firstFree : touched;
    if (index >>> 0 >= this.owner.capacity) throw this.damaged('its counts were overwritten');
    if (firstFree >= 0) this.unlink(index);
    else i32[words + TOUCHED] = touched + 1;
    u8[this.flags + index] = 1;
    i32[words + OUT]++;
    const offset = this.offsetOf(index);
    if (this.guards) this.guards.open(index);
    else if (stride >> 2 > LOOP_ZEROING_WORDS) u8.fill(0, offset, offset + stride);
    else for (let word = offset >> 2, end = (offset + stride) >> 2; word < end; word++) i32[word] = 0;
    return index;
  }

  /** The block must be out. */
  giveBack(index: number): void {
    const { u8, i32 } = this.arena;
    u8[this.flags + index] = 0;
    if (this.guards) this.guards.close(index, this.firstFree);
    else i32[this.offsetOf(index) >> 2] = this.firstFree;
    i32[this.words + FIRST_FREE] = index;
    i32[this.words + OUT]--;
  }

  /** Leaves the first `out` blocks out, with what they hold, and the others as if never used. */
  reset(out = 0): void {
    const { u8, i32 } = this.arena;
    this.guards?.closeAll();
    for (let index = 0; this.guards && index < out; index++) this.guards.open(index);
    u8.fill(1, this.flags, this.flags + out);
    i32[this.words + FIRST_FREE] = NONE;
    i32[this.words + TOUCHED] = i32[this.words + OUT] = out;
  }

  /** Takes the head off the free list. A stale write may have hit its link, which must never hand out a live block. */
  private unlink(index: number): void {
    const next = this.linkOf(index);
    const { touched } = this;
    const isLast = touched - this.outCount === 1;
    if (isLast ? next !== NONE : next < 0 || next >= touched || next === index || this.isOut(next)) {
      throw this.damaged(`the block at ${this.offsetOf(index)} was written after it was freed`);
    }
    this.arena.i32[this.words + FIRST_FREE] = next;
  }

  private damaged(cause: string): MemoryCorruptionError {
    return new MemoryCorruptionError(`${this.owner.label}: ${cause}. Use checked: true to find the write.`);
  }
}
