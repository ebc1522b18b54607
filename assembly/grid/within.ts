import { addAround, reachOf } from './runs';
import { sieve } from './sieve';
import { found, header, intAt, isAlive, radiusAt, rowAt, runs, setInt, xAt, yAt, zAt } from './slots';
import { squared } from './vectors';

export function squaredDistance(slot: i32, x: f64, y: f64, z: f64): f64 {
  return squared(xAt(slot) - x, yAt(slot) - y, zAt(slot) - z);
}

/** The exact test. */
export function isInReach(distanceSquared: f64, reach: f64): bool {
  return bool(i32(reach >= 0) & i32(distanceSquared <= reach * reach));
}

/** Lists in `found` the slots that may be within `distance` of a circle, and returns their count. */
export function sieveAround(x: f64, y: f64, z: f64, radius: f64, distance: f64): i32 {
  const runsEnd = addAround(runs, x, y, z, 0, 0, 0, reachOf(distance, radius), 1);
  return inline.always(sieve(0, runsEnd, x, y, z, 0, 0, 0, radius, distance));
}

/** Lists in `found` the slots of the live rows within the query's distance of its point, and returns their count. */
export function within(): i32 {
  const x = header.x;
  const y = header.y;
  const z = header.z;
  const distance = header.distance;
  const passed = sieveAround(x, y, z, 0, distance);
  let count = 0;
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    setInt(found, count, slot);
    count += i32(isInReach(squaredDistance(slot, x, y, z), distance + radiusAt(slot))) & i32(isAlive(rowAt(slot)));
  }
  return count;
}
