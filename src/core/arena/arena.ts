import type { Allocator, AllocatorOperation } from '../allocators/allocator.js';
import type { CallSiteTracker } from '../checked/call-site-tracker.js';
import { type Ledger, openLedgers } from '../checked/ledger.js';
import {
  attempt,
  badAlignment,
  badCount,
  LifetimeError,
  MemoryCorruptionError,
  OutOfMemoryError,
  requireCount,
  throwFailures,
  UnsupportedOperationError,
} from '../errors.js';
import type { FrameMemory } from '../frame-memory.js';
import { Gauge, type Resident } from '../gauge.js';
import { DEFAULT_ALIGN, isAlignment, isCount, NONE } from '../numbers.js';
import { pinned } from '../pinned.js';
import { type ArrayType, type TypedArray, typeOf } from '../typed-arrays.js';
import { type ArenaOptions, resolveRegion } from './options.js';
import { UnwindStack } from './unwind-stack.js';
import { ViewCache } from './view-cache.js';

// Zeroing starts small after each reset or rewind and doubles, so that a short scope does not pay for a long fill.
const MIN_ZERO_AHEAD_BYTES = 256;
const MAX_ZERO_AHEAD_BYTES = 16384;

/** Where a view starts in an arena, or `NONE` if it is over another buffer. */
export const offsetIn = /* @__PURE__ */ pinned((arena: Arena, view: TypedArray): number =>
  view.buffer === arena.buffer ? view.byteOffset - arena.byteOffset : NONE,
);

export const check = (resident: Resident): void => resident.check?.();

/**
 * Bump allocation from a buffer that never moves. Memory is freed in bulk, by `reset()` or `rewind()`.
 * No call makes garbage once warm, and a call that is refused changes nothing but `refusals`.
 */
export class Arena extends Gauge implements Allocator {
  readonly buffer: ArrayBuffer;
  /** Where offset 0 lies in `buffer`. */
  readonly byteOffset: number;
  readonly u8: Uint8Array<ArrayBuffer>;
  readonly i8: Int8Array<ArrayBuffer>;
  readonly u16: Uint16Array<ArrayBuffer>;
  readonly i16: Int16Array<ArrayBuffer>;
  readonly u32: Uint32Array<ArrayBuffer>;
  readonly i32: Int32Array<ArrayBuffer>;
  readonly f32: Float32Array<ArrayBuffer>;
  readonly f64: Float64Array<ArrayBuffer>;
  readonly checked: boolean;
  readonly tracker: CallSiteTracker | undefined;

  /** @internal */
  readonly memory: FrameMemory | undefined;
  /** @internal Set if `endTick()` resets this arena. */
  shortLived = false;
  /** @internal */
  ledger: Ledger | undefined = undefined;
  /** @internal */
  readonly ledgers: Ledger[] = [];
  /** @internal The first stray write that is not yet reported. */
  damage: string | undefined = undefined;
  /** @internal Memory from here on was never used, so it is still zero. */
  dirtyTo: number;
  /** @internal */
  stack = new UnwindStack();
  /** Where the free memory starts after a reset. */
  protected origin = 0;
  /** Holds `offset`. Chromium bumps an element about a quarter faster than a field, which it must tag and untag. */
  private readonly cursor = new Int32Array(1);
  /** Memory from `offset` to here is zero. `NONE` sends every call down the slow path, where the checks are. */
  protected zeroedTo = NONE;
  private aheadBytes = MIN_ZERO_AHEAD_BYTES;
  private readonly views: ViewCache;

  /** Holds at most 1 GiB. Pages that are never touched cost no RAM. */
  constructor(options: ArenaOptions);
  /** @internal */
  constructor(options: ArenaOptions, sides: number);
  constructor(options: ArenaOptions, sides = 1) {
    const name = options.name ?? 'arena';
    const [region, capacity] = resolveRegion(`Arena "${name}"`, options);
    super('Arena', name, capacity / sides);
    const { buffer, byteOffset, length } = region;
    this.buffer = buffer;
    this.byteOffset = byteOffset;
    this.u8 = region;
    this.i8 = new Int8Array(buffer, byteOffset, length);
    this.u16 = new Uint16Array(buffer, byteOffset, length >>> 1);
    this.i16 = new Int16Array(buffer, byteOffset, length >>> 1);
    this.u32 = new Uint32Array(buffer, byteOffset, length >>> 2);
    this.i32 = new Int32Array(buffer, byteOffset, length >>> 2);
    this.f32 = new Float32Array(buffer, byteOffset, length >>> 2);
    this.f64 = new Float64Array(buffer, byteOffset, length >>> 3);
    this.checked = !!options.checked;
    this.tracker = options.tracker;
    this.memory = options.memory;
    this.dirtyTo = options.buffer && !options.memory ? capacity : 0;
    this.views = new ViewCache(region);
    this.ledger = openLedgers(this, 0, capacity);
  }

