import type { ComponentRef, World } from 'bitecs';
import type { Arena } from '../core/arena/arena.js';
import { register } from '../core/arena/claim.js';
import type { Lifetime } from '../core/arena/lifetime.js';
import { OutOfMemoryError, requireCount, throwFailures } from '../core/errors.js';
import { Gauge } from '../core/gauge.js';
import { NONE } from '../core/numbers.js';
import { requireKnownOptions } from '../core/options.js';
import { type Handle, NO_HANDLE, type Row } from '../core/pool/handle.js';
import { requireRowList } from '../core/pool/require-rows.js';
import { summarizeRows } from '../core/pool/row-objects.js';
import { RowStorage } from '../core/pool/row-storage.js';
import { ROW_ALIVE } from '../core/pool/rows.js';
import type { TypedArray } from '../core/typed-arrays.js';
import { EntitySlots } from './entity-slots.js';
import { EntityView, requireViewColumns, type SchemaOf } from './entity-view.js';
import type { Archetype } from './internals/archetype.js';
import { unwrap } from './internals/component-kinds.js';
import type { Host } from './internals/host.js';
import type { Names } from './names.js';
import { ParkedGuard } from './parked-guard.js';
import { damaged, PoolMember } from './pool-member.js';
import type { StoreRecord } from './store-record.js';
import { stateOf } from './world.js';

export interface EntityPoolOptions {
  name?: string;
  /** How many of the world's `maxEntities` the pool takes. */
  capacity: number;
  /** What each spawn starts with: anything that `addComponent` accepts. */
  components: readonly ComponentRef[];
}

/** An entity id: any number but a `Handle`. */
export type Entity = Row;

/**
 * bitECS entities that are made once and reused. A killed entity stays in its queries until `sweep()`, so killing in a
 * loop is safe. Once warm, no call makes garbage unless it meets an observer, a relation or a component added since the
 * spawn. The pool dies with its arena's memory; its calls then throw `LifetimeError`.
 */
export class EntityPool extends Gauge {
  readonly arena: Arena;
  readonly lifetime: Lifetime;
  private readonly slots: EntitySlots;
  private readonly member: PoolMember;
  private readonly archetype: Archetype;
  private readonly components: readonly ComponentRef[];
  private readonly host: Host;
  private readonly storeNames: Names;
  private readonly stores: readonly StoreRecord[];
  /** The columns that a spawn zeroes. */
  private readonly storage = new RowStorage();
  private readonly views: EntityView[] = [];
  private readonly guard: ParkedGuard | undefined;

  /**
   * Reserves `capacity` of the world's ids. Takes a little over 8 bytes for each from the arena, and 1 byte for each of the
   * world's `maxEntities`. Throws `OutOfMemoryError`.
   */
  constructor(world: World, options: EntityPoolOptions) {
    super('EntityPool', options?.name ?? 'entities', options?.capacity);
    const { label, capacity } = this;
    const home = stateOf(world, label);
    const { arena, host } = home;
    requireKnownOptions(label, options, ['capacity', 'components', 'name']);
    requireCount(label, 'capacity', capacity);
    const { components } = options;
    if (!Array.isArray(components) || !components.every((component) => Object(component) === component)) {
      throw new TypeError(`${label}: components must be an array of bitECS components.`);
    }
    this.components = [...new Set(components)];
    this.stores = [...new Set(components.flatMap((component) => home.storeOf(unwrap(component)) ?? []))];
    home.requireIds(host.ids.taken + capacity, label);

    this.slots = new EntitySlots(arena, label, capacity, host.ids);
    this.arena = arena;
    this.lifetime = this.slots.lifetime;
    this.lifetime.partOf = home.lifetime;
    this.host = host;
    this.storeNames = home.names;
    if (!home.replica) for (const view of this.stores.flatMap(({ views }) => views)) this.storage.addColumn(view);
    this.guard = arena.checked && !home.replica ? new ParkedGuard(label, arena, this.stores, this.slots) : undefined;
    this.member = new PoolMember(home, {
      name: this.name,
      label,
      capacity,
      components: this.components,
      slots: this.slots,
      guard: this.guard,
      notePeak: () => this.notePeak(this.used),
    });
    this.archetype = this.member.archetype;
    this.lifetime.onEnd(() => {
      this.storage.dispose();
      this.member.leave();
    });
    register(arena, this, this.lifetime);
  }

  /** Entities in the world, including those killed since the last sweep. */
  get count(): number {
    return this.slots.count;
  }

  get liveCount(): number {
    return this.slots.liveCount;
  }

  get used(): number {
    // A detached buffer reads undefined.
    return this.slots.count ?? 0;
  }

  /** True once the pool's memory has been freed. */
  get disposed(): boolean {
    return this.lifetime.ended;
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
    const { slots } = this;
    if (!(slots.count < slots.reached) && !this.grow()) return NONE;
    const eid = slots.take();
    if (eid < 0) throw damaged(this.label);
    this.guard?.open(eid);
    this.storage.zeroRow(eid);
    if (!this.archetype.tryAdd(eid)) this.spawnThroughBitecs(eid);
    return eid;
  }

