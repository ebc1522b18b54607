/**
 * Every use of bitECS's internals, written against 0.4.0 exactly.
 *
 * bitECS keeps a world's state in one context object. An arena world has a context of its own making, whose
 * collections report what bitECS does to them. That is how plain `addEntity`, `addComponent` and `removeEntity`
 * keep the limit, zero the stores and return the slots.
 */
import {
  $internal,
  addComponent,
  addEntity,
  type ComponentRef,
  commitRemovals,
  createEntityIndex,
  createWorld,
  type InternalWorld,
  noCommit,
  Prefab,
  type QueryTerm,
  query,
  registerComponent,
  registerQuery,
  removeEntity,
  resetWorld,
  type World,
  type WorldContext,
} from 'bitecs';
import type { Failures } from '../core/errors.js';
import { NONE, SMALL_INTEGER_LIMIT } from '../core/numbers.js';
import { ErrorTrap } from './error-trap.js';

export type Query = ReturnType<typeof registerQuery>;
type ComponentData = ReturnType<typeof registerComponent>;
type EntityIndex = WorldContext['entityIndex'];
type Observer = (eid: number) => void;
type TargetRemoved = (world: World, subject: number, target: number) => void;

const $relation = Symbol.for('bitecs-relation');
const $relationData = Symbol.for('bitecs-relationData');
const $hierarchyType = Symbol.for('bitecs-hierarchyType');
const NO_DEPTH = 0xffffffff;
/** A parked id's position in the entity index: beyond every live id, and in no list that `addEntity` draws from. */
const PARKED = SMALL_INTEGER_LIMIT - 1;

/** bitECS masks ids to 24 bits. */
export const MAX_ENTITIES = 2 ** 24 - 1;

/** `addComponent` takes an object with one of these keys for the result of `set()`. */
export const SETTER_KEYS = ['component', 'data'];

/** What a world's owner decides. */
export interface WorldRules {
  /** Throws unless the world may have this many ids. */
  requireIds(count: number): void;
  /** What clears an entity's data as it gains `component`, if anything. Throws to refuse the component. */
  zeroerOf(component: ComponentRef): Observer | undefined;
}

/** The pool that an id belongs to. */
export interface IdOwner {
  readonly components: readonly ComponentRef[];
  /** The entity has left bitECS, but its id must not be used again yet. */
  retire(eid: number): void;
  /** Takes back a retired id. It may be told twice. */
  reclaim(eid: number): void;
}

export const isWorld = (value: object): boolean => $internal in value;

export const isHierarchyTerm = (term: QueryTerm): boolean => $hierarchyType in term;

/** Makes `addComponent` throw before it changes anything. */
export function forbidComponent(component: object, error: () => Error): void {
  Object.defineProperty(component, 'component', {
    get(): never {
      throw error();
    },
  });
}

/** Stands in for a query's observable, which hides whether anyone listens. */
class Observers {
  readonly callbacks = new Set<Observer>();

  constructor(private readonly host: Internals) {}

  subscribe(callback: Observer): () => void {
    this.callbacks.add(callback);
    this.host.revision++;
    return (): void => {
      this.callbacks.delete(callback);
      this.host.revision++;
    };
  }

  notify(eid: number): void {
    if (this.callbacks.size === 0) return;
    const { host } = this;
    // A callback may throw before bitECS has recorded a change, so the entity no longer counts as untouched.
    if (host.touch(eid)) for (const callback of [...this.callbacks]) host.trap.call(callback, eid);
    // An earlier callback removed the entity, and bitECS has carried on with the change that it interrupted.
    else host.evict(eid);
  }
}

const isHeard = (observable: Query['addObservable']): boolean => (observable as Observers).callbacks.size > 0;

/** An entity's components. A prefab is in no query, so its stores are zeroed here. */
class ComponentSet extends Set<ComponentRef> {
  constructor(
    private readonly rules: WorldRules,
    private readonly eid: number,
    components: readonly ComponentRef[] = [],
  ) {
    super();
    for (const component of components) super.add(component);
  }

  override add(component: ComponentRef): this {
    if (this.has(Prefab) && !this.has(component)) this.rules.zeroerOf(component)?.(this.eid);
    return super.add(component);
  }
}

const ignore = (): boolean => false;

