import type { HandleTable } from './handle-table.js';
import type { Pool } from './pool.js';
import type { RowStorage } from './row-storage.js';

// Both ways of closing a pool's gaps leave every kill flag clear.

/** Moves the last live rows into the gaps: work in proportion to the kills. */
export function fillGapsFromEnd(pool: Pool, storage: RowStorage, handles: HandleTable | undefined): void {
  const { count, killCount, killFlags, killedRows, scratchRows, liveCount } = pool;
  let source = count;
  let moves = 0;
  for (let kill = 0; kill < killCount; kill++) {
    const gap = killedRows[kill];
    if (gap >= liveCount) continue;
    do source--;
    while (killFlags[source] !== 0);
    killFlags[gap] = 0;
    killedRows[moves] = gap;
    scratchRows[moves++] = source;
    handles?.move(source, gap);
  }
  killFlags.fill(0, liveCount, count);
  storage.moveRows(killedRows, scratchRows, moves);
}

/** Slides every run of live rows down, which keeps their order. */
export function slideOverGaps(pool: Pool, storage: RowStorage, handles: HandleTable | undefined): void {
  const { count, killCount, killFlags } = pool;
  let gap = killFlags.indexOf(1);
  for (let closed = 1; closed <= killCount; closed++) {
    killFlags[gap] = 0;
    const from = gap + 1;
    gap = closed < killCount ? killFlags.indexOf(1, from) : count;
    if (from < gap) storage.slideRows(from - closed, from, gap);
    if (handles) for (let row = from; row < gap; row++) handles.move(row, row - closed);
  }
}
