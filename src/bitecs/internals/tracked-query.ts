import type { QueryTerm } from 'bitecs';
import { overwrite } from './arrays.js';
import type { Query } from './library.js';

export type Observer = (eid: number) => void;

export interface Audience {
  onSubscription(): void;
  tell(observers: ReadonlySet<Observer>, eid: number): void;
}

/** Stands in for a query's observable, which hides whether anyone listens. */
class Observers {
  private readonly callbacks = new Set<Observer>();

  constructor(private readonly audience: Audience) {}

  get isHeard(): boolean {
    return this.callbacks.size > 0;
  }

  subscribe(callback: Observer): () => void {
    this.callbacks.add(callback);
    this.audience.onSubscription();
    return (): void => {
      this.callbacks.delete(callback);
      this.audience.onSubscription();
    };
  }

  notify(eid: number): void {
    if (this.isHeard) this.audience.tell(this.callbacks, eid);
  }
}

/** What it takes to register a query again. */
export interface QueryShape {
  readonly terms: readonly QueryTerm[];
  /** It was registered by `asBuffer`. */
  readonly buffered: boolean;
  /** A later registration of the same terms has taken its place, so `query()` no longer gives it. */
  readonly replaced: boolean;
}

/**
 * - `listed`: `query()` gives it.
 * - `replaced`: see `QueryShape`.
 * - `dormant`: a restore has undone its registration. It is kept up to date for its observers, and is not saved.
 * - `removed`: dropped. If it has observers, bitECS still tells them of components that come and go.
 */
export type Standing = 'listed' | 'replaced' | 'dormant' | 'removed';

/** An `asBuffer` query hides its array, and makes a view at each look. This keeps a plain array in the same order. */
function mirror(query: Query): number[] {
  const members: number[] = [];
  const { add, remove, has, reset, sort, sparse } = query;
  query.add = (eid): void => {
    if (!has(eid)) members.push(eid);
    add(eid);
  };
  query.remove = (eid): void => {
    if (!has(eid)) return;
    const last = members.pop() as number;
    if (last !== eid) members[sparse[eid]] = last;
    remove(eid);
  };
  query.reset = (): void => {
    members.length = 0;
    reset();
  };
  query.sort = (compare): void => {
    sort(compare);
    for (const [position, eid] of query.dense.entries()) members[position] = eid;
  };
  return members;
}

/** One of bitECS's queries, from the moment of its registration. */
export class TrackedQuery {
  /** Its entities, in order, with those whose removal is not yet committed. */
  readonly members: number[];
  /** Those, in the order in which they left. */
  readonly leaving: number[];
  readonly buffered: boolean;
  readonly onAdd: Observers;
  readonly onRemove: Observers;
  standing: Standing = 'listed';
  /** Made when it is first needed, and again after it is replaced. */
  shape: QueryShape | undefined = undefined;

  constructor(
    readonly query: Query,
    readonly hash: string,
    audience: Audience,
  ) {
    this.buffered = !Array.isArray(query.dense);
    this.members = this.buffered ? mirror(query) : (query.dense as number[]);
    this.leaving = query.toRemove.dense as number[];
    query.addObservable = this.onAdd = new Observers(audience);
    query.removeObservable = this.onRemove = new Observers(audience);
  }

  get isHeard(): boolean {
    return this.onAdd.isHeard || this.onRemove.isHeard;
  }

  get isSaved(): boolean {
    return this.standing === 'listed' || this.standing === 'replaced';
  }

  /** It holds what existed when it was registered, and bitECS never adds to it. */
  get isTermless(): boolean {
    return this.query.allComponents.length === 0;
  }

  /** Whether an entity's masks match the terms. They are by generation, and then by id. */
  admits(masksById: readonly number[][], eid: number): boolean {
    const { generations, masks, notMasks, orMasks, orComponents } = this.query;
    let anyOr = orComponents.length === 0;
    for (let at = 0; at < generations.length; at++) {
      const generation = generations[at];
      const held = masksById[generation]?.[eid] ?? 0;
      if (held & notMasks[generation] || ~held & masks[generation]) return false;
      anyOr ||= (held & orMasks[generation]) !== 0;
    }
    return anyOr;
  }

  /** Whether the entity is in it, and not about to leave. */
  keeps(eid: number): boolean {
    return this.query.has(eid) && !this.query.toRemove.has(eid);
  }

  /** Like bitECS's commit, but for this query alone, and without garbage. */
  commit(): void {
    const { leaving, query } = this;
    for (let at = 0; at < leaving.length; at++) query.remove(leaving[at]);
    while (leaving.length > 0) leaving.pop();
  }

  /** Replaces the entities, of which none is leaving. */
  restore(words: Int32Array, at: number, count: number): void {
    const { members, leaving, query } = this;
    while (leaving.length > 0) leaving.pop();
    if (this.buffered) {
      while (members.length > 0) query.remove(members[members.length - 1]);
      for (let position = 0; position < count; position++) query.add(words[at + position]);
      return;
    }
    const { sparse } = query;
    overwrite(members, 0, words, at, count);
    for (let position = 0; position < count; position++) sparse[words[at + position]] = position;
  }
}
