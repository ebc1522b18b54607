// The steps of a rebuild.

import { AT_INFINITY, bucketCount, fourBuckets, LARGE, NOWHERE, setRing } from './ring';
import {
  found,
  fourAt,
  header,
  headerAt,
  intAt,
  isAlive,
  LARGEST_SMALL_RADIUS,
  radii,
  rows,
  runs,
  setInt,
  starts,
  xs,
  ys,
  zs,
} from './slots';

declare const cellSize: f64;

/** Lists the live rows in `found`. */
export function listLiveRows(firstRow: i32, endRow: i32, liveCount: i32): void {
  if (liveCount === endRow - firstRow) {
    let four = i32x4.add(i32x4.splat(firstRow), i32x4(0, 1, 2, 3));
    for (let index = 0; index < liveCount; index += 4) {
      v128.store(found + 4 * index, four);
      four = i32x4.add(four, i32x4.splat(4));
    }
    return;
  }
  for (let row = firstRow, count = 0; row < endRow && count < liveCount; row++) {
    setInt(found, count, row);
    count += i32(isAlive(row));
  }
}

function gatherFloats(column: usize, list: usize, count: i32, target: usize): bool {
  const first = intAt(list, 0);
  if (list === found && count > 0 && intAt(list, count - 1) - first === count - 1) {
    memory.copy(target, column + 4 * first, 4 * count);
  } else {
    for (let index = 0; index < count; index++) setInt(target, index, intAt(column, intAt(list, index)));
  }
  return true;
}

function gatherConverted<T>(column: usize, list: usize, count: i32, target: usize): bool {
  for (let index = 0; index < count; index++) {
    const value = load<T>(column + sizeof<T>() * intAt(list, index));
    store<f32>(target + 4 * index, f32(value));
    if (sizeof<T>() > 2 && abs(f64(f32(value)) - f64(value)) > 0) return false;
  }
  return true;
}

/**
 * Copies a column's values, for the rows in `list`, to 32-bit floats at `target`. Fails if one does not fit. `type` is an
 * index into `COLUMN_TYPES` of src/core/grid/simd/backend.ts.
 */
export function gather(column: usize, type: i32, list: usize, count: i32, target: usize): bool {
  if (type === 0) return gatherFloats(column, list, count, target);
  if (type === 1) return gatherConverted<f64>(column, list, count, target);
  if (type === 2) return gatherConverted<i32>(column, list, count, target);
  if (type === 3) return gatherConverted<u32>(column, list, count, target);
  if (type === 4) return gatherConverted<i16>(column, list, count, target);
  if (type === 5) return gatherConverted<u16>(column, list, count, target);
  if (type === 6) return gatherConverted<i8>(column, list, count, target);
  return gatherConverted<u8>(column, list, count, target);
}

/** Notes the largest radius of at most `cells` cells, and returns how many are above that. */
export function survey(count: i32, cells: i32): i32 {
  const limit = f32x4.splat(f32(cells * cellSize));
  let largest = i32x4.splat(0);
  let large = i32x4.splat(0);
  v128.store(radii + 4 * count, largest);
  for (let index = 0; index < count; index += 4) {
    const four = fourAt(radii, index);
    large = i32x4.sub(large, f32x4.gt(four, limit));
    largest = i32x4.max_s(largest, v128.and(four, f32x4.le(four, limit)));
  }
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 2, 3, 0, 1));
  largest = i32x4.max_s(largest, i32x4.shuffle(largest, largest, 1, 0, 3, 2));
  store<f64>(header + 8 * LARGEST_SMALL_RADIUS, f32x4.extract_lane(largest, 0));
  large = i32x4.add(large, i32x4.shuffle(large, large, 2, 3, 0, 1));
  return i32x4.extract_lane(large, 0) + i32x4.extract_lane(large, 1);
}

/** Writes the bucket of each gathered row to `buckets`. */
function findBuckets(count: i32, buckets: usize): void {
  const largestSmall = f32x4.splat(f32(headerAt(LARGEST_SMALL_RADIUS)));
  const infinity = f32x4.splat(f32.POSITIVE_INFINITY);
  const large = i32x4.splat(bucketCount + LARGE);
  const atInfinity = i32x4.splat(bucketCount + AT_INFINITY);
  const nowhere = i32x4.splat(bucketCount + NOWHERE);
  for (let index = 0; index < count; index += 4) {
    const x = fourAt(xs, index);
    const y = fourAt(ys, index);
    const z = AXES === 3 ? fourAt(zs, index) : y;
    // It is NaN if any of them is.
    let extent = f32x4.max(f32x4.abs(x), f32x4.abs(y));
    if (AXES === 3) extent = f32x4.max(extent, f32x4.abs(z));
    let isSomewhere = f32x4.eq(extent, extent);
    let four = v128.bitselect(atInfinity, fourBuckets(x, y, z), f32x4.eq(extent, infinity));
    if (radii) {
      const radius = fourAt(radii, index);
      four = v128.bitselect(large, four, f32x4.gt(radius, largestSmall));
      isSomewhere = v128.and(isSomewhere, f32x4.eq(radius, radius));
    }
    v128.store(buckets + 4 * index, v128.bitselect(four, nowhere, isSomewhere));
  }
}

/** Adds to each element all that come before it. */
function addUp(array: usize, length: i32): void {
  const zeros = i32x4.splat(0);
  let carried = zeros;
  for (let index = 0; index < length; index += 4) {
    let sums = fourAt(array, index);
    sums = i32x4.add(sums, i32x4.shuffle(zeros, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, i32x4.shuffle(zeros, sums, 2, 3, 4, 5));
    v128.store(array + 4 * index, i32x4.add(sums, carried));
    carried = i32x4.add(carried, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
  }
}

/** Adds 1 to an element, and returns what it was. */
function increment(array: usize, index: i32): i32 {
  const value = intAt(array, index);
  setInt(array, index, value + 1);
  return value;
}

/** A counting sort of the live rows, from `found` into `rows`. */
export function sort(count: i32, ringBuckets: i32, strideY: i32, strideZ: i32, span: i32, mostCells: i32): void {
  setRing(ringBuckets, strideY, strideZ, span, mostCells);
  const buckets = runs;
  const startsLength = bucketCount + 8;
  findBuckets(count, buckets);
  // Each bucket is counted two places on and filled through the next, which leaves `starts` right.
  memory.fill(starts, 0, 4 * startsLength);
  for (let index = 0; index < count; index++) increment(starts + 8, intAt(buckets, index));
  addUp(starts, startsLength);
  for (let index = 0; index < count; index++) {
    setInt(rows, increment(starts + 4, intAt(buckets, index)), intAt(found, index));
  }
}
