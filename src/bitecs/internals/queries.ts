import type { ComponentRef, InternalWorld, QueryTerm, WorldContext } from 'bitecs';
import type { Callbacks } from './callbacks.js';
import { relationOf, targetOf } from './component-kinds.js';
import type { Components } from './components.js';
import type { EntityIds } from './entity-ids.js';
import { ecs, type Query } from './library.js';
import { hashOf, termsOf } from './terms.js';
import { type Audience, type Observer, type QueryShape, TrackedQuery } from './tracked-query.js';

/** Queries are pruned once there are this many more than two for each live entity. */
const SPARE_QUERIES = 64;

/** A world's registered queries. */
export class Queries implements Audience {
  /** In the order of registration, in which their observers are called. */
  all: TrackedQuery[] = [];
  /** Changes with the queries and with their observers. */
  revision = 0;
  readonly listed = new Map<string, TrackedQuery>();
  private readonly context: WorldContext;
  private readonly idOf = (component: ComponentRef): number => this.components.dataOf(component).id;

  constructor(
    private readonly world: InternalWorld,
    private readonly ids: EntityIds,
    private readonly components: Components,
    private readonly callbacks: Callbacks,
  ) {
    this.context = world[ecs.$internal];
  }

  /** Forgets every query, and takes the place of the map in which bitECS looks them up. */
  restart(): void {
    for (const tracked of this.all) tracked.standing = 'removed';
    this.all = [];
    this.listed.clear();
    this.revision++;
    this.context.queriesHashMap = {
      get: (hash: string) => this.listed.get(hash)?.query,
      set: (hash: string, query: Query) => this.onRegistered(new TrackedQuery(query, hash, this)),
      delete: (hash: string) => this.remove([this.listed.get(hash) as TrackedQuery]),
    } as unknown as WorldContext['queriesHashMap'];
  }

  /** The query that `query(world, terms)` gives. */
  find(terms: readonly QueryTerm[]): TrackedQuery {
    return this.listed.get(hashOf(terms, this.idOf)) ?? this.register(terms, false);
  }

  shapeOf(tracked: TrackedQuery): QueryShape {
    tracked.shape ??= {
      terms: termsOf(tracked.hash, tracked.query.allComponents, this.idOf),
      buffered: tracked.buffered,
      replaced: tracked.standing === 'replaced',
    };
    return tracked.shape;
  }

  /** Those of the queries that a save covers. */
  shapes(): QueryShape[] {
    return this.all.filter(({ isSaved }) => isSaved).map((tracked) => this.shapeOf(tracked));
  }

  /** Whether `shapes()` would give these. */
  have(shapes: readonly QueryShape[]): boolean {
    const { all } = this;
    let count = 0;
    for (let at = 0; at < all.length; at++) if (all[at].isSaved && all[at].shape !== shapes[count++]) return false;
    return count === shapes.length;
  }

  onSubscription(): void {
    this.revision++;
  }

  tell(observers: ReadonlySet<Observer>, eid: number): void {
    // An earlier callback removed the entity, and bitECS has carried on with the change that it interrupted.
    if (!this.ids.exists(eid)) this.evict(eid);
    else {
      // A callback may throw before bitECS has recorded the change, or even the entity.
      this.components.touch(eid);
      for (const observer of [...observers]) this.callbacks.call(observer, eid);
    }
  }

  /** Has an entity leave a query at the next commit, with no call of its observers. */
  dismiss(query: Query, eid: number): void {
    if (!query.has(eid)) return;
    query.toRemove.add(eid);
    this.context.dirtyQueries.add(query);
  }

  /** Takes a removed entity out of the queries that its observers put it back in. */
  evict(eid: number): void {
    const { all } = this;
    for (let at = 0; at < all.length; at++) if (all[at].standing !== 'removed') this.dismiss(all[at].query, eid);
  }

  /** Commits every removal. */
  commit(): void {
    const { all, context } = this;
    if (context.dirtyQueries.size === 0) return;
    for (let at = 0; at < all.length; at++) if (all[at].leaving.length > 0) all[at].commit();
    context.dirtyQueries.clear();
  }

  /** bitECS keeps a query for each id that was ever in a pair, and visits them all at each removal. */
  prune(): void {
    const { all } = this;
    if (this.listed.size <= SPARE_QUERIES + 2 * this.ids.liveCount) return;
    let spent: TrackedQuery[] | undefined;
    for (let at = 0; at < all.length; at++) {
      if (!this.isSpent(all[at])) continue;
      spent ??= [];
      spent.push(all[at]);
    }
    if (spent) this.remove(spent);
  }

