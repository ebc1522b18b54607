import { finish, makeRoom, OTHERS, SEEKERS } from './batch';
import { pairGroups } from './groups';
import { bucketCount, LARGE, mostCells, NOWHERE, startOf } from './ring';
import { cellsApart, reachOf } from './runs';
import {
  floatAt,
  found,
  headerAt,
  intAt,
  LARGEST_SMALL_RADIUS,
  QUERY_DISTANCE,
  radiusAt,
  rows,
  xs,
  ys,
  zs,
} from './slots';
import { isInReach, sieveAround, squaredDistance } from './within';

/** Pairs one circle with the slots below `before`. */
function seek(written: usize, before: i32, row: i32, x: f64, y: f64, z: f64, radius: f64): usize {
  const distance = headerAt(QUERY_DISTANCE);
  const passed = sieveAround(before, x, y, z, radius, distance);
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    written = makeRoom(written);
    store<i32>(SEEKERS + written, row);
    store<i32>(OTHERS + written, intAt(rows, slot));
    written += 4 * i32(isInReach(squaredDistance(slot, x, y, z), distance + (radius + radiusAt(slot))));
  }
  return written;
}

/** Small rows go in groups, if the ring is large enough for that. Each other row seeks the slots before it. */
export function pairs(): void {
  const cells = cellsApart(reachOf(headerAt(QUERY_DISTANCE), headerAt(LARGEST_SMALL_RADIUS)));
  const grouped = cells <= mostCells ? startOf(bucketCount + LARGE) : 0;
  let written = pairGroups(grouped, cells);
  for (let slot = grouped, end = startOf(bucketCount + NOWHERE); slot < end; slot++) {
    const z = AXES === 3 ? floatAt(zs, slot) : 0;
    written = seek(written, slot, intAt(rows, slot), floatAt(xs, slot), floatAt(ys, slot), z, radiusAt(slot));
  }
  finish(written);
}

/** Each of another grid's `count` slots seeks this grid's. The addresses are those of the other's sorted arrays. */
export function pairsWith(count: i32, itsRows: usize, itsXs: usize, itsYs: usize, itsZs: usize, itsRadii: usize): void {
  let written: usize = 0;
  for (let slot = 0; slot < count; slot++) {
    const z = AXES === 3 ? floatAt(itsZs, slot) : 0;
    const radius = itsRadii ? floatAt(itsRadii, slot) : 0;
    written = seek(written, i32.MAX_VALUE, intAt(itsRows, slot), floatAt(itsXs, slot), floatAt(itsYs, slot), z, radius);
  }
  finish(written);
}
