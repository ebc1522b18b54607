import type { Checker } from '../checked/checker.js';
import { badAlignment, badCount, LifetimeError, OutOfMemoryError } from '../errors.js';
import type { Gauge } from '../gauge.js';
import { isAlignment, isCount, NONE } from '../numbers.js';

// Zeroing starts small after each reset or rewind and doubles, so that a short scope does not pay for a long fill.
const MIN_ZERO_AHEAD_BYTES = 256;
const MAX_ZERO_AHEAD_BYTES = 16384;

/** The part of an arena that hands out memory, by moving one offset through it. */
export class BumpAllocator {
  checker: Checker | undefined = undefined;
  /** Where the free memory starts after a reset. */
  origin = 0;
  /** Memory from here on was never used, so it is still zero. */
  dirtyTo = 0;
  /** True once the arena has let go of its memory for good. */
  disposed = false;
  /**
   * The offset, and how far the memory after it is zero: `NONE` sends every call down the slow path, where the checks are.
   * Chromium bumps an element about a quarter faster than a field, which it must tag and untag.
   */
  readonly cursor = Int32Array.of(0, NONE);
  private aheadBytes = MIN_ZERO_AHEAD_BYTES;

  /** `notePeak` is called just before memory is freed. */
  constructor(
    protected readonly arena: Gauge & { readonly u8: Uint8Array<ArrayBuffer> },
    private readonly notePeak: () => void,
  ) {}

  get offset(): number {
    return this.cursor[0];
  }

  /** The byte offset of zeroed memory, or `NONE`. */
  tryAlloc(bytes: number, align: number): number {
    const start = this.startOf(bytes, align);
    const end = start + bytes;
    if (end > this.cursor[1]) return this.place(start, bytes, true);
    this.cursor[0] = end;
    return start;
  }

  tryAllocUnzeroed(bytes: number, align: number): number {
    return this.place(this.startOf(bytes, align), bytes, false);
  }

  /** The byte offset of `count` zeroed elements. Throws `OutOfMemoryError`. */
  allocElements(count: number, elementBytes: number, align: number): number {
    if (!isCount(count)) throw badCount(this.arena.label, 'count', count);
    const at = this.tryAlloc(count * elementBytes, align);
    if (at < 0) throw this.outOfMemory(count * elementBytes);
    if (elementBytes === 8) this.checker?.ledger.markNewestAsFloat64();
    return at;
  }

  requireRoom(owner: string, bytes: number, align: number): void {
    if (!this.fits(this.startOf(bytes, align) + bytes)) throw this.outOfMemory(bytes, owner);
  }

  requireAttached(): void {
    const { u8, capacity, label } = this.arena;
    if (u8.length >= capacity && !this.disposed) return;
    const cause = this.disposed ? ' was disposed' : ': its buffer was detached, by a transfer or a grow()';
    throw new LifetimeError(`${label}${cause}. Make a new arena.`);
  }

  positionOf(offset: number): number {
    return this.checker ? (offset - this.checker.ledger.base) / 2 : offset;
  }

  moveTo(position: number): void {
    this.notePeak();
    this.dirtyTo = Math.max(this.dirtyTo, this.offset);
    this.cursor[0] = position;
    this.cursor[1] = NONE;
    this.aheadBytes = MIN_ZERO_AHEAD_BYTES;
  }

  outOfMemory(bytes: number, owner?: string): OutOfMemoryError {
    const { label, capacity, used } = this.arena;
    const alternative = owner ? '' : ', or call tryAlloc() to skip the allocation';
    return new OutOfMemoryError(
      `${label} is full: ${owner ?? 'the call'} needs ${bytes} bytes, and ${capacity - used} of ${capacity} are left. Raise its capacity${alternative}.`,
    );
  }

  protected startOf(bytes: number, align: number): number {
    if (!isCount(bytes)) throw badCount(this.arena.label, 'bytes', bytes);
    if (!isAlignment(align)) throw badAlignment(this.arena.label, align);
    return (this.offset + align - 1) & -align;
  }

  protected fits(end: number): boolean {
    this.requireAttached();
    if (end <= this.origin + this.arena.capacity) return true;
    this.arena.refusals++;
    return false;
  }

  private place(start: number, bytes: number, zeroed: boolean): number {
    const { u8, capacity } = this.arena;
    const end = start + bytes;
    if (!this.fits(end)) return NONE;
    // The padding is zeroed too, so that equal programs leave equal bytes.
    const from = Math.max(this.offset, this.cursor[1]);
    this.cursor[0] = end;
    if (this.checker) {
      const at = this.checker.place(start, bytes);
      if (zeroed) u8.fill(0, at, at + bytes);
      return at;
    }
    if (zeroed) {
      this.cursor[1] = Math.min(end + this.aheadBytes, this.origin + capacity);
      if (this.aheadBytes < MAX_ZERO_AHEAD_BYTES) this.aheadBytes *= 2;
      if (from < this.dirtyTo) u8.fill(0, from, Math.min(this.cursor[1], this.dirtyTo));
    }
    return start;
  }
}
