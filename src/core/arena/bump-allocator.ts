import type { Checker } from '../checked/checker.js';
import { badAlignment, badCount, LifetimeError, OutOfMemoryError } from '../errors.js';
import { Gauge } from '../gauge.js';
import { DEFAULT_ALIGN, isAlignment, isCount, NONE } from '../numbers.js';
import type { Region } from './region.js';

// Zeroing starts small after each reset or rewind and doubles, so that a short scope does not pay for a long fill.
const MIN_ZERO_AHEAD_BYTES = 256;
const MAX_ZERO_AHEAD_BYTES = 16384;

/** The part of an arena that hands out memory, by moving one offset through it. */
export abstract class BumpAllocator extends Gauge {
  // On `memory.level`, the buffer and its views are new objects after each unload.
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
  /** @internal The owner of `buffer`, if SIMD code can reach it. */
  readonly wasm: WebAssembly.Memory | undefined;
  /** @internal */
  checker: Checker | undefined = undefined;

  /** Where the free memory starts after a reset. */
  protected origin = 0;
  /** Memory from here on was never used, so it is still zero. */
  protected dirtyTo = 0;
  /** Holds `offset`. Chromium bumps an element about a quarter faster than a field, which it must tag and untag. */
  private readonly cursor = new Int32Array(1);
  /** Memory from `offset` to here is zero. `NONE` sends every call down the slow path, where the checks are. */
  private zeroedTo = NONE;
  private aheadBytes = MIN_ZERO_AHEAD_BYTES;

  get used(): number {
    return this.offset - this.origin;
  }

  get remaining(): number {
    return this.capacity - this.used;
  }

  /** @internal Where the free memory starts, as it would be without checked mode's guards. */
  get offset(): number {
    return this.cursor[0];
  }

  /** The byte offset of zeroed memory. Throws `OutOfMemoryError`. */
  alloc(bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.tryAlloc(bytes, align);
    if (at < 0) throw this.outOfMemory(bytes);
    return at;
  }

  /** The byte offset of zeroed memory, or `NONE`. */
  tryAlloc(bytes: number, align = DEFAULT_ALIGN): number {
    const start = this.startOf(bytes, align);
    const end = start + bytes;
    if (end > this.zeroedTo) return this.place(start, bytes, true);
    this.cursor[0] = end;
    return start;
  }

  /** Like `alloc`, but the memory holds whatever was there before. */
  allocUnzeroed(bytes: number, align = DEFAULT_ALIGN): number {
    const at = this.tryAllocUnzeroed(bytes, align);
    if (at < 0) throw this.outOfMemory(bytes);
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

  /** @internal Throws `OutOfMemoryError` in the name of `owner` unless `bytes` more fit. */
  requireRoom(owner: string, bytes: number, align: number): void {
    if (!this.fits(this.startOf(bytes, align) + bytes)) throw this.outOfMemory(bytes, owner);
  }

  /** @internal */
  requireAttached(): void {
    if (this.u8.length >= this.capacity) return;
    throw new LifetimeError(`${this.label}: its buffer was detached, by a transfer or a grow(). Make a new arena.`);
  }

  /** @internal Where an allocation would be without checked mode's guards. */
  positionOf(offset: number): number {
    return this.checker ? (offset - this.checker.ledger.base) / 2 : offset;
  }

  /** @internal Frees or takes the memory between the old offset and the new one. */
  moveTo(offset: number): void {
    this.notePeak(this.used);
    this.dirtyTo = Math.max(this.dirtyTo, this.offset);
    this.cursor[0] = offset;
    this.zeroedTo = NONE;
    this.aheadBytes = MIN_ZERO_AHEAD_BYTES;
  }

  protected useRegion(region: Region): void {
    const { bytes, wasm } = region;
    const { buffer, byteOffset, length } = bytes;
    Object.assign(this, {
      buffer,
      byteOffset,
      wasm,
      u8: bytes,
      i8: new Int8Array(buffer, byteOffset, length),
      u16: new Uint16Array(buffer, byteOffset, length >>> 1),
      i16: new Int16Array(buffer, byteOffset, length >>> 1),
      u32: new Uint32Array(buffer, byteOffset, length >>> 2),
      i32: new Int32Array(buffer, byteOffset, length >>> 2),
      f32: new Float32Array(buffer, byteOffset, length >>> 2),
      f64: new Float64Array(buffer, byteOffset, length >>> 3),
    });
    this.dirtyTo = 0;
  }

  /** The byte offset of `count` zeroed elements. */
  protected allocElements(count: number, elementBytes: number, align: number): number {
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
    if (elementBytes === 8) this.checker?.ledger.markNewestAsFloat64();
    return at;
  }

  protected startOf(bytes: number, align: number): number {
    if (!isCount(bytes)) throw badCount(this.label, 'bytes', bytes);
    if (!isAlignment(align)) throw badAlignment(this.label, align);
    return (this.offset + align - 1) & -align;
  }

  protected fits(end: number): boolean {
    this.requireAttached();
    if (end <= this.origin + this.capacity) return true;
    this.refusals++;
    return false;
  }

  protected outOfMemory(bytes: number, owner?: string): OutOfMemoryError {
    const alternative = owner ? '' : ', or call tryAlloc() to skip the allocation';
    return new OutOfMemoryError(
      `${this.label} is full: ${owner ?? 'the call'} needs ${bytes} bytes, and ${this.remaining} of ${this.capacity} are left. Raise its capacity${alternative}.`,
    );
  }

  private place(start: number, bytes: number, zeroed: boolean): number {
    const end = start + bytes;
    if (!this.fits(end)) return NONE;
    // The padding is zeroed too, so that equal programs leave equal bytes.
    const from = Math.max(this.offset, this.zeroedTo);
    this.cursor[0] = end;
    if (this.checker) {
      const at = this.checker.place(start, bytes);
      if (zeroed) this.u8.fill(0, at, at + bytes);
      return at;
    }
    if (zeroed) {
      this.zeroedTo = Math.min(end + this.aheadBytes, this.origin + this.capacity);
      if (this.aheadBytes < MAX_ZERO_AHEAD_BYTES) this.aheadBytes *= 2;
      if (from < this.dirtyTo) this.u8.fill(0, from, Math.min(this.zeroedTo, this.dirtyTo));
    }
    return start;
  }
}
