import type { Arena } from '../core/arena/arena.js';
import { findDamage, POISON, POISON_F64, poison } from '../core/checked/poison.js';
import { MemoryCorruptionError } from '../core/errors.js';
import type { StoreRecord } from './world.js';

/** Checked mode for an `EntityPool`: a parked entity's stores hold poison, so a write through a stale id shows. */
export class ParkedGuard {
  private damage: string | undefined = undefined;
  /** By slot, 1 while its entity's stores should hold poison. */
  private readonly sealed: Uint8Array;

  constructor(
    private readonly owner: string,
    private readonly arena: Arena,
    private readonly stores: readonly StoreRecord[],
    private readonly ids: Int32Array,
  ) {
    this.sealed = new Uint8Array(ids.length);
  }

  /** Poisons a parked entity's stores, or inspects them if they are poisoned already. */
  tend(slot: number): void {
    const { arena, stores } = this;
    const eid = this.ids[slot];
    for (let store = 0; store < stores.length; store++) {
      const { label, columns } = stores[store];
      for (let column = 0; column < columns.length; column++) {
        const { name, offset, elementBytes } = columns[column];
        const from = offset + eid * elementBytes;
        const to = from + elementBytes;
        if (this.sealed[slot] && findDamage(arena, from, to) < 0) continue;
        poison(arena, from, to, elementBytes === 8 ? POISON_F64 : POISON);
        if (this.sealed[slot]) this.damage ??= `"${name}" of ${label} was written for entity ${eid}`;
      }
    }
    this.sealed[slot] = 1;
  }

  /** Inspects an entity that is about to spawn. */
  open(slot: number): void {
    if (this.sealed[slot]) this.tend(slot);
    this.sealed[slot] = 0;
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
}
