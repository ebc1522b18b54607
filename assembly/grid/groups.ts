// The SIMD loop of `pairs`. Four rows in adjacent slots have nearly the same surroundings, so they stay in the lanes as a
// group, and meet one slot after another. They look only at the half that comes after them, so each pair is met once.

import {
  addPair,
  BATCH_BYTES,
  BLOCK_BYTES,
  batchBytes,
  flush,
  OTHERS,
  SEEKERS,
  SWIZZLES,
  setBatchBytes,
} from './batch';
import { beside, bucketCount, cellAt, fourBuckets, span, startOf, strideY, strideZ } from './ring';
import { addBox, addLine, RUN_BYTES, runFrom, runTo } from './runs';
import {
  floatAt,
  fourAt,
  headerAt,
  intAt,
  keys,
  LARGEST_SMALL_RADIUS,
  QUERY_DISTANCE,
  radii,
  radiusAt,
  rows,
  runs,
  xs,
  ys,
  zAt,
  zs,
} from './slots';
import { squared4 } from './vectors';
import { isInReach, squaredDistance } from './within';

const GROUP_SIZE = 4;

/** Of the greatest squared reach. It is several times what rounding to 32 bits can add up to. */
const ERROR_SHARE: f32 = 1.0 / 262144;
/** Smaller squares may round to 0. */
const LEAST_ERROR: f32 = 1e-36;

/** Multiplying a 0 or a 1 in each byte by this leaves, in the top byte, a bit for each 1 and below those their count. */
const PACK_LANES = 0x11214181;
const ALL_LANES = 0x01010101;
const TWO_LANES = 0x0101;

// For the query in progress, in each lane.
let distances = i32x4.splat(0);
let errors = i32x4.splat(0);
let sureSquares = i32x4.splat(0);
let doubts = i32x4.splat(0);
let topByteOfEachLane = i32x4.splat(0);

/** A pair whose squared distance is below this is within reach, however it was rounded. */
function sureSquareOf(reach: v128, error: v128): v128 {
  return f32x4.sub(f32x4.mul(reach, f32x4.abs(reach)), error);
}

function bucketOf(slot: i32): i32 {
  return beside(0, cellAt(floatAt(xs, slot), 0), cellAt(floatAt(ys, slot), 0), cellAt(zAt(zs, slot), 0));
}

/** For each set of lanes, writes the swizzle that moves those to the front. */
function writeSwizzles(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let lane = 0, at = SWIZZLES + 16 * lanes; lane < 4; lane++) {
      store<i32>(at, 0x03020100 + 0x04040404 * lane);
      at += 4 * ((lanes >> lane) & 1);
    }
  }
}

function endsOfTwoGroups(array: usize, group: i32): v128 {
  return i32x4.shuffle(fourAt(array, group), fourAt(array, group + GROUP_SIZE), 0, 3, 4, 7);
}

/** Writes the buckets of each group's first and last row to `keys`. */
function findBuckets(count: i32): void {
  let group = 0;
  do {
    const x = endsOfTwoGroups(xs, group);
    const y = endsOfTwoGroups(ys, group);
    v128.store(keys + 2 * group, inline.always(fourBuckets(x, y, AXES === 3 ? endsOfTwoGroups(zs, group) : y)));
    group += 2 * GROUP_SIZE;
  } while (group < count);
}

