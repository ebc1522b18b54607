import type { ViewContainer } from 'pixi.js';
import type { Pool } from '../core/index.js';

const viewsOfPools = new WeakMap<Pool, Set<ViewContainer>>();

/**
 * The set of views that die with `pool`. An arena cannot forget a destructor, so a pool has one for all its views,
 * however many come and go.
 */
export function viewsOf(pool: Pool): Set<ViewContainer> {
  const known = viewsOfPools.get(pool);
  if (known) return known;
  const views = new Set<ViewContainer>();
  viewsOfPools.set(pool, views);

  // A rewind to a mark newer than the pool runs this too, and only afterwards can the two cases be told apart.
  const watch = (): void =>
    pool.arena.onReset(() => {
      for (const view of views) view.unload();
      queueMicrotask(() => {
        if (!pool.disposed) watch();
        else for (const view of views) view.destroy();
      });
    });
  watch();
  return views;
}
