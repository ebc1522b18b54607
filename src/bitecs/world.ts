import type { ComponentRef, World } from 'bitecs';
import type { Arena } from '../core/arena/arena.js';
import { diedWithArena, OutOfMemoryError, requireArena, requireCount } from '../core/errors.js';
import type { TypedArray } from '../core/typed-arrays.js';
import { Internals, isWorld, MAX_ENTITIES, type WorldRules } from './internals.js';

export interface ArenaWorldOptions<Context extends object> {
  name?: string;
  /** Sizes every store. Parked entities and prefabs count. At most 2^24 - 1. */
  maxEntities: number;
  /** Becomes the world object, as in bitECS's `createWorld`. */
  context?: Context;
}

/** What a world knows about a store. */
export interface StoreRecord {
  readonly label: string;
  readonly home: WorldState;
  /** Where each column starts in the arena, and the size of its elements. */
  readonly columns: readonly { name: string; offset: number; elementBytes: number; view: TypedArray }[];
  readonly zero: (eid: number) => void;
  dead: boolean;
}

// Kept aside, so that worlds and stores have no key that their users did not give them.
const states = /* @__PURE__ */ new WeakMap<object, WorldState>();
export const storeRecords = /* @__PURE__ */ new WeakMap<object, StoreRecord>();

/** What ties a bitECS world to its arena. */
export class WorldState implements WorldRules {
  readonly internals: Internals;
  /** By id, a pooled entity's slot in its pool. */
  readonly slots: Int32Array;
  dead = false;
  private readonly olderDestructors: number;

  constructor(
    world: World,
    readonly arena: Arena,
    readonly label: string,
    readonly maxEntities: number,
  ) {
    this.internals = new Internals(world, maxEntities, this);
    this.slots = new Int32Array(maxEntities + 1);
    this.olderDestructors = arena.stack.destructorCount;
    arena.onReset(() => {
      this.dead = true;
      this.internals.close();
    });
  }

  /** For a destructor: whether the reset or rewind that runs it goes on to free the world. */
  get dying(): boolean {
    return this.dead || this.arena.stack.markedDestructors <= this.olderDestructors;
  }

  requireLive(): void {
    if (this.dead) throw diedWithArena(this.label, this.arena.label);
  }

  requireIds(count: number, owner = 'one more entity'): void {
    this.requireLive();
    if (count <= this.maxEntities) return;
    throw new OutOfMemoryError(
      `${this.label} has no room for ${owner}: that would make ${count} entities, parked ones and prefabs included, ` +
        `and maxEntities is ${this.maxEntities}. Raise maxEntities.`,
    );
  }

  /** The record of `component`, if it is a store. Throws if it is dead, or another world's. */
  storeOf(component: ComponentRef): StoreRecord | undefined {
    const store = storeRecords.get(component);
    if (!store || this.dead) return undefined;
    if (store.dead) throw diedWithArena(store.label, store.home.arena.label);
    if (store.home === this) return store;
    throw new TypeError(
      `${store.label} belongs to another world (${store.home.label}), whose ids overlap this one's. ` +
        'Call createStore() once for each world.',
    );
  }

  zeroerOf(component: ComponentRef): StoreRecord['zero'] | undefined {
    return this.storeOf(component)?.zero;
  }
}

/** The state of a live arena world. */
export function stateOf(world: World, caller: string): WorldState {
  const state = states.get(world);
  if (!state) throw new TypeError(`${caller} needs a world from createArenaWorld().`);
  state.requireLive();
  return state;
}

/**
 * An ordinary bitECS world whose stores and entity pools live in `arena`. The arena's reset empties it without calling
 * observers, and `addEntity` then throws `LifetimeError`. One entity past `maxEntities` is an `OutOfMemoryError`.
 */
export function createArenaWorld<Context extends object = object>(
  arena: Arena,
  { name = 'world', maxEntities, context = {} as Context }: ArenaWorldOptions<Context>,
): World<Context> {
  const label = `World "${name}"`;
  requireCount(label, 'maxEntities', maxEntities, MAX_ENTITIES);
  requireArena(label, arena);
  arena.requireHome(label);
  if (isWorld(context) && !states.get(context)?.dead) {
    throw new TypeError(`${label}: its context is already a world. Give each live world an object of its own.`);
  }
  states.set(context, new WorldState(context, arena, label, maxEntities));
  return context;
}
