import { addPair, finish, flush, setBatchBytes } from './batch';
import { pairCirclesQuickly, pairPointsQuickly, prepareLoop } from './group-loop';
import { bucketOf, findBuckets, firstBucketOf, GROUP_SIZE, isWhole, spreadOf } from './groups';
import { beside, bucketCount, LARGE, mostCells, slotCount, startOf } from './ring';
import { addBox, addLine, cellsApart, RUN_BYTES, reachOf, runFrom, runTo } from './runs';
import { floatAt, found, header, intAt, radii, radiusAt, rowAt, runs, xAt, yAt, zAt } from './slots';
import { isInReach, sieveAround, squaredDistance } from './within';

function testExactly(seeker: i32, slot: i32): void {
  const distanceSquared = squaredDistance(seeker, xAt(slot), yAt(slot), zAt(slot));
  const reach = header.distance + (radiusAt(seeker) + radiusAt(slot));
  addPair(rowAt(seeker), rowAt(slot), isInReach(distanceSquared, reach));
}

/** Pairs a whole group, or one row, in 64-bit floats. They lie in the buckets from `first` to `first + spread`. */
function pairExactly(group: i32, size: i32, first: i32, spread: i32, cells: i32): void {
  for (let pair = 0; size > 1 && pair < 6; pair++) {
    testExactly(group + (pair & 3), group + ((pair + 1 + (pair >> 2)) & 3));
  }
  const side = 2 * cells + 1;
  let end = addLine(runs, group + size, first + spread + cells + 1, 0);
  end = addBox(end, beside(first, -cells, 1, 0), side + spread, cells, 1, 0);
  if (AXES === 3) end = addBox(end, beside(first, -cells, -cells, 1), side + spread, side, cells, 0);
  for (let run = runs; run < end; run += RUN_BYTES) {
    for (let slot = runFrom(run); slot < runTo(run); slot++) {
      for (let seeker = group; seeker < group + size; seeker++) testExactly(seeker, slot);
    }
  }
}

/** Adds the pairs among the first `count` slots, which are at most `cells` cells apart. */
function pairGroups(count: i32, cells: i32): void {
  prepareLoop();
  findBuckets(count);
  for (let group = 0; group < count; flush()) {
    // The SIMD loop does what it can, and leaves the odd group to exact code.
    const next = radii ? pairCirclesQuickly(group, count, cells) : pairPointsQuickly(group, count, cells);
    if (next > group) {
      group = next;
      continue;
    }
    if (isWhole(group, count, cells)) {
      pairExactly(group, GROUP_SIZE, firstBucketOf(group), spreadOf(group), cells);
    } else {
      for (let slot = group; slot < min(group + GROUP_SIZE, count); slot++)
        pairExactly(slot, 1, bucketOf(slot), 0, cells);
    }
    group += GROUP_SIZE;
  }
}

/** Pairs one circle with the slots below `before`. */
function seek(before: i32, row: i32, x: f64, y: f64, z: f64, radius: f64): void {
  const distance = header.distance;
  const passed = sieveAround(x, y, z, radius, distance);
  for (let index = 0; index < passed; index++) {
    const slot = intAt(found, index);
    const isHit = isInReach(squaredDistance(slot, x, y, z), distance + (radius + radiusAt(slot)));
    inline.always(addPair(row, rowAt(slot), bool(i32(isHit) & i32(slot < before))));
  }
}

/** Small rows go in groups, if the ring is large enough for that. Each other row seeks the slots before it. */
export function pairs(): void {
  const cells = cellsApart(reachOf(header.distance, header.largestSmallRadius));
  const grouped = cells <= mostCells ? startOf(bucketCount + LARGE) : 0;
  setBatchBytes(0);
  pairGroups(grouped, cells);
  for (let slot = grouped; slot < slotCount; slot++) {
    const z = zAt(slot);
    seek(slot, rowAt(slot), xAt(slot), yAt(slot), z, radiusAt(slot));
  }
  finish();
}

/** Each of another grid's `count` slots seeks this grid's. The addresses are those of the other's sorted arrays. */
export function pairsWith(count: i32, itsRows: usize, itsXs: usize, itsYs: usize, itsZs: usize, itsRadii: usize): void {
  setBatchBytes(0);
  for (let slot = 0; slot < count; slot++) {
    const z = AXES === 3 ? floatAt(itsZs, slot) : 0;
    const radius = itsRadii ? floatAt(itsRadii, slot) : 0;
    seek(i32.MAX_VALUE, intAt(itsRows, slot), floatAt(itsXs, slot), floatAt(itsYs, slot), z, radius);
  }
  finish();
}
