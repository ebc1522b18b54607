import type { Arena } from '../core/arena/arena.js';
import { findDamage, POISON, POISON_F64, poison } from '../core/checked/poison.js';
import { MemoryCorruptionError } from '../core/errors.js';
import { ROW_ABSENT } from '../core/pool/rows.js';
import type { EntitySlots } from './entity-slots.js';
import type { StoreRecord } from './store-record.js';

/** Checked mode for an `EntityPool`: a parked entity's stores hold poison, so a write through a stale id shows. */
export class ParkedGuard {
  private damage: string | undefined = undefined;
  /** By slot, true while its entity's stores should hold poison. */
  private readonly sealed: boolean[] = [];

  constructor(
    private readonly owner: string,
    private readonly arena: Arena,
    private readonly stores: readonly StoreRecord[],
    private readonly slots: EntitySlots,
  ) {}

  /** Poisons each parked entity's stores, or inspects them if they are poisoned already. */
  tendAll(): void {
    const { slots } = this;
    for (let slot = 0; slot < slots.reached; slot++) if (slots.states[slots.ids[slot]] === ROW_ABSENT) this.tend(slot);
  }

  /** Inspects an entity that is about to spawn. */
  open(eid: number): void {
    const slot = this.slots.slotOf(eid);
    if (this.sealed[slot]) this.tend(slot);
    this.sealed[slot] = false;
  }

  /** Starts again, after a restore has rewritten the stores. */
  reseal(): void {
    this.sealed.fill(false);
    this.tendAll();
  }

  /** The first stray write since the previous call. */
  takeError(): MemoryCorruptionError | undefined {
    const { damage } = this;
    this.damage = undefined;
    if (!damage) return undefined;
    return new MemoryCorruptionError(
      `${this.owner}: ${damage} while it was parked. Keep a handle, not an id, across sweeps.`,
    );
  }

  private tend(slot: number): void {
    const { arena, stores } = this;
    const eid = this.slots.ids[slot];
    for (let store = 0; store < stores.length; store++) {
      const { lifetime, names, views } = stores[store];
      for (let column = 0; column < views.length; column++) {
        const { byteOffset, BYTES_PER_ELEMENT } = views[column];
        const from = byteOffset - arena.byteOffset + eid * BYTES_PER_ELEMENT;
        const to = from + BYTES_PER_ELEMENT;
        if (this.sealed[slot] && findDamage(arena, from, to) < 0) continue;
        poison(arena, from, to, BYTES_PER_ELEMENT === 8 ? POISON_F64 : POISON);
        if (this.sealed[slot]) this.damage ??= `"${names[column]}" of ${lifetime.label} was written for entity ${eid}`;
      }
    }
    this.sealed[slot] = true;
  }
}
