import type { Allocator, AllocatorOperation } from '../allocators/allocator.js';
import type { CallSiteTracker } from '../checked/call-site-tracker.js';
import { Checker } from '../checked/checker.js';
import { attempt, type Failures, requireCount, throwFailures, UnsupportedOperationError } from '../errors.js';
import { DEFAULT_ALIGN, isCount, NONE } from '../numbers.js';
import { type ArrayType, type TypedArray, typeOf } from '../typed-arrays.js';
import { BumpAllocator } from './bump-allocator.js';
import { ClaimedRanges } from './claimed-ranges.js';
import { type ArenaOptions, resolveRegion } from './options.js';
import type { Region } from './region.js';
import { check, type Residents } from './residents.js';
import { nextMoment, UnwindStack } from './unwind-stack.js';
import { ViewCache } from './view-cache.js';

/** What a `FrameMemory` decides about one of its arenas. */
export interface ArenaRole {
  /** Where its pools are listed. An arena that `endTick()` resets can have none. */
  residents?: Residents;
  createRegion?: (bytes: number) => Region;
  /** How many equal parts take turns. */
  sides?: number;
}

/** What an arena held when its level was built. Whatever is newer was made while playing. */
export interface Built {
  readonly offset: number;
  readonly moment: number;
}

/**
 * Bump allocation from memory that never moves. It is freed in bulk, by `reset()` or `rewind()`.
 * No call makes garbage once warm, and a call that is refused changes nothing but `refusals`.
 */
export class Arena extends BumpAllocator implements Allocator {
  /** @internal Undefined outside a `FrameMemory`. */
  readonly role: ArenaRole | undefined;
  /** @internal */
  stack = new UnwindStack();
  /** @internal */
  readonly claimed = new ClaimedRanges();
  /** @internal */
  resets = 0;
  /** @internal How many handle tables it has ever held, which makes each one's handles differ from the last's. */
  handleTables = 0;
  /** @internal Undefined until `noteBuilt()` finds something in it. */
  built: Built | undefined = undefined;
  protected views: ViewCache;

  /** Holds at most 1 GiB. Pages that are never touched cost no RAM. */
  constructor(options: ArenaOptions);
  /** @internal */
  constructor(options: ArenaOptions, role: ArenaRole);
  constructor(options: ArenaOptions, role?: ArenaRole) {
    const [region, bytes] = resolveRegion(options, role?.createRegion);
    super('Arena', options.name ?? 'arena', bytes / (role?.sides ?? 1));
    this.useRegion(region);
    this.role = role;
    this.views = new ViewCache(this.u8);
    if (options.buffer) this.dirtyTo = bytes;
    if (options.checked) this.checker = new Checker(this, bytes, options.tracker);
  }

  get checked(): boolean {
    return this.checker !== undefined;
  }

  get tracker(): CallSiteTracker | undefined {
    return this.checker?.tracker;
  }

  /** @internal Whether `endTick()` resets it. */
  get isShortLived(): boolean {
    return this.role !== undefined && !this.role.residents;
  }

  /** How often `array()` had to make a new view object. */
  get viewMisses(): number {
    return this.views.misses;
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
    const start = this.positionOf(offset);
    const newStart = this.startOf(bytes, align);
    if (!isCount(start - this.origin) || !isCount(oldBytes) || start + oldBytes > this.offset) {
      throw new RangeError(`${this.label} has no live allocation of ${oldBytes} bytes at ${offset}.`);
    }
    const aligned = start % align === 0;
    if (aligned && this.isLast(offset, oldBytes)) {
      if (!this.fits(start + bytes)) throw this.outOfMemory(bytes - oldBytes);
      this.checker?.ledger.resizeNewest(bytes);
      if (bytes > oldBytes) this.tracker?.record(this.name, bytes - oldBytes);
      this.moveTo(start + bytes);
      return offset;
    }
    if (aligned && bytes <= oldBytes) return offset;
    const padding = newStart - this.offset;
    const at = this.allocUnzeroed(bytes, align);
    if (padding > 0 && !this.checker) this.u8.fill(0, at - padding, at);
    this.u8.copyWithin(at, offset, offset + Math.min(oldBytes, bytes));
    return at;
  }

  resizeArray<View extends TypedArray>(view: View, length: number): View {
    requireCount(this.label, 'length', length);
    const at = this.resize(this.offsetOf(view), view.byteLength, length * view.BYTES_PER_ELEMENT);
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
    return this.stack.findOrOpenMark(this.offset);
  }

  /** Frees everything after the mark. A mark that is outdated, or is not this arena's, is a `RangeError`. */
  rewind(mark: number): void {
    const depth = this.stack.depthOf(mark);
    if (!depth) throw new RangeError(`${this.label} has no mark ${mark}. A reset or an outer rewind ends a mark.`);
    throwFailures(this.unwind(depth));
    this.requireAttached();
  }

  /** Frees everything, in constant time plus the destructors. Errors are thrown once the reset is complete. */
  reset(): void {
    const failures = this.unwind(0);
    this.resets++;
    this.built = undefined;
    this.role?.residents?.dismissIdleGuests();
    if (this.checker) this.checker.ledger = this.checker.ledger.successor;
    throwFailures(attempt(failures, check, this));
  }

  /**
   * Runs `destructor` once, newest first, at the reset or at a rewind to an earlier mark. The memory is still readable.
   * One that a destructor adds waits for the next reset or rewind.
   */
  onReset(destructor: () => void): void {
    this.stack.push(destructor);
  }

  /** In checked mode, throws `MemoryCorruptionError` after a stray write. `reset()` and `endTick()` call it. */
  check(): void {
    this.requireAttached();
    this.checker?.check();
  }

  /** @internal A level counts as built once a tick ends, or a snapshot first looks at it. */
  noteBuilt(): void {
    if (this.offset > 0) this.built ??= { offset: this.offset, moment: nextMoment() };
  }

  /** @internal A view of the whole arena, for a list, which then needs no new view to grow. */
  wholeView(type: ArrayType): TypedArray {
    return this.views.whole(type);
  }

  /** @internal Where a view starts, or `NONE` if it is over another buffer. */
  offsetOf(view: ArrayBufferView): number {
    return view.buffer === this.buffer ? view.byteOffset - this.byteOffset : NONE;
  }

  /** @internal Whether an allocation can be resized in place. An empty one may share its offset, so it cannot. */
  isLast(offset: number, bytes: number): boolean {
    const start = this.positionOf(offset);
    return bytes > 0 && start + bytes === this.offset && start >= this.stack.markedOffset;
  }

  private unwind(depth: number): Failures {
    const failures = this.stack.unwind(depth);
    const offset = Math.max(this.stack.markedOffset, this.origin);
    this.checker?.ledger.freeFrom(offset);
    this.claimed.freeFrom(offset);
    this.moveTo(offset);
    return failures;
  }
}