/** Poses as a component's first query, and so hears of each gain before any observer does. */
const gainListener = ({ generationId, bitflag }: ComponentData, add: Observer): Query =>
  ({
    generations: [generationId],
    masks: { [generationId]: bitflag },
    notMasks: {},
    orMasks: {},
    toRemove: { has: ignore, remove: ignore },
    addObservable: { notify: ignore },
    has: ignore,
    add,
  }) as unknown as Query;

/** Has `collection` call `listener` before each call of `method`. */
function listen<Collection extends object, First, Second>(
  collection: Collection,
  method: keyof Collection,
  listener: (first: First, second: Second) => void,
): void {
  const original = collection[method] as (first: First, second: Second) => unknown;
  Object.defineProperty(collection, method, {
    value(first: First, second: Second): unknown {
      listener(first, second);
      return original.call(collection, first, second);
    },
  });
}

const hosts = /* @__PURE__ */ new WeakMap<object, Internals>();
const trappedCallbacks = /* @__PURE__ */ new WeakSet<TargetRemoved>();

/** Relations are shared between worlds, so the wrapper changes nothing outside an arena world. */
function trapTargetRemoved(component: ComponentRef): void {
  const relation: { onTargetRemoved?: TargetRemoved } | undefined = component[$relation]?.[$relationData];
  const callback = relation?.onTargetRemoved;
  if (!callback || trappedCallbacks.has(callback)) return;
  relation.onTargetRemoved = (world, subject, target): void => {
    const host = hosts.get(world);
    if (host) host.trap.call(() => callback(world, subject, target), undefined);
    else callback(world, subject, target);
  };
  trappedCallbacks.add(relation.onTargetRemoved);
}

/** One arena world's side of bitECS. */
export class Internals {
  /** Changes whenever an `Archetype` must be worked out again. */
  revision = 0;
  /** Changes whenever a query is dropped. */
  queryEpoch = 0;
  readonly trap = new ErrorTrap();
  readonly context: WorldContext;
  readonly index: EntityIndex;
  /** By id. A pooled entity has none until bitECS touches it; until then it has exactly its pool's components. */
  readonly componentSets: (ComponentSet | undefined)[] = [undefined];
  /** By id, the order of creation that `getAllEntities` keeps. */
  readonly births: Float64Array;
  birthCount = 0;
  /** Includes those that `removeQuery` dropped, whose observers bitECS still calls. */
  queries: Query[] = [];
  private readonly owners: (IdOwner | undefined)[] = [undefined];
  /** The outermost entity with relations that `removeEntity` is working on. */
  private cascadeRoot = NONE;
  private readonly retired: number[] = [];

  constructor(
    readonly world: World,
    maxEntities: number,
    private readonly rules: WorldRules,
  ) {
    const { owners, componentSets } = this;
    const { maxId: _, ...emptyIndex } = createEntityIndex();
    this.births = new Float64Array(maxEntities + 1);
    // Accessors sit on a prototype, because V8 turns an object with accessors of its own into a dictionary.
    const idCounter = {
      get maxId(): number {
        return owners.length - 1;
      },
      set maxId(id: number) {
        rules.requireIds(id);
        owners.push(undefined);
        componentSets.push(undefined);
      },
    };
    this.index = Object.assign(Object.create(idCounter), emptyIndex);

    let hierarchyCache: WorldContext['hierarchyQueryCache'];
    const restart = (): void => this.restart();
    const resetListener = {
      get hierarchyQueryCache(): typeof hierarchyCache {
        return hierarchyCache;
      },
      // The last field that `resetWorld` replaces.
      set hierarchyQueryCache(cache: typeof hierarchyCache) {
        hierarchyCache = cache;
        restart();
      },
    };
    this.context = Object.create(resetListener);
    (createWorld(world) as InternalWorld)[$internal] = this.context;
    hosts.set(world, this);
    resetWorld(world);
  }

  /** Ids that are live or parked. */
  get idsTaken(): number {
    return this.index.maxId - (this.index.dense.length - this.index.aliveCount);
  }

  /** Parks an unused id for `owner`. */
  reserveId(owner: IdOwner): number {
    const { index } = this;
    const eid = index.dense.length > index.aliveCount ? (index.dense.pop() as number) : ++index.maxId;
    index.sparse[eid] = PARKED;
    this.owners[eid] = owner;
    return eid;
  }

  /** Gives a pool's id back to the world. If its entity exists, it becomes an ordinary one. */
  releaseId(eid: number): void {
    const { dense, sparse } = this.index;
    this.touch(eid);
    this.owners[eid] = undefined;
    if (sparse[eid] === PARKED) sparse[eid] = dense.push(eid) - 1;
  }