  /** Makes the saved queries exactly those of `shapes`, in that order. Call it while no entity is live, and then fill them. */
  arrange(shapes: readonly QueryShape[]): void {
    if (!this.have(shapes)) this.rearrange(shapes);
  }

  /** Fills the queries that no save covers, as a new registration would. */
  refillUnsaved(): void {
    const { all } = this;
    for (let at = 0; at < all.length; at++) if (!all[at].isSaved) this.refill(all[at]);
  }

  private register(terms: readonly QueryTerm[], buffered: boolean): TrackedQuery {
    ecs.registerQuery(this.world, [...terms], { buffered });
    return this.all[this.all.length - 1];
  }

  private onRegistered(tracked: TrackedQuery): void {
    const older = this.listed.get(tracked.hash);
    if (older) {
      older.standing = 'replaced';
      older.shape &&= { ...older.shape, replaced: true };
    }
    this.listed.set(tracked.hash, tracked);
    this.all.push(tracked);
    this.revision++;
  }

  private isSpent(tracked: TrackedQuery): boolean {
    const { allComponents, notComponents } = tracked.query;
    if (tracked.members.length > 0 || allComponents.length !== 1 || notComponents.length > 0) return false;
    const target = relationOf(allComponents[0]) && targetOf(allComponents[0]);
    return typeof target === 'number' && !this.ids.exists(target) && !tracked.isHeard;
  }

  private remove(queries: readonly TrackedQuery[]): void {
    for (const tracked of queries) {
      if (tracked.standing === 'listed') this.listed.delete(tracked.hash);
      tracked.standing = 'removed';
      if (tracked.isHeard) this.context.queries.delete(tracked.query);
      else this.unlink(tracked);
    }
    this.all = this.all.filter((tracked) => tracked.standing !== 'removed' || tracked.isHeard);
    this.revision++;
  }

  private unlink({ query }: TrackedQuery): void {
    this.context.queries.delete(query);
    this.context.notQueries.delete(query);
    for (const component of query.allComponents) this.components.dataOf(component).queries.delete(query);
  }

  private link({ query, standing }: TrackedQuery): void {
    if (standing !== 'removed') this.context.queries.add(query);
    if (query.notComponents.length > 0) this.context.notQueries.add(query);
    for (const component of query.allComponents) this.components.dataOf(component).queries.add(query);
  }

  private rearrange(shapes: readonly QueryShape[]): void {
    const byShape = new Map(this.all.map((tracked) => [tracked.shape, tracked]));
    const spare = new Set(this.all);
    for (const shape of shapes) spare.delete(byShape.get(shape) as TrackedQuery);
    // The oldest of equal queries is the one that the level's observers have.
    const byKey = new Map([...spare].reverse().map((tracked) => [tracked.hash + tracked.buffered, tracked]));
    const reuse = ({ terms, buffered }: QueryShape): TrackedQuery => {
      const equal = byKey.get(hashOf(terms, this.idOf) + buffered);
      return equal && spare.delete(equal) ? equal : this.register(terms, buffered);
    };
    const wanted = shapes.map((shape) => byShape.get(shape) ?? reuse(shape));

    for (const tracked of this.all) this.unlink(tracked);
    this.listed.clear();
    for (const [at, tracked] of wanted.entries()) {
      tracked.shape = shapes[at];
      tracked.standing = shapes[at].replaced ? 'replaced' : 'listed';
      if (!shapes[at].replaced) this.listed.set(tracked.hash, tracked);
    }
    for (const tracked of spare) if (tracked.isSaved) tracked.standing = tracked.isHeard ? 'dormant' : 'removed';
    this.all = [...wanted, ...[...spare].filter((tracked) => tracked.isHeard)];
    for (const tracked of this.all) this.link(tracked);
    this.revision++;
  }

  private refill(tracked: TrackedQuery): void {
    const { query, members, leaving } = tracked;
    const { dense, aliveCount } = this.ids.index;
    while (leaving.length > 0) leaving.pop();
    while (members.length > 0) query.remove(members[members.length - 1]);
    for (let at = 0; at < aliveCount; at++) {
      const eid = dense[at];
      if (!ecs.hasComponent(this.world, eid, ecs.Prefab) && tracked.admits(this.context.entityMasks, eid))
        query.add(eid);
    }
  }
}