  get used(): number {
    return this.offset - this.origin;
  }

  get remaining(): number {
    return this.capacity - this.used;
  }

  /** How often `array()` had to make a new view object. */
  get viewMisses(): number {
    return this.views.misses;
  }

  /** The byte offset of zeroed memory. Throws `OutOfMemoryError`. */
  alloc(bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.tryAlloc(bytes, align);
    if (at < 0) throw outOfMemory(this, bytes);
    return at;
  }

  /** The byte offset of zeroed memory, or `NONE`. */
  tryAlloc(bytes: number, align = DEFAULT_ALIGN): number {
    const start = this.startOf(bytes, align);
    const end = start + bytes;
    if (end > this.zeroedTo) return this.place(start, bytes, true);
    this.offset = end;
    return start;
  }

  /** Like `alloc`, but the memory holds whatever was there before. */
  allocUnzeroed(bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.tryAllocUnzeroed(bytes, align);
    if (at < 0) throw outOfMemory(this, bytes);
    return at;
  }

  tryAllocUnzeroed(bytes: number, align = DEFAULT_ALIGN): number {
    return this.place(this.startOf(bytes, align), bytes, false);
  }

  /** The index of `count` zeroed elements in `u8`. The calls below do the same for their own views. */
  allocU8(count: number): number {
    return this.alloc(count, 1);
  }

  allocI8(count: number): number {
    return this.alloc(count, 1);
  }

  allocU16(count: number): number {
    return this.allocElements(count, 2, 2) >> 1;
  }

  allocI16(count: number): number {
    return this.allocU16(count);
  }

  allocU32(count: number): number {
    return this.allocF32(count);
  }

  allocI32(count: number): number {
    return this.allocF32(count);
  }

  allocF32(count: number): number {
    return this.allocElements(count, 4, 4) >> 2;
  }

  allocF64(count: number): number {
    return this.allocElements(count, 8, 8) >> 3;
  }

  /** A zeroed view of exactly `length` elements. View objects are reused, so never keep one past its memory. */
  array<View extends TypedArray>(type: ArrayType<View>, length: number): View {
    return this.views.get(type, this.allocElements(length, type.BYTES_PER_ELEMENT, DEFAULT_ALIGN), length);
  }

  /**
   * Changes an allocation's size and returns its offset; the new part is zeroed. The last allocation grows in place,
   * unless a mark was set since. Others are copied, which invalidates `offset`. Throws `OutOfMemoryError`.
   */
  resize(offset: number, oldBytes: number, bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.resizeUnzeroed(offset, oldBytes, bytes, align);
    if (bytes > oldBytes) this.u8.fill(0, at + oldBytes, at + bytes);
    return at;
  }

  /** Like `resize`, but the new part holds whatever was there before. */
  resizeUnzeroed(offset: number, oldBytes: number, bytes: number, align = DEFAULT_ALIGN): number {
    const start = this.#positionOf(offset);
    this.startOf(bytes, align);
    if (!isCount(start - this.origin) || !isCount(oldBytes) || start + oldBytes > this.offset) {
      throw new RangeError(`${this.label} has no live allocation of ${oldBytes} bytes at ${offset}.`);
    }
    const aligned = start % align === 0;
    if (aligned && this.isLast(offset, oldBytes)) {
      if (!this.fits(start + bytes)) throw outOfMemory(this, bytes - oldBytes);
      this.ledger?.resizeLast(bytes);
      this.moveTo(start + bytes);
      return offset;
    }
    if (aligned && bytes <= oldBytes) return offset;
    const at = this.allocUnzeroed(bytes, align);
    this.u8.copyWithin(at, offset, offset + Math.min(oldBytes, bytes));
    return at;
  }

  resizeArray<View extends TypedArray>(view: View, length: number): View {
    requireCount(this.label, 'length', length);
    const at = this.resize(offsetIn(this, view), view.byteLength, length * view.BYTES_PER_ELEMENT);
    return this.views.get(typeOf(view), at, length);
  }

  supports(operation: AllocatorOperation): boolean {
    return operation !== 'free';
  }

  freeArray(_view: TypedArray): void {
    throw new UnsupportedOperationError(`${this.label} cannot free one allocation. Use a BlockPool, or reset it.`);
  }

  freeAll(): void {
    this.reset();
  }

  /** The current position, for `rewind`. It stays valid until a reset, or a rewind to an earlier mark. */
  mark(): number {
    return this.stack.mark(this.offset);
  }