  exists(eid: number): boolean {
    const { sparse, aliveCount } = this.index;
    return sparse[eid] < aliveCount;
  }

  /** Gives a live entity a component set, after which only bitECS may remove it. */
  touch(eid: number): ComponentSet | undefined {
    if (!this.exists(eid)) return undefined;
    this.componentSets[eid] ??= new ComponentSet(this.rules, eid, this.owners[eid]?.components);
    return this.componentSets[eid];
  }

  /** Takes a removed entity out of the queries that its observers put it back in. Returns a set for bitECS to drop. */
  evict(eid: number): Set<ComponentRef> {
    for (const found of this.context.queries) {
      if (!found.has(eid)) continue;
      found.toRemove.add(eid);
      this.context.dirtyQueries.add(found);
    }
    return new Set();
  }

  /** Makes a parked id the next that `addEntity` issues. */
  offer(eid: number): void {
    const { dense, sparse, aliveCount } = this.index;
    if (aliveCount < dense.length) {
      const unused = dense[aliveCount];
      sparse[unused] = dense.push(unused) - 1;
      dense[aliveCount] = eid;
    } else dense.push(eid);
    sparse[eid] = aliveCount;
  }

  /** Parks the id at `position`, which is past the live ones. */
  withdraw(eid: number, position: number): void {
    const { dense, sparse } = this.index;
    const last = dense.pop() as number;
    if (position < dense.length) {
      dense[position] = last;
      sparse[last] = position;
    }
    sparse[eid] = PARKED;
  }

  /** Brings a parked entity to life with bitECS's own calls. */
  addThroughBitecs(eid: number, components: readonly ComponentRef[]): Failures {
    return this.trap.collect(undefined, () => {
      this.offer(eid);
      this.componentSets[eid] = new ComponentSet(this.rules, eid);
      addEntity(this.world);
      for (const component of components) if (this.exists(eid)) addComponent(this.world, eid, component);
    });
  }

  /** Removes an entity with bitECS's own call, whatever throws on the way. */
  removeThroughBitecs(failures: Failures, eid: number): Failures {
    const { world, context, births } = this;
    const birth = births[eid];
    const remove = (): void => removeEntity(world, eid);
    let all = this.trap.collect(failures, remove);
    // bitECS itself throws if a callback removes a subject that it is about to visit. Each retry finds fewer subjects.
    for (let retries = this.index.aliveCount; retries >= 0 && this.exists(eid) && births[eid] === birth; retries--) {
      if (!isWorld(world)) break;
      if (retries > 0) context.entitiesWithRelations.add(eid);
      all = this.trap.collect(all, remove);
    }
    return all;
  }

  /** Ends a sweep: commits bitECS's removals, and ends a cascade that an error cut short. */
  settle(): void {
    this.endCascade();
    if (this.context.dirtyQueries.size > 0 && isWorld(this.world)) commitRemovals(this.world);
  }

  /** The registered query for `terms`, in its plain-array form. */
  findQuery(terms: QueryTerm[]): Query {
    const entities = query(this.world, terms, noCommit);
    return this.queries.find(({ dense }) => dense === entities) ?? registerQuery(this.world, terms);
  }

  /** A query's entities. Unlike `commitRemovals`, committing here disturbs no loop over another query. */
  entitiesOf(found: Query, commit: boolean): readonly number[] {
    const leaving = found.toRemove.dense;
    if (commit && leaving.length > 0) {
      for (let at = 0; at < leaving.length; at++) found.remove(leaving[at]);
      found.toRemove.reset();
    }
    return found.dense as number[];
  }

  /** Empties the world for good, along with the query results that loops may still hold. */
  close(): void {
    for (const found of this.queries) found.reset();
    Object.assign(this.index, { aliveCount: 0, dense: [], sparse: [] });
    this.owners.length = this.componentSets.length = 1;
    resetWorld({ [$internal]: this.context });
  }

