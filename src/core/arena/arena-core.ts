import type { Failures } from '../errors.js';
import { isCount, NONE } from '../numbers.js';
import { BumpAllocator } from './bump-allocator.js';
import { ClaimedRanges } from './claimed-ranges.js';
import type { ArenaInternals, BuildEnd } from './internals.js';
import type { Registry } from './registry.js';
import { nextMoment, UnwindStack } from './unwind-stack.js';
import type { ViewCache } from './view-cache.js';

/** An arena's state, behind its public calls. `ArenaInternals` says what the members mean. */
export class ArenaCore extends BumpAllocator implements ArenaInternals {
  registry: Registry | undefined = undefined;
  isShortLived = false;
  wasm: WebAssembly.Memory | undefined = undefined;
  views!: ViewCache;
  stack = new UnwindStack();
  readonly claimed = new ClaimedRanges();
  resets = 0;
  handleTables = 0;
  buildEnd: BuildEnd | undefined = undefined;

  noteBuilt(): void {
    if (this.offset > 0) this.buildEnd ??= { offset: this.offset, moment: nextMoment() };
  }

  offsetOf(view: ArrayBufferView): number {
    const { buffer, byteOffset } = this.arena.u8;
    return view.buffer === buffer ? view.byteOffset - byteOffset : NONE;
  }

  isLast(offset: number, bytes: number): boolean {
    const start = this.positionOf(offset);
    return bytes > 0 && start + bytes === this.offset && start >= this.stack.markedOffset;
  }

  /** As the arena's `resizeUnzeroed`. */
  resize(offset: number, oldBytes: number, bytes: number, align: number): number {
    const { arena, checker } = this;
    const start = this.positionOf(offset);
    const padding = this.startOf(bytes, align) - this.offset;
    if (!isCount(start - this.origin) || !isCount(oldBytes) || start + oldBytes > this.offset) {
      throw new RangeError(`${arena.label} has no live allocation of ${oldBytes} bytes at ${offset}.`);
    }
    const aligned = start % align === 0;
    if (aligned && this.isLast(offset, oldBytes)) {
      if (!this.fits(start + bytes)) throw this.outOfMemory(bytes - oldBytes);
      checker?.ledger.resizeNewest(bytes);
      if (bytes > oldBytes) checker?.tracker?.record(arena.name, bytes - oldBytes);
      this.moveTo(start + bytes);
      return offset;
    }
    if (aligned && bytes <= oldBytes) return offset;
    const at = this.tryAllocUnzeroed(bytes, align);
    if (at < 0) throw this.outOfMemory(bytes);
    if (padding > 0 && !checker) arena.u8.fill(0, at - padding, at);
    arena.u8.copyWithin(at, offset, offset + Math.min(oldBytes, bytes));
    return at;
  }

  /** Frees what is newer than the mark at `depth`, or everything for 0. Returns what the destructors threw. */
  unwind(depth: number): Failures {
    const failures = this.stack.unwind(depth);
    const offset = Math.max(this.stack.markedOffset, this.origin);
    this.checker?.ledger.freeFrom(offset);
    this.claimed.freeFrom(offset);
    this.moveTo(offset);
    return failures;
  }
}
