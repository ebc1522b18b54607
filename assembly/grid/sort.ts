// The steps of a rebuild. Hot loops test at their end, since only then does V8 move constants out of them.

import { bucketCount, fourBuckets, LARGE, NOT_FINITE, setRing } from './ring';
import { found, fourAt, header, intAt, isAlive, radii, rows, runs, setInt, starts, xs, ys, zs } from './slots';

declare const cellSize: f64;

// Kinds of column, as in src/core/grid/simd/backend.ts.
const FLOAT_32 = 0;
const SIGNED = 1;

/** Lists the live rows in `found`. */
export function listLiveRows(firstRow: i32, endRow: i32, liveCount: i32): void {
  if (liveCount === endRow - firstRow) {
    let four = i32x4.add(i32x4.splat(firstRow), i32x4(0, 1, 2, 3));
    for (let index = 0; index < liveCount; index += 4) {
      v128.store(found + 4 * index, four);
      four = i32x4.add(four, i32x4.splat(4));
    }
  } else {
    for (let row = firstRow, count = 0; row < endRow && count < liveCount; row++) {
      setInt(found, count, row);
      count += i32(isAlive(row));
    }
  }
  // Later steps take four rows at a time, and may read the values of these.
  v128.store(found + 4 * liveCount, i32x4.splat(0));
}

function twoValues(column: usize, twoRows: u64): u64 {
  return u64(load<u32>(column + 4 * u32(twoRows))) | (u64(load<u32>(column + 4 * u32(twoRows >> 32))) << 32);
}

function gatherFloats(column: usize, list: usize, count: i32, target: usize): bool {
  const first = intAt(list, 0);
  if (list === found && count > 0 && intAt(list, count - 1) - first === count - 1) {
    memory.copy(target, column + 4 * first, 4 * count);
    return true;
  }
  let index = 0;
  do {
    store<u64>(target + 4 * index, inline.always(twoValues(column, load<u64>(list + 4 * index))));
    store<u64>(target + 4 * index, inline.always(twoValues(column, load<u64>(list + 4 * index, 8))), 8);
    index += 4;
  } while (index < count);
  return true;
}

/** An element of any type but 32-bit floats. */
function valueAt(address: usize, bytes: i32, isSigned: bool): f64 {
  const bits = load<i64>(address);
  if (bytes === 8) return reinterpret<f64>(bits);
  const unused = i64(64 - 8 * bytes);
  return f64(isSigned ? (bits << unused) >> unused : (bits << unused) >>> unused);
}

/** Copies a column's values, for the rows in `list`, to 32-bit floats at `target`. Fails if one does not fit. */
export function gather(column: usize, bytes: i32, kind: i32, list: usize, count: i32, target: usize): bool {
  if (kind === FLOAT_32) return gatherFloats(column, list, count, target);
  for (let index = 0; index < count; index++) {
    const value = valueAt(column + bytes * intAt(list, index), bytes, kind === SIGNED);
    store<f32>(target + 4 * index, f32(value));
    if (abs(f64(f32(value)) - value) > 0) return false;
  }
  return true;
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
  header.largestSmallRadius = f32x4.extract_lane(largest, 0);
  large = i32x4.add(large, i32x4.shuffle(large, large, 2, 3, 0, 1));
  return i32x4.extract_lane(large, 0) + i32x4.extract_lane(large, 1);
}

/** Adds 1 to an element, and returns what it was. */
function increment(array: usize, index: i32): i32 {
  const value = intAt(array, index);
  setInt(array, index, value + 1);
  return value;
}

/** Counts each gathered row two places after its bucket in `starts`, and notes the bucket in `runs`. */
function countRows(count: i32): void {
  const largestSmall = f32x4.splat(f32(header.largestSmallRadius));
  const large = i32x4.splat(bucketCount + LARGE);
  const notFinite = i32x4.splat(bucketCount + NOT_FINITE);
  // The lanes past the last row are sorted too. At NaN, and with the radius 0 from `survey`, they come after every row.
  v128.store(xs + 4 * count, f32x4.splat(f32.NaN));
  let index = 0;
  do {
    const x = fourAt(xs, index);
    const y = fourAt(ys, index);
    const z = AXES === 3 ? fourAt(zs, index) : y;
    // A finite number less itself is 0, and any other is NaN.
    let isSomewhere = f32x4.eq(f32x4.sub(x, x), f32x4.sub(y, y));
    if (AXES === 3) isSomewhere = v128.and(isSomewhere, f32x4.eq(f32x4.sub(x, x), f32x4.sub(z, z)));
    let buckets = v128.bitselect(inline.always(fourBuckets(x, y, z)), notFinite, isSomewhere);
    if (radii) {
      const radius = fourAt(radii, index);
      buckets = v128.bitselect(buckets, notFinite, f32x4.eq(radius, radius));
      buckets = v128.bitselect(large, buckets, f32x4.gt(radius, largestSmall));
    }
    v128.store(runs + 4 * index, buckets);
    increment(starts + 8, i32x4.extract_lane(buckets, 0));
    increment(starts + 8, i32x4.extract_lane(buckets, 1));
    increment(starts + 8, i32x4.extract_lane(buckets, 2));
    increment(starts + 8, i32x4.extract_lane(buckets, 3));
    index += 4;
  } while (index < count);
}

/** Adds to each element all that come before it. */
function addUp(array: usize, length: i32): void {
  const zeros = i32x4.splat(0);
  let carried = zeros;
  let index = 0;
  do {
    let sums = fourAt(array, index);
    sums = i32x4.add(sums, i32x4.shuffle(zeros, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, i32x4.shuffle(zeros, sums, 2, 3, 4, 5));
    v128.store(array + 4 * index, i32x4.add(sums, carried));
    carried = i32x4.add(carried, i32x4.shuffle(sums, sums, 3, 3, 3, 3));
    index += 4;
  } while (index < length);
}

/** Fills a bucket through the counter before the one that counted it, which leaves `starts` right. */
function place(bucket: u64, row: u64): void {
  setInt(rows, increment(starts + 4, i32(bucket)), i32(row));
}

function placeTwo(index: i32): void {
  const twoBuckets = load<u64>(runs + 4 * index);
  const twoRows = load<u64>(found + 4 * index);
  inline.always(place(twoBuckets, twoRows));
  inline.always(place(twoBuckets >> 32, twoRows >> 32));
}

function placeRows(count: i32): void {
  let index = 0;
  do {
    inline.always(placeTwo(index));
    inline.always(placeTwo(index + 2));
    index += 4;
  } while (index < count);
}

/** A counting sort of the live rows, from `found` into `rows`. */
export function sort(count: i32, ringBuckets: i32, strideY: i32, strideZ: i32, span: i32, mostCells: i32): void {
  setRing(count, ringBuckets, strideY, strideZ, span, mostCells);
  const startsLength = bucketCount + 8;
  memory.fill(starts, 0, 4 * startsLength);
  countRows(count);
  addUp(starts, startsLength);
  placeRows(count);
}
