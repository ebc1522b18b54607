import type { ComponentRef, World } from 'bitecs';
import type { Arena } from '../core/arena/arena.js';
import { diedWithArena, type Failures, OutOfMemoryError, requireCount, throwFailures } from '../core/errors.js';
import { Gauge } from '../core/gauge.js';
import { NONE } from '../core/numbers.js';
import { type Handle, NO_HANDLE, type Row } from '../core/pool/handle.js';
import { HandleTable } from '../core/pool/handle-table.js';
import { RowStorage } from '../core/pool/row-storage.js';
import { Archetype, type Internals, unwrap } from './internals.js';
import { ParkedGuard } from './parked-guard.js';
import { SlotQueue } from './slot-queue.js';
import { stateOf, type WorldState } from './world.js';

export interface EntityPoolOptions {
  name?: string;
  /** How many of the world's `maxEntities` the pool takes. */
  capacity: number;
  /** What each spawn starts with: anything that `addComponent` accepts. */
  components: readonly ComponentRef[];
}

/** An entity id: any number but a `Handle`. */
export type Entity = Row;

const PARKED = 0;
const ALIVE = 1;
const KILLED = 2;
/** Three lists of 4 bytes a slot, and two of 1. */
const BYTES_PER_SLOT = 14;

/**
 * bitECS entities that are made once and reused. A killed entity stays in its queries until `sweep()`, so killing in a
 * loop is safe. No call makes garbage, unless it meets an observer, a relation or a component added since the spawn.
 * The pool dies with its arena's memory; its calls then throw `LifetimeError`.
 */
export class EntityPool extends Gauge {
  readonly arena: Arena;
  /** @internal */
  readonly components: readonly ComponentRef[];
  private readonly home: WorldState;
  private readonly internals: Internals;
  private readonly archetype: Archetype;
  private readonly storage: RowStorage;
  /** By slot, its entity's id. */
  private readonly ids: Int32Array;
  private readonly states: Uint8Array;
  /** 1 for each slot in `killed`. `removeEntity` can free a slot there, which must not then be queued twice. */
  private readonly queued: Uint8Array;
  /** Oldest first, so that an id kept by mistake stays dead for as long as possible. */
  private readonly parked: SlotQueue;
  private readonly killed: SlotQueue;
  private readonly guard: ParkedGuard | undefined;
  private taken = 0;
  private living = 0;
  /** `capacity`, or `NONE` once dead, so that one compare covers both. */
  private limit: number;
  private handles: HandleTable | undefined = undefined;

  /** Takes `capacity` ids from the world, and 14 bytes for each from its arena. Throws `OutOfMemoryError`. */
  constructor(world: World, { name = 'entities', capacity, components }: EntityPoolOptions) {
    super('EntityPool', name, capacity);
    const home = stateOf(world, this.label);
    const { arena, internals } = home;
    requireCount(this.label, 'capacity', capacity);
    if (!Array.isArray(components) || !components.every((component) => Object(component) === component)) {
      throw new TypeError(`${this.label}: components must be an array of bitECS components.`);
    }
    const stores = [...new Set(components.flatMap((component) => home.storeOf(unwrap(component)) ?? []))];
    home.requireIds(internals.idsTaken + capacity, this.label);
    arena.requireHome(this.label, capacity * BYTES_PER_SLOT, 4);

    const start = (elementBytes: number): number =>
      arena.byteOffset + arena.allocElements(capacity, elementBytes, elementBytes);
    this.ids = new Int32Array(arena.buffer, start(4), capacity);
    this.parked = new SlotQueue(new Int32Array(arena.buffer, start(4), capacity));
    this.killed = new SlotQueue(new Int32Array(arena.buffer, start(4), capacity));
    this.states = new Uint8Array(arena.buffer, start(1), capacity);
    this.queued = new Uint8Array(arena.buffer, start(1), capacity);
    this.arena = arena;
    this.home = home;
    this.internals = internals;
    this.limit = capacity;
    this.components = [...components];
    this.storage = new RowStorage();
    for (const { view } of stores.flatMap((store) => store.columns)) this.storage.addColumn(view);
    for (let slot = 0; slot < capacity; slot++) {
      this.ids[slot] = internals.reserveId(this);
      home.slots[this.ids[slot]] = slot;
      this.parked.push(slot);
    }
    this.archetype = new Archetype(internals, this.components);
    this.guard = arena.checked ? new ParkedGuard(this.label, arena, stores, this.ids) : undefined;
    if (this.guard) this.inspectParked(this.guard, undefined);
    arena.adopt(this, () => this.dispose());
  }

  /** Entities in the world, including those killed since the last sweep. */
  get count(): number {
    return this.taken;
  }

  get liveCount(): number {
    return this.living;
  }

  get used(): number {
    return this.taken;
  }

  /** True once the pool's memory has been freed. */
  get disposed(): boolean {
    return this.limit < 0;
  }

  /**
   * An entity with the pool's components and no others, whose stores read 0. Throws `OutOfMemoryError` when the pool
   * is full. If an observer throws, the others still run, the entity is killed, and the error is thrown.
   */
  spawn(): number {
    const eid = this.trySpawn();
    if (eid < 0) throw this.full();
    return eid;
  }