function testExactly(seeker: i32, slot: i32): void {
  const distanceSquared = squaredDistance(seeker, floatAt(xs, slot), floatAt(ys, slot), zAt(zs, slot));
  const reach = headerAt(QUERY_DISTANCE) + (radiusAt(seeker) + radiusAt(slot));
  addPair(intAt(rows, seeker), intAt(rows, slot), isInReach(distanceSquared, reach));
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

/**
 * By how much the squares of four distances exceed what is surely within reach: below 0 for a sure hit, and above
 * `doubts` for a sure miss.
 */
function excessOf(dx: v128, dy: v128, dz: v128, sureSquare: v128): v128 {
  return f32x4.sub(squared4(dx, dy, dz), sureSquare);
}

function turned(four: v128, turns: i32): v128 {
  return turns === 1 ? i32x4.shuffle(four, four, 1, 2, 3, 0) : i32x4.shuffle(four, four, 2, 3, 0, 1);
}

/** The excess between each row of a group and the one that is `turns` lanes on. */
function ownExcess(x: v128, y: v128, z: v128, sureSquare: v128, turns: i32): v128 {
  return excessOf(
    f32x4.sub(turned(x, turns), x),
    f32x4.sub(turned(y, turns), y),
    f32x4.sub(turned(z, turns), z),
    sureSquare,
  );
}

/** The sure hits among some lanes, as `PACK_LANES` gives them. On ARM this is much faster than `i32x4.bitmask`. */
function hitsOf(excess: v128, lanes: i32, topBytes: v128): i32 {
  const signs = i32x4.extract_lane(i8x16.swizzle(excess, topBytes), 0) >>> 7;
  return ((signs & lanes) * PACK_LANES) >>> 24;
}

function packed(four: v128, hits: i32): v128 {
  return i8x16.swizzle(four, v128.load(SWIZZLES + (hits & 0xf0)));
}

/** Appends the hits to the batch, with no branch. `others` is packed already. */
function append(written: i32, hits: i32, seekers: v128, others: v128): i32 {
  v128.store(SEEKERS + written, packed(seekers, hits));
  v128.store(OTHERS + written, others);
  return written + 4 * (hits & 0x0f);
}

function firstBucketOf(group: i32): i32 {
  return intAt(keys, group >> 1);
}

function spreadOf(group: i32): i32 {
  return intAt(keys, (group >> 1) + 1) - firstBucketOf(group);
}

/** Whether the surroundings of all four rows fit the ring. If not, they go one by one. */
function isWhole(group: i32, count: i32, cells: i32): bool {
  return group + GROUP_SIZE <= count && spreadOf(group) <= span - (2 * cells + 1);
}

/**
 * `pairExactly` in 32-bit floats, for one whole group after another. Returns the group at which it stopped, because a block
 * is full, rounding may have decided a pair, or the pairs may not fit the batch.
 */
function pairQuickly(group: i32, count: i32, cells: i32, hasRadii: bool): i32 {
  // Locals, since V8 would fetch or build each of these anew inside the loops.
  const distance = distances;
  const error = errors;
  const sureSquare = sureSquares;
  const doubt = doubts;
  const topBytes = topByteOfEachLane;
  const ringSize = bucketCount;
  const stride = strideY;
  let written = batchBytes;
  while (written < BLOCK_BYTES && inline.always(isWhole(group, count, cells))) {
    const x = fourAt(xs, group);
    const y = fourAt(ys, group);
    const z = AXES === 3 ? fourAt(zs, group) : y;
    const groupReach = hasRadii ? f32x4.add(distance, fourAt(radii, group)) : distance;
    const groupRows = fourAt(rows, group);
    const width = spreadOf(group) + 2 * cells + 1;
    const corner = firstBucketOf(group) - cells;
    // The six pairs inside the group: four between neighbouring lanes, and two between opposite ones.
    const groupRadii = hasRadii ? fourAt(radii, group) : x;
    const nextSure = hasRadii ? sureSquareOf(f32x4.add(groupReach, turned(groupRadii, 1)), error) : sureSquare;
    const oppositeSure = hasRadii ? sureSquareOf(f32x4.add(groupReach, turned(groupRadii, 2)), error) : sureSquare;
    const nextExcess = inline.always(ownExcess(x, y, z, nextSure, 1));
    const oppositeExcess = inline.always(ownExcess(x, y, z, oppositeSure, 2));
    const nextHits = hitsOf(nextExcess, ALL_LANES, topBytes);
    const oppositeHits = hitsOf(oppositeExcess, TWO_LANES, topBytes);
    written = append(written, nextHits, groupRows, packed(turned(groupRows, 1), nextHits));
    written = append(written, oppositeHits, groupRows, packed(turned(groupRows, 2), oppositeHits));
    let leastExcess = i32x4.min_u(nextExcess, oppositeExcess);
    // It walks the lines of cells itself, which is faster than listing their runs.
    let down = 0;
    let back = 0;
    let left = corner;
    let at = 4 * (group + GROUP_SIZE);
    while (true) {
      const end = 4 * startOf(min(left + width, ringSize));
      if (end - at > (BATCH_BYTES - written) >> 2) return group;
      if (at < end) {
        do {
          const dx = f32x4.sub(v128.load32_splat(xs + at), x);
          const dy = f32x4.sub(v128.load32_splat(ys + at), y);
          const dz = AXES === 3 ? f32x4.sub(v128.load32_splat(zs + at), z) : dy;
          const sure = hasRadii
            ? sureSquareOf(f32x4.add(groupReach, v128.load32_splat(radii + at)), error)
            : sureSquare;
          const excess = excessOf(dx, dy, dz, sure);
          leastExcess = i32x4.min_u(leastExcess, excess);
          written = append(written, hitsOf(excess, ALL_LANES, topBytes), groupRows, v128.load32_splat(rows + at));
          at += 4;
        } while (at < end);
      }
      if (left + width > ringSize) {
        left -= ringSize;
        at = 0;
        continue;
      }
      if (++down > cells) {
        if (AXES === 2 || ++back > cells) break;
        down = -cells;
      }
      left = (corner + down * stride + (AXES === 3 ? back * strideZ : 0)) & (ringSize - 1);
      at = 4 * startOf(left);
    }
    if (v128.any_true(i32x4.le_u(leastExcess, doubt))) return group;
    setBatchBytes(written);
    group += GROUP_SIZE;
  }
  return group;
}

function pairPointsQuickly(group: i32, count: i32, cells: i32): i32 {
  return inline.always(pairQuickly(group, count, cells, false));
}

function pairCirclesQuickly(group: i32, count: i32, cells: i32): i32 {
  return inline.always(pairQuickly(group, count, cells, true));
}

function prepare(): void {
  const greatestReach = f32(abs(headerAt(QUERY_DISTANCE)) + 2 * headerAt(LARGEST_SMALL_RADIUS));
  const error = greatestReach * greatestReach * ERROR_SHARE + LEAST_ERROR;
  distances = f32x4.splat(f32(headerAt(QUERY_DISTANCE)));
  errors = f32x4.splat(error);
  sureSquares = sureSquareOf(distances, errors);
  // If the square overflows, every pair is in doubt.
  doubts = Number.isFinite(error) ? f32x4.splat(2 * error) : i32x4.splat(-1);
  topByteOfEachLane = i32x4.splat(0x0f0b0703);
  writeSwizzles();
}

/** Adds the pairs among the first `count` slots, which are at most `cells` cells apart. */
export function pairGroups(count: i32, cells: i32): void {
  prepare();
  findBuckets(count);
  for (let group = 0; group < count; flush()) {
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
