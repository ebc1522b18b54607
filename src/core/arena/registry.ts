import type { Gauge } from '../gauge.js';

/** An allocator that a `FrameMemory` lists. `endTick()` calls `sweep`, in checked mode `check`, and last `noteTickEnd`. */
export interface Registered extends Gauge {
  sweep?(): void;
  check?(): void;
  noteTickEnd?(): void;
}

export const check = (allocator: Registered): void => allocator.check?.();

/** The allocators of one `FrameMemory`. */
export class Registry {
  /** Replaced and never edited, so that a sweep may add or remove allocators. */
  list: readonly Registered[] = [];
  /** Those that no lifetime removes, such as a `History`. They are listed only on and off: see `removeIdleEvictables`. */
  readonly evictables = new Set<Registered>();

  add(allocator: Registered): void {
    this.list = [...this.list, allocator];
  }

  remove(allocator: Registered): void {
    this.list = this.list.filter((other) => other !== allocator);
    this.evictables.delete(allocator);
  }

  /** Keeps those that a game has dropped from piling up. One that is still in use lists itself again. */
  removeIdleEvictables(): void {
    for (const allocator of this.evictables) if (allocator.used === 0) this.remove(allocator);
  }
}
