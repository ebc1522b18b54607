import type { Allocator, AllocatorOperation } from '../allocators/allocator.js';
import type { CallSiteTracker } from '../checked/call-site-tracker.js';
import { Checker } from '../checked/checker.js';
import { attempt, requireCount, throwFailures, UnsupportedOperationError } from '../errors.js';
import { Gauge } from '../gauge.js';
import { DEFAULT_ALIGN } from '../numbers.js';
import { type ArrayType, type TypedArray, typeOf } from '../typed-arrays.js';
import { ArenaCore } from './arena-core.js';
import type { ArenaInternals } from './internals.js';
import { type ArenaOptions, resolveRegion } from './options.js';
import { plainRegion, type Region, simdRegion } from './region.js';
import { check, type Registry } from './registry.js';
import { ViewCache } from './view-cache.js';

/** @internal What a `FrameMemory` decides about one of its arenas. */
export interface ArenaRole {
  /** Where its pools are listed. An arena that `endTick()` resets can have none, and needs no SIMD. */
  registry?: Registry;
  /** How many equal parts take turns. */
  sides?: number;
}

/**
 * Bump allocation from memory that never moves. It is freed in bulk, by `reset()` or `rewind()`.
 * No call makes garbage once warm, and a call that is refused changes nothing but `refusals`.
 */
export class Arena extends Gauge implements Allocator {
  // On a level, the buffer and its views are new objects after each unload.
  readonly buffer!: ArrayBuffer;
  /** Where offset 0 lies in `buffer`. */
  readonly byteOffset!: number;
  readonly u8!: Uint8Array<ArrayBuffer>;
  readonly i8!: Int8Array<ArrayBuffer>;
  readonly u16!: Uint16Array<ArrayBuffer>;
  readonly i16!: Int16Array<ArrayBuffer>;
  readonly u32!: Uint32Array<ArrayBuffer>;
  readonly i32!: Int32Array<ArrayBuffer>;
  readonly f32!: Float32Array<ArrayBuffer>;
  readonly f64!: Float64Array<ArrayBuffer>;
  /** @internal */
  protected readonly core: ArenaCore = new ArenaCore(this, () => this.notePeak(this.used));
  /** @internal The core, as the rest of the library sees it. */
  readonly internals: ArenaInternals = this.core;
  private readonly cursor: Int32Array = this.core.cursor;

  /** Holds at most 1 GiB. Pages that are never touched cost no RAM. */
  constructor(options: ArenaOptions);
  /** @internal */
  constructor(options: ArenaOptions, role: ArenaRole);
  constructor(options: ArenaOptions, role?: ArenaRole) {
    const [region, bytes] = resolveRegion(options, role?.registry ? simdRegion : plainRegion);
    super('Arena', options.name ?? 'arena', bytes / (role?.sides ?? 1));
    const { core } = this;
    this.useRegion(region);
    core.registry = role?.registry;
    core.isShortLived = role !== undefined && !role.registry;
    if (options.buffer) core.dirtyTo = bytes;
    if (options.checked) core.checker = new Checker(this, bytes, options.tracker);
  }

  get used(): number {
    return this.core.offset - this.core.origin;
  }

  get remaining(): number {
    return this.capacity - this.used;
  }

  get checked(): boolean {
    return this.core.checker !== undefined;
  }

  get tracker(): CallSiteTracker | undefined {
    return this.core.checker?.tracker;
  }

  /** How often `array()` had to make a new view object. */
  get viewMisses(): number {
    return this.core.views.misses;
  }

  /** The byte offset of zeroed memory. Throws `OutOfMemoryError`. */
  alloc(bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.core.tryAlloc(bytes, align);
    if (at < 0) throw this.core.outOfMemory(bytes);
    return at;
  }

  /** The byte offset of zeroed memory, or `NONE`. */
  tryAlloc(bytes: number, align = DEFAULT_ALIGN): number {
    return this.core.tryAlloc(bytes, align);
  }

  /** Like `alloc`, but the memory holds whatever was there before. */
  allocUnzeroed(bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.core.tryAllocUnzeroed(bytes, align);
    if (at < 0) throw this.core.outOfMemory(bytes);
    return at;
  }