  /** Takes over the collections that `resetWorld` has just made. Every pooled entity returns to its pool. */
  private restart(): void {
    const { context, index } = this;
    const removed = index.dense.slice(0, index.aliveCount);
    index.aliveCount = 0;
    this.queries = [];
    this.endCascade();
    this.queryEpoch++;
    this.revision++;
    for (const eid of removed) this.onRemoved(eid);

    context.entityIndex = index;
    // A Map would make garbage as ids come and go. bitECS uses only these four calls.
    context.entityComponents = {
      get: (eid: number) => this.touch(eid) ?? this.evict(eid),
      set: (eid: number) => this.onAdded(eid),
      delete: (eid: number) => this.onRemoved(eid),
      keys: () => index.dense.slice(0, index.aliveCount).sort((a, b) => this.births[a] - this.births[b]),
    } as unknown as WorldContext['entityComponents'];
    listen(context.componentMap, 'set', (_: ComponentRef, data: ComponentData) => this.onComponent(data));
    listen(context.queries, 'add', (added: Query) => {
      added.addObservable = new Observers(this);
      added.removeObservable = new Observers(this);
      this.queries.push(added);
      this.revision++;
    });
    listen(context.queries, 'delete', () => {
      this.queryEpoch++;
      this.revision++;
    });
    listen(context.entitiesWithRelations, 'delete', (eid: number) => {
      if (this.cascadeRoot === NONE) this.cascadeRoot = eid;
    });
  }

  private onComponent(data: ComponentData): void {
    const zero = this.rules.zeroerOf(data.ref);
    if (zero) data.queries.add(gainListener(data, zero));
    trapTargetRemoved(data.ref);
    if (!this.context.componentMap.has(data.ref)) return;
    // Registering a component again gives it a new bit, so live entities no longer look like their archetype.
    for (const eid of this.index.dense) this.touch(eid);
    this.revision++;
  }

  private onAdded(eid: number): void {
    this.births[eid] = ++this.birthCount;
    if (!this.touch(eid)) this.evict(eid);
  }

  private onRemoved(eid: number): void {
    const owner = this.owners[eid];
    if (eid < this.owners.length) this.componentSets[eid] = undefined;
    this.forgetDepths(eid);
    if (owner && this.index.sparse[eid] !== PARKED) {
      this.withdraw(eid, this.index.sparse[eid]);
      this.evict(eid);
      owner.retire(eid);
      this.retired.push(eid);
    }
    // bitECS removes each entity of a cascade a second time at its end, which would hit a new spawn with that id.
    if (this.cascadeRoot === NONE || this.cascadeRoot === eid) this.endCascade();
  }

  private endCascade(): void {
    this.cascadeRoot = NONE;
    while (this.retired.length > 0) {
      const eid = this.retired.pop() as number;
      if (!this.exists(eid)) this.owners[eid]?.reclaim(eid);
    }
  }

  /** `removeEntity` leaves an entity in the depth tables, where `Hierarchy(relation, depth)` would still find it. */
  private forgetDepths(eid: number): void {
    for (const { depths, depthToEntities, dirty } of this.context.hierarchyData.values()) {
      dirty.remove(eid);
      depthToEntities.get(depths[eid])?.remove(eid);
      depths[eid] = NO_DEPTH;
    }
  }
}

function matches({ generations, masks, notMasks, orMasks }: Query, bits: number[]): boolean {
  let anyOr = false;
  let needsOr = false;
  for (const generation of generations) {
    const held = bits[generation] ?? 0;
    if (held & notMasks[generation] || ~held & masks[generation]) return false;
    needsOr ||= generation in orMasks;
    anyOr ||= (held & orMasks[generation]) !== 0;
  }
  return anyOr || !needsOr;
}

/** Adding it only sets a bit: it is no relation pair, `set()` wrapper or `Prefab`. */
const isPlain = (component: ComponentRef): boolean =>
  component !== Prefab && !($relation in component) && !SETTER_KEYS.some((key) => key in component);

/** The component itself, if `component` is a `set()` wrapper. */
export const unwrap = (component: ComponentRef): ComponentRef =>
  'component' in component ? component.component : component;

/** A write far past an array's end would turn it into a dictionary. */
function padTo(array: number[], length: number): number[] {
  while (array.length < length) array.push(0);
  return array;
}

/**
 * What adding a list of components does to a world, worked out once. It adds and removes entities by writing the
 * outcome straight into bitECS's tables, and declines whenever an observer or a relation could tell the difference.
 */
export class Archetype {
  private revision = NONE;
  private addsSilently = false;
  private removesSilently = false;
  private maskTables: number[][] = [];
  private maskBits: number[] = [];
  // The matching queries' arrays, side by side, so that the hot loops call nothing.
  private denses: number[][] = [];
  private sparses: number[][] = [];
  private leavers: Query['toRemove'][] = [];
  /** Matching `asBuffer` queries, whose arrays are private. */
  private buffered: Query[] = [];
  /** Queries without terms. They hold what existed when they were registered, and bitECS never adds to them. */
  private termless: Query[] = [];

