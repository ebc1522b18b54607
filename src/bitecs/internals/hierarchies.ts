import type { ComponentRef, WorldContext } from 'bitecs';
import { NONE } from '../../core/numbers.js';
import type { Components } from './components.js';
import type { EntityIds } from './entity-ids.js';
import { ecs, type SparseSet } from './library.js';
import type { Queries } from './queries.js';
import type { TrackedQuery } from './tracked-query.js';

const NO_DEPTH = 0xffffffff;

type Tables = NonNullable<ReturnType<WorldContext['hierarchyData']['get']>>;
type CacheEntry = NonNullable<ReturnType<WorldContext['hierarchyQueryCache']['get']>>;

/** What bitECS remembers about one relation's hierarchy. It works depths out lazily, so the pairs alone do not tell. */
export interface Hierarchy {
  relation: ComponentRef;
  maxDepth: number;
  /** By id, up to the last that has one. `NONE` where it is not worked out. */
  depths: number[];
  /** Ids whose depth is to be worked out. */
  dirty: number[];
  /** What `Hierarchy(relation, depth)` gives, shallowest first. */
  levels: [depth: number, entities: number[]][];
  /** Which of the saved queries counts as sorted by depth, or `NONE`. */
  sorted: number;
  /** If that is an `asBuffer` query, bitECS goes on giving the view that it gave at the sort. This is what it holds. */
  view: number[];
}

/** bitECS does not export its sets, but a query is one. */
const newSet = (buffered: boolean): SparseSet => ecs.registerQuery(ecs.createWorld(), [], { buffered });

/** The tables behind `Hierarchy` terms. */
export class Hierarchies {
  /** By relation, the result that bitECS gives again until a depth changes, and its query. */
  private readonly sorted = new Map<ComponentRef, CacheEntry & { source: TrackedQuery }>();

  constructor(
    private readonly context: WorldContext,
    private readonly ids: EntityIds,
    private readonly components: Components,
    private readonly queries: Queries,
  ) {}

  get isEmpty(): boolean {
    return this.context.hierarchyData.size === 0;
  }

  /** Takes over the collections that `resetWorld` has just made. Returns the cache of sorted queries. */
  restart(): WorldContext['hierarchyQueryCache'] {
    const { sorted } = this;
    const tables = this.context.hierarchyData;
    sorted.clear();
    tables.set = (relation, added) => Map.prototype.set.call(tables, relation, this.lengthen(added));
    return {
      get: (relation: ComponentRef) => this.sortedBy(relation),
      delete: (relation: ComponentRef) => sorted.delete(relation),
      set: (relation: ComponentRef, entry: CacheEntry) => {
        const parts = entry.hash.split('-');
        parts.splice(parts.indexOf(`${this.components.dataOf(relation).id}`), 1);
        sorted.set(relation, { ...entry, source: this.queries.listed.get(parts.join('-')) as TrackedQuery });
      },
    } as unknown as WorldContext['hierarchyQueryCache'];
  }

  /** Makes room for every id. bitECS loses the depth of one that is past the end of its table. */
  cover(): void {
    if (!this.isEmpty) for (const tables of this.context.hierarchyData.values()) this.lengthen(tables);
  }

  knows(eid: number): boolean {
    if (this.isEmpty) return false;
    for (const { depths, dirty, depthToEntities } of this.context.hierarchyData.values()) {
      if (depths[eid] !== NO_DEPTH || dirty.has(eid)) return true;
      for (const level of depthToEntities.values()) if (level.has(eid)) return true;
    }
    return false;
  }

  /** Ends a restore. Only a removal through bitECS takes an entity out of these tables. */
  touchKnown(): void {
    if (!this.isEmpty) for (const eid of this.ids.live()) if (this.knows(eid)) this.components.touch(eid);
  }

  /** `removeEntity` leaves an entity in the tables, where `Hierarchy(relation, depth)` would still find it. */
  forget(eid: number): void {
    for (const { depths, dirty, depthToEntities } of this.context.hierarchyData.values()) {
      dirty.remove(eid);
      depths[eid] = NO_DEPTH;
      // An entity on a cycle is at two depths.
      for (const [depth, level] of depthToEntities) {
        if (!level.has(eid)) continue;
        level.remove(eid);
        if (level.dense.length === 0) depthToEntities.delete(depth);
      }
    }
  }

  describe(): Hierarchy[] {
    const saved = this.queries.all.filter((tracked) => tracked.isSaved);
    return Array.from(this.context.hierarchyData, ([relation, { maxDepth, depths, dirty, depthToEntities }]) => {
      const entry = this.sortedBy(relation);
      const end = depths.findLastIndex((depth) => depth !== NO_DEPTH) + 1;
      const levels = Array.from(depthToEntities, ([depth, { dense }]): [number, number[]] => [depth, [...dense]]);
      return {
        relation,
        maxDepth,
        depths: Array.from(depths.subarray(0, end), (depth) => depth | 0),
        dirty: [...dirty.dense],
        levels: levels.sort(([first], [second]) => first - second),
        sorted: entry ? saved.indexOf(entry.source) : NONE,
        view: entry?.source.buffered ? [...entry.result] : [],
      };
    });
  }

  /** The queries must be restored first. */
  restore(hierarchies: readonly Hierarchy[]): void {
    const { hierarchyData, hierarchyActiveRelations } = this.context;
    const saved = this.queries.all.filter((tracked) => tracked.isSaved);
    for (const collection of [hierarchyData, hierarchyActiveRelations, this.sorted]) collection.clear();
    const setOf = (entities: number[], buffered: boolean): SparseSet => {
      const set = newSet(buffered);
      for (const eid of entities) set.add(eid);
      return set;
    };
    for (const { relation, maxDepth, depths, dirty, levels, sorted, view } of hierarchies) {
      hierarchyActiveRelations.add(relation);
      hierarchyData.set(relation, {
        maxDepth,
        depths: Uint32Array.from(depths),
        dirty: setOf(dirty, false),
        depthToEntities: new Map(levels.map(([depth, entities]) => [depth, setOf(entities, true)])),
      });
      if (sorted !== NONE) this.restoreSorted(relation, saved[sorted], view);
    }
  }

  private restoreSorted(relation: ComponentRef, source: TrackedQuery, view: number[]): void {
    const hash = [`${this.components.dataOf(relation).id}`, ...source.hash.split('-')].filter(Boolean).sort().join('-');
    let result = source.query.dense;
    if (!Array.isArray(result)) {
      // The view keeps its length, so after removals it shows what is left past the query's end.
      const whole = new Uint32Array(result.buffer);
      for (let at = result.length; at < view.length; at++) whole[at] = view[at];
      result = whole.subarray(0, view.length);
    }
    this.sorted.set(relation, { hash, result, source });
  }

  private sortedBy(relation: ComponentRef): (CacheEntry & { source: TrackedQuery }) | undefined {
    const entry = this.sorted.get(relation);
    return entry?.source.isSaved ? entry : undefined;
  }

  private lengthen(tables: Tables): Tables {
    const { depths } = tables;
    if (depths.length > this.ids.count) return tables;
    tables.depths = new Uint32Array(2 * (this.ids.count + 1)).fill(NO_DEPTH);
    tables.depths.set(depths);
    return tables;
  }
}
