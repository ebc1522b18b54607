/**
 * Every use of bitECS's internals is in this folder, written against 0.4.0 exactly.
 *
 * bitECS keeps a world's state in one context object. An arena world has a context of its own making, whose
 * collections report what bitECS does to them. That is how plain `addEntity`, `addComponent` and `removeEntity`
 * keep the limit, zero the stores and return the slots.
 */
import type { ComponentRef, InternalWorld, World, WorldContext } from 'bitecs';
import type { Failures } from '../../core/errors.js';
import { NONE } from '../../core/numbers.js';
import { Callbacks } from './callbacks.js';
import { relationDataOf, type TargetRemoved } from './component-kinds.js';
import { type ComponentRules, Components } from './components.js';
import { EntityIds, type IdOwner, type IdRules } from './entity-ids.js';
import { Hierarchies } from './hierarchies.js';
import { type ComponentData, contextOf, ecs } from './library.js';
import { Queries } from './queries.js';

/** The `Symbol.toStringTag` of an arena world's context. */
export const CONTEXT_TAG = 'ArenaWorld';

const callbacksByContext = /* @__PURE__ */ new WeakMap<object, Callbacks>();
const trapped = /* @__PURE__ */ new WeakSet<TargetRemoved>();

/** Relations are shared between worlds, so the wrapper changes nothing outside an arena world. */
function trapTargetRemoved(component: ComponentRef): void {
  const relation = relationDataOf(component);
  const callback = relation?.onTargetRemoved;
  if (!callback || trapped.has(callback)) return;
  relation.onTargetRemoved = (world, subject, target): void => {
    const callbacks = callbacksByContext.get(contextOf(world) as object);
    if (callbacks) callbacks.call(() => callback(world, subject, target), undefined);
    else callback(world, subject, target);
  };
  trapped.add(relation.onTargetRemoved);
}

/** One arena world's side of bitECS. */
export class Host {
  readonly context: WorldContext;
  readonly callbacks = new Callbacks();
  readonly ids: EntityIds;
  readonly components: Components;
  readonly queries: Queries;
  readonly hierarchies: Hierarchies;
  /** The outermost entity with relations that `removeEntity` is working on. */
  private cascadeRoot = NONE;
  private readonly retired: number[] = [];

  constructor(
    private readonly world: World,
    maxEntities: number,
    rules: IdRules & ComponentRules,
  ) {
    let hierarchyCache: WorldContext['hierarchyQueryCache'];
    const host = this;
    const context: WorldContext = Object.create({
      [Symbol.toStringTag]: CONTEXT_TAG,
      get hierarchyQueryCache(): typeof hierarchyCache {
        return hierarchyCache;
      },
      // The last field that `resetWorld` replaces.
      set hierarchyQueryCache(_: typeof hierarchyCache) {
        hierarchyCache = host.hierarchies.restart();
        host.restart();
      },
    });
    // The game may delete its world, or make the object another level's.
    const ownWorld = { [ecs.$internal]: context } as InternalWorld;
    this.context = context;
    this.ids = new EntityIds(maxEntities, {
      requireIds: (count) => rules.requireIds(count),
      onIssued: (eid) => {
        this.hierarchies.cover();
        rules.onIssued(eid);
      },
    });
    this.components = new Components(ownWorld, this.ids, rules);
    this.queries = new Queries(ownWorld, this.ids, this.components, this.callbacks);
    this.hierarchies = new Hierarchies(context, this.ids, this.components, this.queries);
    (ecs.createWorld(world) as InternalWorld)[ecs.$internal] = context;
    callbacksByContext.set(context, this.callbacks);
    ecs.resetWorld(ownWorld);
  }

  /** Parks one more id for `owner`. A cascade would remove a new entity that had an id which it has freed. */
  grant(owner: IdOwner): void {
    this.ids.grant(owner, this.cascadeRoot === NONE);
  }