  constructor(
    private readonly host: Internals,
    private readonly components: readonly ComponentRef[],
  ) {
    this.plan();
  }

  /** Brings a parked entity to life, or returns false. */
  tryAdd(eid: number): boolean {
    const { host } = this;
    if (this.revision !== host.revision) this.plan();
    if (!this.addsSilently) return false;
    const { maskTables, maskBits, denses, sparses } = this;
    host.offer(eid);
    host.index.aliveCount++;
    host.births[eid] = ++host.birthCount;
    for (let at = 0; at < maskTables.length; at++) maskTables[at][eid] = maskBits[at];
    for (let at = 0; at < denses.length; at++) {
      const dense = denses[at];
      const sparse = sparses[at];
      const position = sparse[eid];
      // The id is still there if bitECS has not yet committed its last removal.
      if (position < dense.length && dense[position] === eid) this.leavers[at].remove(eid);
      else sparse[eid] = dense.push(eid) - 1;
    }
    for (let at = 0; at < this.buffered.length; at++) {
      this.buffered[at].toRemove.remove(eid);
      this.buffered[at].add(eid);
    }
    return true;
  }

  /** Parks a live entity, or returns false. */
  tryRemove(eid: number): boolean {
    const { host } = this;
    if (this.revision !== host.revision) this.plan();
    if (!this.removesSilently || host.componentSets[eid] !== undefined) return false;
    const { maskTables, denses, sparses } = this;
    const { index } = host;
    const position = index.sparse[eid];
    if (position === PARKED) return false;
    const lastLive = index.dense[--index.aliveCount];
    index.dense[position] = lastLive;
    index.sparse[lastLive] = position;
    host.withdraw(eid, index.aliveCount);
    for (let at = 0; at < maskTables.length; at++) maskTables[at][eid] = 0;
    for (let at = 0; at < denses.length; at++) {
      const dense = denses[at];
      const sparse = sparses[at];
      const gap = sparse[eid];
      if (gap >= dense.length || dense[gap] !== eid) continue;
      const last = dense.pop() as number;
      if (last === eid) continue;
      dense[gap] = last;
      sparse[last] = gap;
    }
    for (let at = 0; at < this.buffered.length; at++) this.buffered[at].remove(eid);
    for (let at = 0; at < this.termless.length; at++) this.termless[at].remove(eid);
    return true;
  }

  private plan(): void {
    const { host, components } = this;
    const { context } = host;
    this.addsSilently = this.removesSilently = components.every(isPlain);
    if (this.addsSilently) {
      // The entity's masks after `addEntity` and after each `addComponent`.
      const stages: number[][] = [[]];
      let bits = stages[0];
      for (const component of components) {
        const { generationId, bitflag } =
          context.componentMap.get(component) ?? registerComponent({ [$internal]: context }, component);
        bits = bits.slice();
        bits[generationId] |= bitflag;
        stages.push(bits);
      }
      const ids = host.index.maxId + 1;
      this.maskTables = context.entityMasks.filter((_, at) => bits[at]).map((table) => padTo(table, ids));
      this.maskBits = bits.filter(Boolean);
      this.planQueries(stages, ids);
    }
    this.revision = host.revision;
  }

  private planQueries(stages: number[][], ids: number): void {
    const { queries, context } = this.host;
    this.denses = [];
    this.sparses = [];
    this.leavers = [];
    this.buffered = [];
    this.termless = [];
    for (const found of queries) {
      const stays = matches(found, stages[stages.length - 1]);
      const heardLeaving = isHeard(found.removeObservable);
      const heard = isHeard(found.addObservable) || (heardLeaving && !stays);
      if (heard && stages.some((bits) => matches(found, bits))) this.addsSilently = false;
      if (!stays || !context.queries.has(found)) continue;
      if (heardLeaving) this.removesSilently = false;
      if (found.allComponents.length === 0) this.termless.push(found);
      else if (Array.isArray(found.dense)) {
        this.denses.push(found.dense);
        this.sparses.push(padTo(found.sparse, ids));
        this.leavers.push(found.toRemove);
      } else this.buffered.push(found);
    }
  }
}