  /** Like `spawn`, but `NONE` when the pool is full. */
  trySpawn(): number {
    if (this.taken >= this.limit) return this.refuse();
    const slot = this.parked.shift();
    const eid = this.ids[slot];
    this.states[slot] = ALIVE;
    this.taken++;
    this.living++;
    this.guard?.open(slot);
    this.storage.zeroRow(eid);
    if (!this.archetype.tryAdd(eid)) this.spawnThroughBitecs(eid);
    return eid;
  }

  /** Marks an entity for the next sweep. Killing a dead one is harmless; one from elsewhere is a `RangeError`. */
  kill(eid: Entity): void {
    const slot = this.slotOf(eid);
    if (slot < 0) throw this.notMine(eid);
    if (this.states[slot] !== ALIVE) return;
    this.states[slot] = KILLED;
    this.living--;
    if (this.queued[slot] !== 0) return;
    this.queued[slot] = 1;
    this.killed.push(slot);
  }

  /** False for a killed or parked entity, and for one that is not this pool's. */
  isAlive(eid: Entity): boolean {
    const slot = this.slotOf(eid);
    if (slot >= 0) return this.states[slot] === ALIVE;
    this.requireLive();
    return false;
  }

  /** A reference that no later spawn takes over, or `NO_HANDLE` for a dead entity. The first call makes the table. */
  handle(eid: Entity): Handle {
    const slot = this.slotOf(eid);
    if (slot < 0) throw this.notMine(eid);
    if (this.states[slot] !== ALIVE) return NO_HANDLE;
    this.handles ??= new HandleTable(this.capacity);
    return this.handles.handleOf(slot);
  }

  /** A handle's entity, or `NONE` once it was killed or removed. */
  entityOf(handle: Handle): number {
    this.requireLive();
    const slot = this.handles ? this.handles.rowOf(handle) : NONE;
    return slot >= 0 && this.states[slot] === ALIVE ? this.ids[slot] : NONE;
  }

  /**
   * Removes the killed entities from the world, which reorders query results, so call it outside loops over them.
   * `endTick()` calls it. Errors from observers and checked mode are thrown once it is complete.
   */
  sweep(): void {
    this.requireLive();
    const { killed, states, queued, ids, archetype, internals } = this;
    let failures: Failures;
    // Observers may kill more. The bound covers any chain of kills, and stops one that spawns its own victims.
    for (let visited = 0; killed.size > 0 && visited < this.limit; visited++) {
      const slot = killed.shift();
      queued[slot] = 0;
      if (states[slot] !== KILLED) continue;
      const eid = ids[slot];
      if (archetype.tryRemove(eid) || !internals.exists(eid)) this.park(slot);
      else failures = internals.removeThroughBitecs(failures, eid);
    }
    internals.settle();
    throwFailures(this.guard ? this.inspectParked(this.guard, failures) : failures);
  }

  /** Kills every entity and sweeps. */
  clear(): void {
    for (let slot = 0; slot < this.limit; slot++) this.kill(this.ids[slot]);
    this.sweep();
  }

  /** @internal */
  retire(eid: number): void {
    const slot = this.slotOf(eid);
    if (slot < 0 || this.states[slot] !== ALIVE) return;
    this.states[slot] = KILLED;
    this.living--;
  }

  /** @internal */
  reclaim(eid: number): void {
    const slot = this.slotOf(eid);
    if (slot >= 0 && this.states[slot] === KILLED) this.park(slot);
  }

  private slotOf(eid: number): number {
    const slot = this.home.slots[eid];
    return slot < this.limit && this.ids[slot] === eid ? slot : NONE;
  }

  private park(slot: number): void {
    this.notePeak(this.taken--);
    this.handles?.release(slot);
    this.states[slot] = PARKED;
    this.parked.push(slot);
  }

  private inspectParked(guard: ParkedGuard, failures: Failures): Failures {
    for (let slot = 0; slot < this.limit; slot++) if (this.states[slot] === PARKED) guard.tend(slot);
    const error = guard.takeError();
    return error ? [...(failures ?? []), error] : failures;
  }

  private spawnThroughBitecs(eid: number): void {
    const failures = this.internals.addThroughBitecs(eid, this.components);
    // The caller never learns the id, so nobody else would kill it.
    if (failures && !this.disposed) this.kill(eid);
    throwFailures(failures);
    this.requireLive();
  }

  private dispose(): void {
    const { internals } = this;
    this.notePeak(this.taken);
    this.limit = NONE;
    this.taken = this.living = 0;
    this.handles = undefined;
    // A rewind may free the pool and spare the world, which then gets its ids back.
    const ids = this.home.dying ? [] : [...this.ids];
    let failures: Failures;
    for (const eid of ids) internals.releaseId(eid);
    for (const eid of ids.filter((id) => internals.exists(id))) failures = internals.removeThroughBitecs(failures, eid);
    throwFailures(failures);
  }

  private requireLive(): void {
    if (this.limit < 0) throw diedWithArena(this.label, this.arena.label);
  }

  private refuse(): number {
    this.requireLive();
    this.refusals++;
    return NONE;
  }

  private full(): OutOfMemoryError {
    const unswept = this.taken > this.living ? ` ${this.taken - this.living} killed entities await a sweep.` : '';
    return new OutOfMemoryError(
      `${this.label} is full (${this.capacity} entities).${unswept} ` +
        'Raise its capacity, or call trySpawn() to skip the spawn.',
    );
  }

  private notMine(eid: number): RangeError {
    this.requireLive();
    return new RangeError(`${this.label} has no entity ${eid}. Use the pool that spawned it, or bitECS's own calls.`);
  }
}
