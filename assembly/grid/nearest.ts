// A search for the nearest row goes through shells around the point. Each reaches twice as far as the one before.

import { rank, setKey } from './ranking';
import { cellsPerUnit } from './ring';
import { addAround, coversAll, RUN_BYTES, reachOf, runFrom, runTo } from './runs';
import { found, header, intAt, isAlive, NONE, radiusAt, rowAt, runs, setInt } from './slots';
import { isInReach, sieveAround, squaredDistance } from './within';

/** Whether the shell that ends at `limit` takes all the rest. */
function isLast(limit: f64): bool {
  return !(limit < header.distance) || coversAll(reachOf(limit, 0));
}

/** How far a row's edge is from the point. */
function gapOf(distanceSquared: f64, radius: f64): f64 {
  return radius === f64.POSITIVE_INFINITY ? -radius : sqrt(distanceSquared) - radius;
}

function isCandidate(slot: i32, distanceSquared: f64): bool {
  return isInReach(distanceSquared, header.distance + radiusAt(slot)) && isAlive(rowAt(slot));
}

/** `Searching.nearestFirst`, of src/core/grid/backend.ts. */
export function nearestFirst(shell: i32): i32 {
  const outer = f64(1 << shell) / (2 * cellsPerUnit);
  const inner = outer / 2;
  if (shell > 0 && isLast(inner)) return NONE;
  const x = header.x;
  const y = header.y;
  const z = header.z;
  const takesRest = isLast(outer);
  const passed = sieveAround(x, y, z, 0, takesRest ? header.distance : outer);
  let count = 0;
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    const distanceSquared = squaredDistance(slot, x, y, z);
    const gap = gapOf(distanceSquared, radiusAt(slot));
    const isInShell = (shell === 0 || gap > inner) && (takesRest || gap <= outer);
    if (!isInShell || !isCandidate(slot, distanceSquared)) continue;
    setKey(slot, gap);
    setInt(found, count++, slot);
  }
  rank(count);
  return count;
}

/** The first of `nearestFirst`, with no list. Once it has seen a row, no shell need reach further than that. */
export function nearest(skippedRow: i32): i32 {
  const x = header.x;
  const y = header.y;
  const z = header.z;
  let best = NONE;
  let leastGap = f64.POSITIVE_INFINITY;
  let limit = 1 / (2 * cellsPerUnit);
  while (true) {
    const takesRest = isLast(limit);
    const runsEnd = addAround(runs, x, y, z, 0, 0, 0, reachOf(takesRest ? header.distance : limit, 0), 1);
    for (let run = runs; run < runsEnd; run += RUN_BYTES) {
      for (let slot = runFrom(run), to = runTo(run); slot < to; slot++) {
        const distanceSquared = inline.always(squaredDistance(slot, x, y, z));
        const gap = inline.always(gapOf(distanceSquared, radiusAt(slot)));
        if (!(gap <= leastGap)) continue;
        const row = rowAt(slot);
        const isNearer = gap < leastGap || best === NONE || row < rowAt(best);
        if (!isNearer || row === skippedRow || !inline.always(isCandidate(slot, distanceSquared))) continue;
        best = slot;
        leastGap = gap;
      }
    }
    if (takesRest || leastGap <= limit) return best;
    limit = min(2 * limit, leastGap);
  }
}
