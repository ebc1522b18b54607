import type { ComponentRef } from 'bitecs';
import { type Failures, MemoryCorruptionError, throwFailures } from '../core/errors.js';
import { ROW_KILLED } from '../core/pool/rows.js';
import type { EntitySlots } from './entity-slots.js';
import { Archetype } from './internals/archetype.js';
import { isPlain, unwrap } from './internals/component-kinds.js';
import type { Host } from './internals/host.js';
import { freeName } from './names.js';
import type { ParkedGuard } from './parked-guard.js';
import type { WorldPool, WorldState } from './world-state.js';

/** What a member needs from its entity pool. */
interface Owner {
  readonly name: string;
  readonly label: string;
  readonly capacity: number;
  readonly components: readonly ComponentRef[];
  readonly slots: EntitySlots;
  readonly guard: ParkedGuard | undefined;
  /** Called before the count falls. */
  readonly notePeak: () => void;
}

export const damaged = (label: string): MemoryCorruptionError =>
  new MemoryCorruptionError(`${label}: a stray write has damaged it. Use checked: true to find the write.`);

/** An entity pool's dealings with its world: it takes ids, removes the killed entities, and gives the ids back. */
export class PoolMember implements WorldPool {
  readonly label: string;
  readonly capacity: number;
  readonly key: string;
  readonly plainComponents: readonly ComponentRef[];
  readonly slots: EntitySlots;
  readonly archetype: Archetype;
  private readonly host: Host;
  private readonly guard: ParkedGuard | undefined;
  private readonly notePeak: () => void;

  /** Joins the world. */
  constructor(
    private readonly home: WorldState,
    { name, label, capacity, components, slots, guard, notePeak }: Owner,
  ) {
    this.label = label;
    this.capacity = capacity;
    this.key = freeName(name, (taken) => home.pools.some(({ key }) => key === taken));
    this.plainComponents = [...new Set(components.map(unwrap))].filter(isPlain);
    this.slots = slots;
    this.archetype = new Archetype(home.host, components);
    this.host = home.host;
    this.guard = guard;
    this.notePeak = notePeak;
    home.setPools([...home.pools, this]);
    home.host.ids.keepPromises();
  }

  get idsOwed(): number {
    return this.capacity - this.slots.reached;
  }

  owns(eid: number): boolean {
    return this.slots.slotOf(eid) >= 0;
  }

  accept(eid: number): void {
    this.slots.extend(eid);
    this.archetype.refresh();
    // An observer may have left the id's last entity in a query.
    this.host.queries.evict(eid);
  }

  retire(eid: number): void {
    this.slots.retire(eid);
  }

  reclaim(eid: number): void {
    if (this.slots.states[eid] !== ROW_KILLED) return;
    this.notePeak();
    this.slots.park(eid);
  }

  beforeRestore(): void {
    this.notePeak();
    this.archetype.clearMasks();
  }

  afterRestore(): void {
    this.archetype.restoreMasks(this.slots.states, this.slots.firstRow, this.slots.endRow);
    this.guard?.reseal();
  }

  /** Removes the killed entities from the world and from every query. Returns what observers threw. */
  removeKilled(): Failures {
    const { host } = this;
    const anyKilled = this.slots.queueSize > 0;
    let failures: Failures;
    if (anyKilled && this.killsAreSilent()) this.removeAtOnce();
    else if (anyKilled) failures = this.removeInTurn();
    host.endCascade();
    host.queries.commit();
    host.queries.prune();
    return failures;
  }

  /** At the pool's end. A rewind may free the pool and spare the world, which then gets the ids back. */
  leave(): void {
    const { home, host, slots } = this;
    const ids = home.lifetime.ending ? [] : [...slots.ids.subarray(0, slots.reached)];
    const existing = ids.filter((eid) => host.components.touch(eid));
    this.notePeak();
    home.setPools(home.pools.filter((pool) => pool !== this));
    slots.dispose();
    for (const eid of ids) host.ids.release(eid);
    let failures: Failures;
    if (!home.restoring) for (const eid of existing) failures = host.remove(failures, eid);
    throwFailures(failures);
  }

  private killsAreSilent(): boolean {
    const { queue, queueStart, queueEnd } = this.slots;
    const { components } = this.host;
    if (!(queueStart >= 0 && queueEnd <= this.capacity)) throw damaged(this.label);
    if (components.touchedCount > 0) {
      for (let place = queueStart; place < queueEnd; place++) if (components.setOf(queue[place])) return false;
    }
    return this.archetype.isUnheard;
  }

  /** Leaves the queries in the same order as `removeInTurn`, so that no game can tell which one ran. */
  private removeAtOnce(): void {
    const { slots } = this;
    this.notePeak();
    this.host.queries.commit();
    this.archetype.remove(slots.queue, slots.queueStart, slots.queueEnd);
    slots.parkQueue();
  }

  private removeInTurn(): Failures {
    const { slots, archetype, host } = this;
    let failures: Failures;
    // Observers may kill more. The bound covers any chain of kills, and stops one that spawns its own victims.
    for (let visited = 0; slots.queueSize > 0 && visited < this.capacity; visited++) {
      const eid = slots.dequeue();
      if (!host.ids.exists(eid)) this.reclaim(eid);
      else if (host.components.setOf(eid) || !archetype.isUnheard) failures = host.remove(failures, eid);
      else {
        archetype.dismiss(eid);
        this.reclaim(eid);
      }
    }
    return failures;
  }
}
