import type { Gauge } from '../gauge.js';

/** An allocator that a `FrameMemory` shows and tends. `endTick()` calls `sweep`, and in checked mode `check`. */
export interface Resident extends Gauge {
  sweep?(): void;
  check?(): void;
}

export const check = (resident: Resident): void => resident.check?.();

/** The allocators of one `FrameMemory`. */
export class Residents {
  /** Replaced and never edited, so that a sweep may add or remove residents. */
  list: readonly Resident[] = [];
  /** Those that no lifetime removes. They are shown out while idle, and come back when they are used. */
  readonly guests = new Set<Resident>();

  add(resident: Resident): void {
    this.list = [...this.list, resident];
  }

  remove(resident: Resident): void {
    this.list = this.list.filter((other) => other !== resident);
    this.guests.delete(resident);
  }

  /** Keeps the guests that a game has dropped from piling up. */
  dismissIdleGuests(): void {
    for (const guest of this.guests) if (guest.used === 0) this.remove(guest);
  }
}
