// Lists the runs of slots that a search must test. Each function appends at the address `end`, and returns the new end.

import {
  beside,
  bucketCount,
  cellAt,
  cellsIn,
  fourBuckets,
  LARGE,
  mostCells,
  NOT_FINITE,
  slotCount,
  span,
  startOf,
} from './ring';
import { header } from './slots';

export const RUN_BYTES = 12;

/** Four points share their runs while their buckets are at most this many boxes apart. */
const WIDEST_SPREAD_IN_BOXES = 6;

export function runFrom(run: usize): i32 {
  return load<i32>(run);
}

export function runTo(run: usize): i32 {
  return load<i32>(run, 4);
}

function addRun(end: usize, from: i32, to: i32, lanes: i32): usize {
  store<i32>(end, from);
  store<i32>(end, to, 4);
  store<i32>(end, lanes, 8);
  // Drops an empty run, with no branch that the processor could not predict.
  return end + (((from - to) >> 31) & RUN_BYTES);
}

/** The slots from `from` up to a bucket, which may lie past the end of the ring. */
export function addLine(end: usize, from: i32, endBucket: i32, lanes: i32): usize {
  end = addRun(end, from, startOf(min(endBucket, bucketCount)), lanes);
  return endBucket > bucketCount ? addRun(end, 0, startOf(endBucket - bucketCount), lanes) : end;
}

/** A box of cells whose first lies in the bucket `corner`. */
export function addBox(end: usize, corner: i32, width: i32, height: i32, depth: i32, lanes: i32): usize {
  let z = 0;
  do {
    let y = 0;
    do {
      const left = beside(corner, 0, y, z);
      end = inline.always(addLine(end, startOf(left), left + width, lanes));
    } while (++y < height);
  } while (AXES === 3 && ++z < depth);
  return end;
}

function addLargeRows(end: usize, lanes: i32): usize {
  return addRun(end, startOf(bucketCount + LARGE), startOf(bucketCount + LARGE + 1), lanes);
}

/** How far from a circle's centre a small row can be, and still be within `distance` of it. */
export function reachOf(distance: f64, radius: f64): f64 {
  return distance + (radius + header.largestSmallRadius);
}

/** Whether a search of this reach tests every row. */
export function coversAll(reach: f64): bool {
  return !(cellsIn(abs(reach)) < mostCells);
}

/** The slots that may be within `reach` of a box, which has its centre at x, y, z. A point is a box of size 0. */
export function addAround(
  end: usize,
  x: f64,
  y: f64,
  z: f64,
  halfX: f64,
  halfY: f64,
  halfZ: f64,
  reach: f64,
  lanes: i32,
): usize {
  const isFinitePoint = (AXES === 3 ? x * 0 + y * 0 + z * 0 : x * 0 + y * 0) === 0;
  if (reach >= 0 && !Number.isFinite(reach * reach)) return addRun(end, 0, slotCount, lanes);
  if (reach >= 0 && isFinitePoint) {
    if (coversAll(reach + max(max(halfX, halfY), halfZ))) {
      return addRun(end, 0, startOf(bucketCount + NOT_FINITE), lanes);
    }
    const cellsX = cellsIn(reach + halfX);
    const cellsY = cellsIn(reach + halfY);
    const cellsZ = cellsIn(reach + halfZ);
    const left = cellAt(x, -cellsX);
    const top = cellAt(y, -cellsY);
    const front = cellAt(z, -cellsZ);
    const width = cellAt(x, cellsX) - left + 1;
    const height = cellAt(y, cellsY) - top + 1;
    const depth = cellAt(z, cellsZ) - front + 1;
    end = addBox(end, beside(0, left, top, front), width, height, depth, lanes);
  }
  return addLargeRows(end, lanes);
}

/** How many cells apart two points within `reach` can be. Above `mostCells`, the ring is too small for them. */
export function cellsApart(reach: f64): i32 {
  return reach > 0 ? i32(min<f64>(cellsIn(reach), mostCells)) + 1 : 1;
}

function greatest(four: v128): i32 {
  const two = i32x4.max_s(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return max(i32x4.extract_lane(two, 0), i32x4.extract_lane(two, 1));
}

function nextLane(four: v128): v128 {
  return i32x4.shuffle(four, four, 1, 2, 3, 0);
}

/** `SortedRowsKernels.around`, of src/core/sorted-rows.ts. */
export function around(x: v128, y: v128, z: v128, distance: v128, lanes: i32, end: usize): usize {
  const isIdle = i32x4.eq(v128.and(i32x4.splat(lanes), i32x4(1, 2, 4, 8)), i32x4.splat(0));
  // An idle lane becomes -1, which is below every bucket and every positive float.
  const buckets = inline.always(fourBuckets(x, y, z));
  const last = greatest(v128.or(buckets, isIdle));
  const spread = greatest(v128.or(i32x4.sub(i32x4.splat(last), buckets), isIdle));
  const reach = reachOf(reinterpret<f32>(greatest(v128.or(f32x4.abs(distance), isIdle))), 0);
  const cells = cellsApart(reach);
  const side = 2 * cells + 1;
  if (reach >= 0 && cells <= mostCells && spread <= min(span - side, WIDEST_SPREAD_IN_BOXES * side)) {
    const corner = beside(last - spread, -cells, -cells, -cells);
    return addLargeRows(inline.always(addBox(end, corner, side + spread, side, side, lanes)), lanes);
  }
  for (let lane = 1; lane <= lanes; lane <<= 1) {
    if (lanes & lane) {
      const laneReach = reachOf(f32x4.extract_lane(distance, 0), 0);
      const laneX = f32x4.extract_lane(x, 0);
      const laneY = f32x4.extract_lane(y, 0);
      end = addAround(end, laneX, laneY, f32x4.extract_lane(z, 0), 0, 0, 0, laneReach, lane);
    }
    x = nextLane(x);
    y = nextLane(y);
    z = nextLane(z);
    distance = nextLane(distance);
  }
  return end;
}