  tryAllocUnzeroed(bytes: number, align = DEFAULT_ALIGN): number {
    return this.core.tryAllocUnzeroed(bytes, align);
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
    return this.core.views.get(type, this.allocElements(length, type.BYTES_PER_ELEMENT, DEFAULT_ALIGN), length);
  }

  /**
   * Changes an allocation's size and returns its offset; the new part is zeroed. The last allocation grows in place,
   * unless a mark was set since. Others are copied, which invalidates `offset`. Throws `OutOfMemoryError`.
   */
  resize(offset: number, oldBytes: number, bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.core.resize(offset, oldBytes, bytes, align);
    if (bytes > oldBytes) this.u8.fill(0, at + oldBytes, at + bytes);
    return at;
  }

  /** Like `resize`, but the new part holds whatever was there before. */
  resizeUnzeroed(offset: number, oldBytes: number, bytes: number, align = DEFAULT_ALIGN): number {
    return this.core.resize(offset, oldBytes, bytes, align);
  }

  resizeArray<View extends TypedArray>(view: View, length: number): View {
    requireCount(this.label, 'length', length);
    const at = this.resize(this.core.offsetOf(view), view.byteLength, length * view.BYTES_PER_ELEMENT);
    return this.core.views.get(typeOf(view), at, length);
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
    this.core.requireAttached();
    return this.core.stack.findOrOpenMark(this.core.offset);
  }

  /** Frees everything after the mark. A mark that is outdated, or is not this arena's, is a `RangeError`. */
  rewind(mark: number): void {
    const depth = this.core.stack.depthOf(mark);
    if (!depth) throw new RangeError(`${this.label} has no mark ${mark}. A reset or an outer rewind ends a mark.`);
    throwFailures(this.core.unwind(depth));
    this.core.requireAttached();
  }

  /** Frees everything, in constant time plus the destructors. Errors are thrown once the reset is complete. */
  reset(): void {
    const { core } = this;
    const failures = core.unwind(0);
    core.resets++;
    core.buildEnd = undefined;
    core.registry?.removeIdleEvictables();
    if (core.checker) core.checker.ledger = core.checker.ledger.successor;
    throwFailures(attempt(failures, check, this));
  }

  /**
   * Runs `destructor` once, newest first, at the reset or at a rewind to an earlier mark. The memory is still readable.
   * One that a destructor adds waits for the next reset or rewind.
   */
  onReset(destructor: () => void): void {
    this.core.requireAttached();
    this.core.stack.push(destructor);
  }

  /** In checked mode, throws `MemoryCorruptionError` after a stray write. `reset()` and `endTick()` call it. */
  check(): void {
    this.core.requireAttached();
    this.core.checker?.check();
  }

  /** @internal */
  protected useRegion({ bytes, wasm }: Region): void {
    const { core } = this;
    const { buffer, byteOffset, length } = bytes;
    Object.assign(this, {
      buffer,
      byteOffset,
      u8: bytes,
      i8: new Int8Array(buffer, byteOffset, length),
      u16: new Uint16Array(buffer, byteOffset, length >>> 1),
      i16: new Int16Array(buffer, byteOffset, length >>> 1),
      u32: new Uint32Array(buffer, byteOffset, length >>> 2),
      i32: new Int32Array(buffer, byteOffset, length >>> 2),
      f32: new Float32Array(buffer, byteOffset, length >>> 2),
      f64: new Float64Array(buffer, byteOffset, length >>> 3),
    });
    core.wasm = wasm;
    core.views = new ViewCache(bytes, core.views?.misses);
    core.dirtyTo = 0;
  }

  /** The core's call, with a fast path that does not wait for the core to be loaded. */
  private allocElements(count: number, elementBytes: number, align: number): number {
    // Each call waits for the previous one's offset. Testing the alignment instead of computing it, and bounding the
    // count instead of checking for overflow, keeps that chain short.
    const { cursor } = this;
    const start = cursor[0];
    const end = (start + count * elementBytes) | 0;
    if ((count & 0xfffff) === count && !(start & (align - 1)) && start < end && end <= cursor[1]) {
      cursor[0] = end;
      return start;
    }
    return this.core.allocElements(count, elementBytes, align);
  }
}