  /** Marks an entity for the next sweep. Killing a dead one is harmless; one from elsewhere is a `RangeError`. */
  kill(eid: Entity): void {
    if (this.slots.isAlive(eid)) this.slots.kill(eid);
    else this.requireOwn(eid);
  }

  /** Kills the first `count` of `entities`, or none if one of them is not this pool's. */
  killMany(entities: Int32Array, count: number): void {
    requireRowList(this.label, entities, count);
    for (let at = 0; at < count; at++) this.requireOwn(entities[at]);
    for (let at = 0; at < count; at++) this.kill(entities[at]);
  }

  /** False for a killed or parked entity, and for one that is not this pool's. */
  isAlive(eid: Entity): boolean {
    if (this.slots.isAlive(eid)) return true;
    this.requireLive();
    return false;
  }

  /** A reference that no later spawn takes over, or `NO_HANDLE` for a dead entity. */
  handle(eid: Entity): Handle {
    const { slots } = this;
    if (slots.isAlive(eid)) return slots.handles.byRow[slots.slotOf(eid)] as Handle;
    this.requireOwn(eid);
    return NO_HANDLE;
  }

  /** A handle's entity, or `NONE` once it was killed or removed. One that a `Float32Array` has rounded is a `RangeError`. */
  entityOf(handle: Handle): number {
    const { slots } = this;
    const slot = slots.handles.rowOf(handle, slots.reached);
    if (slot >= 0) return slots.states[slots.ids[slot]] === ROW_ALIVE ? slots.ids[slot] : NONE;
    this.requireLive();
    return NONE;
  }

  /**
   * The pool as a table for formulas, grids and sprites, whose row numbers are entity ids. Each column must be one of the
   * pool's own stores. It takes no memory from the arena, and ends with the pool.
   */
  view<Of extends Record<string, TypedArray>>(columns: Of): EntityView<SchemaOf<Of>> {
    this.requireLive();
    requireViewColumns(this.label, columns, this.stores);
    // The pool holds each view until its end, so equal ones must not pile up.
    const view = this.views.find((older) => older.shows(columns)) ?? new EntityView(this, this.slots, columns);
    if (!this.views.includes(view)) this.views.push(view);
    return view as EntityView<SchemaOf<Of>>;
  }

  /** The live entities as new objects, as for `console.table`: `row` is the id, and a key such as `Position.x` a store's value. */
  toObjects(): Record<string, number>[] {
    return this.wholeView.toObjects();
  }

  /** @internal A view of every column of its stores. */
  get wholeView(): EntityView {
    const columnsOf = ({ component, names, views }: StoreRecord): [string, TypedArray][] =>
      names.map((name, at) => [`${this.storeNames.nameOf(component)}.${name}`, views[at]]);
    return this.view(Object.fromEntries(this.stores.flatMap(columnsOf)));
  }

  /**
   * Removes the killed entities from the world, which reorders query results, so call it outside loops over them.
   * `endTick()` calls it. Errors from observers and checked mode are thrown once it is complete.
   */
  sweep(): void {
    this.requireLive();
    this.slots.handles.noteBuilt();
    const { guard } = this;
    const failures = this.member.removeKilled();
    guard?.tendAll();
    const damage = guard?.takeError();
    throwFailures(damage ? [...(failures ?? []), damage] : failures);
  }

  /** Kills every entity and sweeps. */
  clear(): void {
    const { ids, reached } = this.slots;
    for (let slot = 0; slot < reached; slot++) this.kill(ids[slot]);
    this.sweep();
  }

  protected override summarize(mostItems: number): object {
    const rows = this.disposed ? { disposed: true } : summarizeRows(this.wholeView, mostItems);
    return { name: this.name, capacity: this.capacity, ...rows };
  }

  /** Takes one more id from the world, or counts a refusal. */
  private grow(): boolean {
    this.requireLive();
    const hasRoom = this.member.idsOwed > 0;
    if (hasRoom) this.host.grant(this.member);
    else this.refusals++;
    return hasRoom;
  }

  private spawnThroughBitecs(eid: number): void {
    const failures = this.host.add(eid, this.components);
    // The caller never learns the id, so nobody else would kill it.
    if (failures && !this.disposed) this.kill(eid);
    throwFailures(failures);
    this.requireLive();
  }

  private requireLive(): void {
    this.lifetime.requireLive();
    this.arena.internals.requireAttached();
  }

  private full(): OutOfMemoryError {
    const { count, liveCount } = this;
    const unswept = count > liveCount ? ` ${count - liveCount} killed entities await a sweep.` : '';
    return new OutOfMemoryError(
      `${this.label} is full (${this.capacity} entities).${unswept} ` +
        'Raise its capacity, or call trySpawn() to skip the spawn.',
    );
  }

  private requireOwn(eid: number): void {
    this.requireLive();
    if (this.member.owns(eid)) return;
    throw new RangeError(`${this.label} has no entity ${eid}. Use the pool that spawned it, or bitECS's own calls.`);
  }
}