  /** Brings a parked entity to life with bitECS's own calls. */
  add(eid: number, components: readonly ComponentRef[]): Failures {
    const { world, ids } = this;
    return this.callbacks.collect(undefined, () => {
      ids.births.note(eid);
      ids.offer(eid);
      this.components.begin(eid, []);
      ecs.addEntity(world);
      for (const component of components) if (ids.exists(eid)) ecs.addComponent(world, eid, component);
    });
  }

  /** Removes an entity with bitECS's own call, whatever throws on the way. */
  remove(failures: Failures, eid: number): Failures {
    const { world, context, components, callbacks } = this;
    const life = components.touch(eid);
    const remove = (): void => ecs.removeEntity(world, eid);
    let all = callbacks.collect(failures, remove);
    // bitECS itself throws if a callback removes a subject that it is about to visit. Each retry finds fewer subjects.
    for (let retries = this.ids.liveCount; retries >= 0 && life && components.setOf(eid) === life; retries--) {
      if (contextOf(world) !== context) break;
      if (retries > 0) context.entitiesWithRelations.add(eid);
      all = callbacks.collect(all, remove);
    }
    return all;
  }

  /** Returns the slots of a cascade, which may be one that an error cut short. */
  endCascade(): void {
    const { retired, ids } = this;
    this.cascadeRoot = NONE;
    while (retired.length > 0) {
      const eid = retired.pop() as number;
      if (!ids.exists(eid)) ids.ownerOf(eid)?.reclaim(eid);
    }
  }

  /** Empties the world for good, along with the query results that loops may still hold. */
  close(): void {
    for (const { query } of this.queries.all) query.reset();
    this.components.wipe();
    this.ids.close();
    ecs.resetWorld({ [ecs.$internal]: this.context });
  }

  /** Takes over the collections that `resetWorld` has just made. Every pooled entity returns to its pool. */
  private restart(): void {
    const { context, ids } = this;
    const removed = ids.live();
    ids.index.aliveCount = 0;
    this.queries.restart();
    this.endCascade();
    for (const eid of removed) this.onRemoved(eid);

    context.entityIndex = ids.index;
    // bitECS uses only these four calls.
    context.entityComponents = {
      get: (eid: number) => this.touch(eid),
      set: (eid: number) => this.onAdded(eid),
      delete: (eid: number) => this.onRemoved(eid),
      keys: () => ids.births.sorted.slice(0, ids.births.sort()),
    } as unknown as WorldContext['entityComponents'];
    const { componentMap, entitiesWithRelations } = context;
    // Registering a component again would give it a new bit, which no entity has and no query looks at.
    componentMap.set = (component, data) =>
      componentMap.has(component) ? componentMap : Map.prototype.set.call(componentMap, component, this.watch(data));
    entitiesWithRelations.delete = (eid) => {
      if (this.cascadeRoot === NONE) this.cascadeRoot = eid;
      return Set.prototype.delete.call(entitiesWithRelations, eid);
    };
  }

  private watch(data: ComponentData): ComponentData {
    this.components.onRegistered(data);
    trapTargetRemoved(data.ref);
    for (const observable of [data.setObservable, data.getObservable]) {
      observable.notify = this.callbacks.counted(observable.notify);
    }
    return data;
  }

  /** The entity's components. If a callback has removed it, a set for bitECS to drop. */
  private touch(eid: number): ReadonlySet<ComponentRef> {
    const set = this.components.touch(eid);
    if (!set) this.queries.evict(eid);
    return set ?? new Set();
  }

  private onAdded(eid: number): void {
    this.touch(eid);
    this.ids.births.note(eid);
  }

  private onRemoved(eid: number): void {
    const { ids } = this;
    const owner = ids.ownerOf(eid);
    this.components.forget(eid);
    this.hierarchies.forget(eid);
    if (owner && ids.withdraw(eid)) {
      this.queries.evict(eid);
      owner.retire(eid);
      this.retired.push(eid);
    }
    // bitECS removes each entity of a cascade a second time at its end, which would hit a new spawn with that id.
    if (this.cascadeRoot === NONE || this.cascadeRoot === eid) this.endCascade();
  }
}
