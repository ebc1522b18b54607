import type { Checker } from '../checked/checker.js';
import type { ClaimedRanges } from './claimed-ranges.js';
import type { Registry } from './registry.js';
import type { UnwindStack } from './unwind-stack.js';
import type { ViewCache } from './view-cache.js';

/** What an arena held when its level was built. Whatever is newer was made while playing. */
export interface BuildEnd {
  readonly offset: number;
  readonly moment: number;
}

/**
 * All that pools, lists, snapshots and adapters may know of an arena, beyond its public calls: `arena.internals`.
 * A *position* is an offset as it would be without checked mode's guards. Outside checked mode the two are equal.
 */
export interface ArenaInternals {
  /** Where its pools are listed. Undefined outside a `FrameMemory`, and for a short-lived arena. */
  readonly registry: Registry | undefined;
  /** Whether `endTick()` resets it. */
  readonly isShortLived: boolean;
  /** The owner of the arena's buffer, if SIMD code can reach it. */
  readonly wasm: WebAssembly.Memory | undefined;
  readonly checker: Checker | undefined;
  readonly stack: UnwindStack;
  readonly claimed: ClaimedRanges;
  readonly views: ViewCache;
  /** The position at which the free memory starts. */
  readonly offset: number;
  /** Tells one level in the arena from the next. */
  readonly resets: number;
  /** Goes up with each handle table, which makes that table's handles differ from the last's. */
  handleTables: number;
  /** Undefined until `noteBuilt()` finds something in the arena. */
  readonly buildEnd: BuildEnd | undefined;

  /** A level counts as built once a tick ends, or a snapshot first looks at it. */
  noteBuilt(): void;
  /** Throws `LifetimeError` if the arena has no memory any more. */
  requireAttached(): void;
  /** Throws `OutOfMemoryError` in the name of `owner` unless `bytes` more fit. */
  requireRoom(owner: string, bytes: number, align: number): void;
  /** Makes a position the start of the free memory, and tells nobody. */
  moveTo(position: number): void;
  positionOf(offset: number): number;
  /** Where a view starts, or `NONE` if it is over another buffer. */
  offsetOf(view: ArrayBufferView): number;
  /** Whether an allocation can be resized in place. An empty one may share its offset, so it cannot. */
  isLast(offset: number, bytes: number): boolean;
}
