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
const LOOP_ZEROING_BYTES = 256;

/** What a `BlockList` takes from its arena, beside the blocks. */
export const bookkeepingBytes = (capacity: number): number => 4 * WORDS + capacity;

/** Which of a `BlockPool`'s blocks are out. All of it lies in the arena, with the free list inside the free blocks. */
export class BlockList {
  /** The offset of the first block, and the distance to the next. */
  readonly start: number;
  readonly stride: number;
  readonly guards: BlockGuards | undefined;
  private words: Int32Array;
  /** For each touched block, 1 while it is out. */
  private flags: Uint8Array;

  constructor(
    private readonly arena: Arena,
    private readonly owner: { label: string; name: string; capacity: number; blockBytes: number; align: number },
    paddedBytes: number,
  ) {
    const { capacity, align } = owner;
    this.start = arena.allocUnzeroed(paddedBytes * capacity, align);
    // In checked mode each block has a guard of its own, in the room that the arena left for one large guard.
    if (arena.internals.checker) arena.internals.checker.ledger.newest.bytes *= 2;
    this.stride = arena.checked ? 2 * paddedBytes : paddedBytes;
    this.guards = arena.checked ? new BlockGuards(arena, owner, this.start, this.stride) : undefined;
    const at = arena.byteOffset + arena.allocUnzeroed(bookkeepingBytes(capacity), 4);
    this.words = new Int32Array(arena.buffer, at, WORDS);
    this.flags = new Uint8Array(arena.buffer, at + 4 * WORDS, capacity);
    this.reset();
  }

  get outCount(): number {
    return this.words[OUT];
  }

  get touched(): number {
    return Math.min(this.words[TOUCHED], this.owner.capacity);
  }

  get firstFree(): number {
    return this.words[FIRST_FREE];
  }

  offsetOf(index: number): number {
    return this.start + index * this.stride;
  }

  /** `NONE` for an offset that is not a block's. */
  indexOf(offset: number): number {
    const { start, stride } = this;
    const index = ((offset - start) / stride) | 0;
    return index >= 0 && index < this.owner.capacity && start + index * stride === offset ? index : NONE;
  }

  isOut(index: number): boolean {
    return index >= 0 && index < this.words[TOUCHED] && this.flags[index] !== 0;
  }

  /** The block after a free one on the free list, or `NONE`. */
  linkOf(index: number): number {
    return this.guards ? this.guards.linkOf(index) : this.arena.i32[this.offsetOf(index) >> 2];
  }

  /** The offset of a zeroed block, or `NONE` if all are out or the memory is gone. */
  take(): number {
    const { words, flags, guards } = this;
    const out = words[OUT];
    if (!(out < flags.length)) return NONE;
    let index = words[FIRST_FREE];
    if (index < 0) index = words[TOUCHED]++;
    else this.unlink(index, words[TOUCHED], out);
    if (index >>> 0 >= flags.length) throw this.damaged(NONE);
    flags[index] = 1;
    words[OUT] = out + 1;
    const offset = this.offsetOf(index);
    if (guards) guards.open(index);
    else this.zero(offset, offset + this.stride);
    return offset;
  }

  /** The block must be out. Returns how many were. */
  giveBack(index: number): number {
    const { words, guards } = this;
    const link = words[FIRST_FREE];
    this.flags[index] = 0;
    if (guards) guards.close(index, link);
    else this.arena.i32[this.offsetOf(index) >> 2] = link;
    words[FIRST_FREE] = index;
    return words[OUT]--;
  }

  /** Leaves the first `out` blocks out, with what they hold, and the others as if never used. */
  reset(out = 0): void {
    const { words, guards } = this;
    guards?.closeAll();
    for (let index = 0; guards && index < out; index++) guards.open(index);
    this.flags.fill(1, 0, out);
    words[FIRST_FREE] = NONE;
    words[TOUCHED] = words[OUT] = out;
  }

  /** Lets go of the arena's memory. */
  dispose(): void {
    this.words = new Int32Array(WORDS);
    this.flags = new Uint8Array(0);
  }

  /** Blocks at the default alignment take 16 bytes a turn. */
  private zero(from: number, to: number): void {
    const { f64 } = this.arena;
    if ((from | to) & 15 || to - from > LOOP_ZEROING_BYTES) this.zeroAny(from, to);
    else for (let pair = from >> 3; pair < to >> 3; pair += 2) f64[pair] = f64[pair + 1] = 0;
  }

  private zeroAny(from: number, to: number): void {
    const { u8, i32 } = this.arena;
    if (to - from > LOOP_ZEROING_BYTES) u8.fill(0, from, to);
    else for (let word = from >> 2; word < to >> 2; word++) i32[word] = 0;
  }

  /** Takes the head off the free list. A stale write may have hit its link, which must never hand out a live block. */
  private unlink(index: number, touched: number, out: number): void {
    const next = this.linkOf(index);
    const isLast = touched - out === 1;
    if (isLast ? next !== NONE : next >>> 0 >= touched || next === index || this.flags[next] !== 0) {
      throw this.damaged(index);
    }
    this.words[FIRST_FREE] = next;
  }

  /** `index` is the free block that was written, or `NONE`. */
  private damaged(index: number): MemoryCorruptionError {
    const cause =
      index < 0 ? 'its counts were overwritten' : `the block at ${this.offsetOf(index)} was written after it was freed`;
    return new MemoryCorruptionError(`${this.owner.label}: ${cause}. Use checked: true to find the write.`);
  }
}
