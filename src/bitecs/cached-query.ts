import type { QueryTerm, World } from 'bitecs';
import { requireKnownOptions } from '../core/options.js';
import { ecs } from './internals/library.js';
import { isHierarchyTerm } from './internals/terms.js';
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
export function cachedQuery(world: World, terms: readonly QueryTerm[], options: CachedQueryOptions = {}): CachedQuery {
  const { label, lifetime, host } = stateOf(world, 'cachedQuery()');
  const owner = `cachedQuery() on ${label}`;
  requireKnownOptions(owner, options, ['commit']);
  if (!Array.isArray(terms) || !terms.every((term) => Object(term) === term)) {
    throw new TypeError(`${owner}: terms must be an array of bitECS components and operators.`);
  }
  const { commit = true } = options;
  const ownTerms = [...terms];
  if (ownTerms.some(isHierarchyTerm)) {
    return (): readonly number[] => {
      lifetime.requireLive();
      return ecs.query(world, ownTerms) as readonly number[];
    };
  }
  let tracked = host.queries.find(ownTerms);
  return (): readonly number[] => {
    if (tracked.standing !== 'listed') {
      lifetime.requireLive();
      tracked = host.queries.find(ownTerms);
    }
    if (commit && tracked.leaving.length > 0) tracked.commit();
    return tracked.members;
  };
}
