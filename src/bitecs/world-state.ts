import type { ComponentRef, World } from 'bitecs';
import type { Arena } from '../core/arena/arena.js';
import { claim } from '../core/arena/claim.js';
import type { Lifetime } from '../core/arena/lifetime.js';
import { OutOfMemoryError } from '../core/errors.js';
import { ROW_ABSENT } from '../core/pool/rows.js';
import type { EntitySlots } from './entity-slots.js';
import type { Archetype } from './internals/archetype.js';
import type { Zeroer } from './internals/components.js';
import type { IdOwner } from './internals/entity-ids.js';
import { Host } from './internals/host.js';
import { freeName, Names } from './names.js';
import { STORE_TAG, type StoreRecord, storeRecords } from './store-record.js';

/** An entity pool, as its world sees it. */
export interface WorldPool extends IdOwner {
  readonly label: string;
  readonly capacity: number;
  /** Its name, made unique within the world. */
  readonly key: string;
  readonly slots: EntitySlots;
  readonly archetype: Archetype;
  beforeRestore(): void;
  afterRestore(): void;
}

/** What ties a bitECS world to its arena. */
export class WorldState {
  readonly lifetime: Lifetime;
  readonly host: Host;
  readonly names = new Names();
  // Both are replaced and never edited, because saves keep them.
  stores: readonly StoreRecord[] = [];
  pools: readonly WorldPool[] = [];
  /** The ids of the prefabs that were made while the level was built. Bytes must agree on them. */
  readonly builtPrefabs: number[] = [];
  /** The ids of the entities that were named while the level was built. Bytes must agree on those too. */
  readonly builtNamed: number[] = [];
  /** True from the moment that a restore is certain until it is complete. */
  restoring = false;
  /** True while bytes are read, which makes the pairs that they mention. */
  adopting = false;

  constructor(
    readonly world: World,
    readonly arena: Arena,
    readonly label: string,
    readonly maxEntities: number,
    readonly replica: boolean,
  ) {
    this.lifetime = claim(arena, label, []).lifetime;
    this.host = new Host(world, maxEntities, this);
    this.lifetime.onEnd(() => this.host.close());
  }

  /** An arena outside a `FrameMemory` has no ticks, and counts as built once a snapshot has looked at it. */
  get isBuilt(): boolean {
    return this.arena.internals.buildEnd !== undefined;
  }

  addStore(store: StoreRecord, name: string): void {
    const { names } = this;
    names.add(
      freeName(name, (taken) => names.has(taken)),
      store.component,
    );
    this.stores = [...this.stores, store];
    if (!this.replica) store.rows.zeroRows(0, this.host.ids.count + 1);
    store.lifetime.onEnd(() => {
      names.remove(store.component);
      this.stores = this.stores.filter((other) => other !== store);
    });
  }

  setPools(pools: readonly WorldPool[]): void {
    this.host.ids.owners = this.pools = pools;
  }

  requireIds(count: number, owner = 'one more entity'): void {
    this.lifetime.requireLive();
    if (count <= this.maxEntities) return;
    throw new OutOfMemoryError(
      `${this.label} has no room for ${owner}: that would make ${count} entities, parked ones and prefabs included, ` +
        `and maxEntities is ${this.maxEntities}. Raise maxEntities.`,
    );
  }

  /** What ids index is initialised as far as they reach. */
  onIssued(eid: number): void {
    const { stores, pools } = this;
    for (let at = 0; at < pools.length; at++) pools[at].slots.states[eid] = ROW_ABSENT;
    if (!this.replica) for (let at = 0; at < stores.length; at++) stores[at].rows.zeroRow(eid);
  }

  onPrefab(eid: number): void {
    if (!this.isBuilt && !this.builtPrefabs.includes(eid)) this.builtPrefabs.push(eid);
  }

  /** The record of `component`, if it is a store. Throws if it is dead, or another world's. */
  storeOf(component: ComponentRef): StoreRecord | undefined {
    if (component[Symbol.toStringTag] !== STORE_TAG || this.lifetime.ended) return undefined;
    const store = storeRecords.get(component);
    if (!store) throw new TypeError(`${this.label} was given a store from another copy of framemem. Bundle only one.`);
    // A save may name a store that had died before it.
    if (this.restoring) return store;
    store.lifetime.requireLive();
    if (this.stores.includes(store)) return store;
    throw new TypeError(
      `${store.lifetime.label} belongs to another world (${store.worldLabel}), whose ids overlap this one's. ` +
        'Call createStore() once for each world.',
    );
  }

  zeroerOf(component: ComponentRef): Zeroer | undefined {
    const store = this.storeOf(component);
    if (!store || this.replica) return undefined;
    return (eid) => {
      store.rows.zeroRow(eid);
      if (!this.isBuilt) store.builtHolders.add(eid);
    };
  }
}
