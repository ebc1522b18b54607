import { COUNT, KILL_COUNT, type PoolState } from './pool-state.js';
import { ROW_ALIVE, ROW_KILLED } from './rows.js';

// Both ways of closing a pool's gaps leave every state `ROW_ALIVE`. They return false if the states and the list of killed
// rows disagree, which only a stray write can cause.

/** Moves the last live rows into the gaps: work in proportion to the kills. */
export function fillGapsFromEnd({ words, rowStates, killedRows, storage, handles }: PoolState): boolean {
  const count = words[COUNT];
  const killCount = words[KILL_COUNT];
  const liveCount = count - killCount;
  const { byRow } = handles;
  let source = count;
  let moves = 0;
  for (let kill = 0; kill < killCount; kill++) {
    const gap = killedRows[kill];
    if (gap >= liveCount) continue;
    do source--;
    while (source >= liveCount && rowStates[source] !== ROW_ALIVE);
    if (source < liveCount) return false;
    rowStates[gap] = ROW_ALIVE;
    byRow[gap] = byRow[source];
    killedRows[moves] = gap;
    // There is room behind the list, because each move takes a live row.
    killedRows[killCount + moves++] = source;
  }
  rowStates.fill(ROW_ALIVE, liveCount, count);
  storage.moveRows(killedRows, killCount, moves);
  handles.noteMoves(killedRows, moves);
  return true;
}

/** Slides every run of live rows down, which keeps their order. */
export function slideOverGaps({ words, rowStates, storage, handles }: PoolState): boolean {
  const count = words[COUNT];
  const killCount = words[KILL_COUNT];
  let gap = rowStates.indexOf(ROW_KILLED);
  for (let closed = 1; closed <= killCount; closed++) {
    if (gap < 0 || gap >= count) return false;
    rowStates[gap] = ROW_ALIVE;
    const from = gap + 1;
    gap = closed < killCount ? Math.min(rowStates.indexOf(ROW_KILLED, from), count) : count;
    if (from >= gap) continue;
    storage.slideRows(from - closed, from, gap);
    handles.byRow.copyWithin(from - closed, from, gap);
  }
  handles.noteMoves();
  return true;
}
