import { addPair, finish, setBatchBytes } from './batch';
import { pairGroups } from './groups';
import { bucketCount, LARGE, mostCells, slotCount, startOf } from './ring';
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
  zAt,
  zs,
} from './slots';
import { isInReach, sieveAround, squaredDistance } from './within';

/** Pairs one circle with the slots below `before`. */
function seek(before: i32, row: i32, x: f64, y: f64, z: f64, radius: f64): void {
  const distance = headerAt(QUERY_DISTANCE);
  const passed = sieveAround(x, y, z, radius, distance);
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    const isHit = isInReach(squaredDistance(slot, x, y, z), distance + (radius + radiusAt(slot)));
    inline.always(addPair(row, intAt(rows, slot), bool(i32(isHit) & i32(slot < before))));
  }
}

/** Small rows go in groups, if the ring is large enough for that. Each other row seeks the slots before it. */
export function pairs(): void {
  const cells = cellsApart(reachOf(headerAt(QUERY_DISTANCE), headerAt(LARGEST_SMALL_RADIUS)));
  const grouped = cells <= mostCells ? startOf(bucketCount + LARGE) : 0;
  setBatchBytes(0);
  pairGroups(grouped, cells);
  for (let slot = grouped; slot < slotCount; slot++) {
    const z = zAt(zs, slot);
    seek(slot, intAt(rows, slot), floatAt(xs, slot), floatAt(ys, slot), z, radiusAt(slot));
  }
  finish();
}

/** Each of another grid's `count` slots seeks this grid's. The addresses are those of the other's sorted arrays. */
export function pairsWith(count: i32, itsRows: usize, itsXs: usize, itsYs: usize, itsZs: usize, itsRadii: usize): void {
  setBatchBytes(0);
  for (let slot = 0; slot < count; slot++) {
    const z = zAt(itsZs, slot);
    const radius = itsRadii ? floatAt(itsRadii, slot) : 0;
    seek(i32.MAX_VALUE, intAt(itsRows, slot), floatAt(itsXs, slot), floatAt(itsYs, slot), z, radius);
  }
  finish();
}
