import { type QueryTerm, query, type World } from 'bitecs';
import { isHierarchyTerm } from './internals.js';
import { stateOf } from './world.js';

export interface CachedQueryOptions {
  /** False leaves removed entities in the result until the next commit, like bitECS's `noCommit`. */
  commit?: boolean;
}

/** Returns bitECS's own live array: do not edit it, and do not keep it past the tick. */
export type CachedQuery = () => readonly number[];

/**
 * A function that returns the same entities as `query(world, terms)`, with no garbage unless a term is a `Hierarchy`.
 * It commits only its own query's removals, so it disturbs no loop over another. It throws `LifetimeError` once the
 * world has died.
 */
export function cachedQuery(
  world: World,
  terms: readonly QueryTerm[],
  { commit = true }: CachedQueryOptions = {},
): CachedQuery {
  const state = stateOf(world, 'cachedQuery()');
  if (!Array.isArray(terms) || !terms.every((term) => Object(term) === term)) {
    throw new TypeError(`cachedQuery() on ${state.label}: terms must be an array of bitECS components and operators.`);
  }
  const { internals } = state;
  const ownTerms = [...terms];
  if (ownTerms.some(isHierarchyTerm)) {
    return (): readonly number[] => {
      state.requireLive();
      return query(world, ownTerms) as readonly number[];
    };
  }
  let found = internals.findQuery(ownTerms);
  let epoch = internals.queryEpoch;
  return (): readonly number[] => {
    if (epoch !== internals.queryEpoch) {
      state.requireLive();
      found = internals.findQuery(ownTerms);
      epoch = internals.queryEpoch;
    }
    return internals.entitiesOf(found, commit);
  };
}