  /** Frees everything after the mark. A mark that is outdated, or is not this arena's, is a `RangeError`. */
  rewind(mark: number): void {
    const depth = this.stack.depthOf(mark);
    if (!depth) throw new RangeError(`${this.label} has no mark ${mark}. A reset or an outer rewind ends a mark.`);
    throwFailures(this.#unwind(depth));
  }

  /** Frees everything, in constant time plus the destructors. Errors are thrown once the reset is complete. */
  reset(): void {
    const failures = this.#unwind(0);
    this.ledger = this.ledger?.successor;
    throwFailures(attempt(failures, check, this));
  }

  /** Runs `destructor` once, newest first, at the reset or at a rewind to an earlier mark. The memory is still readable. */
  onReset(destructor: () => void): void {
    this.stack.push(destructor);
  }

  /** In checked mode, throws `MemoryCorruptionError` after a stray write. `reset()` and `endTick()` call it. */
  check(): void {
    for (let index = 0; index < this.ledgers.length; index++) this.ledgers[index].inspectAll();
    const { damage } = this;
    this.damage = undefined;
    if (damage) throw new MemoryCorruptionError(damage);
  }

  /** @internal Throws unless `owner` may keep `bytes` more here for longer than a tick. */
  requireHome(owner: string, bytes = 0, align = 1): void {
    if (this.shortLived) {
      throw new LifetimeError(`${owner} cannot live in ${this.label}, which endTick() resets. Use memory.level.`);
    }
    if (!this.fits(this.startOf(bytes, align) + bytes)) throw outOfMemory(this, bytes, owner);
  }

  /** @internal Has the `FrameMemory`, if any, tend `resident` until what was allocated so far is freed. */
  adopt(resident: Resident, destructor: () => void): void {
    const leave = this.memory?.addResident(resident);
    this.onReset(() => {
      leave?.();
      destructor();
    });
  }

  /** @internal Whether an allocation can be resized in place. An empty one may share its offset, so it cannot. */
  isLast(offset: number, bytes: number): boolean {
    const start = this.#positionOf(offset);
    return bytes > 0 && start + bytes === this.offset && start >= this.stack.markedOffset;
  }

  /** @internal The byte offset of `count` zeroed elements. */
  allocElements(count: number, elementBytes: number, align: number): number {
    // Each call waits for the previous one's offset. Testing the alignment instead of computing it, and bounding the
    // count instead of checking for overflow, keeps that chain short.
    const { cursor } = this;
    const start = cursor[0];
    const end = (start + count * elementBytes) | 0;
    if ((count & 0xfffff) === count && !(start & (align - 1)) && start < end && end <= this.zeroedTo) {
      cursor[0] = end;
      return start;
    }
    if (!isCount(count)) throw badCount(this.label, 'count', count);
    const at = this.alloc(count * elementBytes, align);
    if (elementBytes === 8) this.ledger?.markLastAsFloat64();
    return at;
  }

  /** Where an allocation would be without checked mode's guards. */
  #positionOf(offset: number): number {
    return this.ledger ? (offset - this.ledger.base) / 2 : offset;
  }

  protected get offset(): number {
    return this.cursor[0];
  }

  protected set offset(offset: number) {
    this.cursor[0] = offset;
  }

  private startOf(bytes: number, align: number): number {
    if (!isCount(bytes)) throw badCount(this.label, 'bytes', bytes);
    if (!isAlignment(align)) throw badAlignment(this.label, align);
    return (this.offset + align - 1) & -align;
  }

  private place(start: number, bytes: number, zeroed: boolean): number {
    const end = start + bytes;
    if (!this.fits(end)) return NONE;
    this.offset = end;
    if (this.ledger) return this.ledger.place(start, bytes, zeroed);
    if (zeroed) {
      const from = Math.max(start, this.zeroedTo);
      this.zeroedTo = Math.min(end + this.aheadBytes, this.origin + this.capacity);
      if (this.aheadBytes < MAX_ZERO_AHEAD_BYTES) this.aheadBytes *= 2;
      if (from < this.dirtyTo) this.u8.fill(0, from, Math.min(this.zeroedTo, this.dirtyTo));
    }
    return start;
  }

  private fits(end: number): boolean {
    if (end <= this.origin + this.capacity) return true;
    this.refusals++;
    return false;
  }

  #unwind(depth: number): unknown[] | undefined {
    const failures = this.stack.unwind(depth);
    const offset = Math.max(this.stack.markedOffset, this.origin);
    this.ledger?.freeFrom(offset);
    this.moveTo(offset);
    return failures;
  }

  protected moveTo(offset: number): void {
    this.notePeak(this.used);
    this.dirtyTo = Math.max(this.dirtyTo, this.offset);
    this.offset = offset;
    this.zeroedTo = NONE;
    this.aheadBytes = MIN_ZERO_AHEAD_BYTES;
  }
}

function outOfMemory({ label, remaining, capacity }: Arena, bytes: number, owner?: string): OutOfMemoryError {
  const alternative = owner ? '' : ', or call tryAlloc() to skip the allocation';
  return new OutOfMemoryError(
    `${label} is full: ${owner ?? 'the call'} needs ${bytes} bytes, and ${remaining} of ${capacity} are left. Raise its capacity${alternative}.`,
  );
}
