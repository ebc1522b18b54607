// A search for the nearest row goes through shells around the point. Each reaches twice as far as the one before.

import { comesBefore, rank, setKey } from './ranking';
import { cellsPerUnit } from './ring';
import { coversAll, reachOf } from './runs';
import {
  found,
  headerAt,
  intAt,
  isAlive,
  NONE,
  QUERY_DISTANCE,
  QUERY_X,
  QUERY_Y,
  QUERY_Z,
  radiusAt,
  rows,
  setInt,
} from './slots';
import { isInReach, sieveAround, squaredDistance } from './within';

/** Whether the shell that ends at `limit` takes all the rest. */
function isLast(limit: f64): bool {
  return !(limit < headerAt(QUERY_DISTANCE)) || coversAll(reachOf(limit, 0));
}

/** Lists in `found` the live slots of one shell, with their gaps as keys. Returns their count, or `NONE` past the last. */
function collect(shell: i32): i32 {
  const outer = f64(1 << shell) / (2 * cellsPerUnit);
  const inner = outer / 2;
  if (shell > 0 && isLast(inner)) return NONE;
  const x = headerAt(QUERY_X);
  const y = headerAt(QUERY_Y);
  const z = headerAt(QUERY_Z);
  const maxDistance = headerAt(QUERY_DISTANCE);
  const takesRest = isLast(outer);
  const passed = sieveAround(i32.MAX_VALUE, x, y, z, 0, takesRest ? maxDistance : outer);
  let count = 0;
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    const radius = radiusAt(slot);
    const distanceSquared = squaredDistance(slot, x, y, z);
    const gap = radius === f64.POSITIVE_INFINITY ? -radius : sqrt(distanceSquared) - radius;
    const isInShell = (shell === 0 || gap > inner) && (takesRest || gap <= outer);
    if (!isInShell || !isInReach(distanceSquared, maxDistance + radius) || !isAlive(intAt(rows, slot))) continue;
    setKey(slot, gap);
    setInt(found, count++, slot);
  }
  return count;
}

export function nearestFirst(shell: i32): i32 {
  const count = collect(shell);
  rank(count);
  return count;
}

export function nearest(skippedRow: i32): i32 {
  let best = NONE;
  for (let shell = 0, count = 0; best === NONE && count !== NONE; shell++) {
    count = collect(shell);
    for (let index = 0; index < count; index++) {
      const slot = intAt(found, index);
      if (intAt(rows, slot) !== skippedRow && (best === NONE || comesBefore(slot, best))) best = slot;
    }
  }
  return best;
}
