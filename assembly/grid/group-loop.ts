// The SIMD loop of `pairs`. A group's four rows stay in the lanes, and meet one slot after another.

import { BATCH_BYTES, BLOCK_BYTES, batchBytes, setBatchBytes } from './batch';
import { firstBucketOf, GROUP_SIZE, isWhole, spreadOf } from './groups';
import { ALL_LANES, append, hitsOf, packed, TWO_LANES, writeSwizzles } from './packing';
import { bucketCount, startOf, strideY, strideZ } from './ring';
import { fourAt, header, radii, rows, xs, ys, zs } from './slots';
import { squared4 } from './vectors';

/** Of the greatest squared reach. It is several times what rounding to 32 bits can add up to. */
const ERROR_SHARE: f32 = 1.0 / 262144;
/** Smaller squares may round to 0. */
const LEAST_ERROR: f32 = 1e-36;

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

/**
 * Pairs one whole group after another, in 32-bit floats. Returns the group at which it stopped, because a block
 * is full, rounding may have decided a pair, or the pairs may not fit the batch.
 */
function pairWholeGroups(group: i32, count: i32, cells: i32, hasRadii: bool): i32 {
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

// Two copies of the loop, so that points do not pay for radii.

function pairPoints(group: i32, count: i32, cells: i32): i32 {
  return inline.always(pairWholeGroups(group, count, cells, false));
}

function pairCircles(group: i32, count: i32, cells: i32): i32 {
  return inline.always(pairWholeGroups(group, count, cells, true));
}

export function pairQuickly(group: i32, count: i32, cells: i32): i32 {
  return radii ? pairCircles(group, count, cells) : pairPoints(group, count, cells);
}

export function prepareLoop(): void {
  const greatestReach = f32(abs(header.distance) + 2 * header.largestSmallRadius);
  const error = greatestReach * greatestReach * ERROR_SHARE + LEAST_ERROR;
  distances = f32x4.splat(f32(header.distance));
  errors = f32x4.splat(error);
  sureSquares = sureSquareOf(distances, errors);
  // If the square overflows, every pair is in doubt.
  doubts = Number.isFinite(error) ? f32x4.splat(2 * error) : i32x4.splat(-1);
  topByteOfEachLane = i32x4.splat(0x0f0b0703);
  writeSwizzles();
}
