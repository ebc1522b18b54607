import { Lifetime } from '../arena/lifetime.js';
import { requireInstance } from '../errors.js';
import { pinned } from '../pinned.js';
import type { Rows } from './rows.js';

/** Throws a `TypeError` unless `table` is one, and a `LifetimeError` if it has died. */
export const requireRows = /* @__PURE__ */ pinned((owner: string, table: Rows): void => {
  const lifetime = table?.rowStates && table.lifetime;
  requireInstance(owner, lifetime, Lifetime, 'Lifetime', 'a table: a Pool, or entityPool.view(columns) for stores');
  lifetime.requireLive();
});
