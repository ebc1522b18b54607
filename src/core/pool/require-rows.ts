import { Lifetime } from '../arena/lifetime.js';
import { requireCount, requireInstance } from '../errors.js';
import { pinned } from '../pinned.js';
import type { Rows } from './rows.js';

/** Throws a `TypeError` unless `table` is one, and a `LifetimeError` if it has died. */
export const requireRows = /* @__PURE__ */ pinned((owner: string, table: Rows): void => {
  const lifetime = table?.rowStates && table.lifetime;
  requireInstance(owner, lifetime, Lifetime, 'Lifetime', 'a table: a Pool, or entityPool.view(columns) for stores');
  lifetime.requireLive();
});

/** Checks the arguments of a table's `killMany`. */
export const requireRowList = /* @__PURE__ */ pinned((owner: string, rows: Int32Array, count: number): void => {
  if (!(rows instanceof Int32Array)) throw new TypeError(`${owner}: killMany() takes an Int32Array and a count.`);
  requireCount(owner, 'count', count, rows.length);
});
