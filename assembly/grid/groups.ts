// The SIMD loop of `pairs`. Four rows in adjacent slots have nearly the same surroundings, so they stay in the lanes as a
// group, and meet one slot after another. They look only at the half that comes after them, so each pair is met once.

import { BLOCK_BYTES, makeRoom, OTHERS, SEEKERS } from './batch';
import { beside, fourBuckets, span } from './ring';
import { addBox, addLine, RUN_BYTES, runFrom, runTo } from './runs';
import { LEAST_MARGIN } from './sieve';
import {
  floatAt,
  fourAt,
  headerAt,
  inEachLane,
  LARGEST_SMALL_RADIUS,
  QUERY_DISTANCE,
  radii,
  radiusAt,
  rows,
  runs,
  xs,
  ys,
  zs,
} from './slots';
import { squared4 } from './vectors';
import { isInReach, squaredDistance } from './within';

const GROUP_SIZE = 4;
const MARGIN_SHARE: f32 = 1.0 / 1048576;

// A test gives a byte for each lane. On ARM that is much faster than `i32x4.bitmask`.
const SURE_HIT = 0xfe;
/** A lane has this bit if rounding could have decided its test. */
const DOUBT_BITS = 0x01010101;
/** The sum of some of these bytes has a bit for each in its high half, and twice their count in its low half. */
const LANE_WEIGHTS = 0x82422212;

/** For each set of lanes, the swizzle that moves those to the front. One more takes the first byte of each lane. */
const SWIZZLES: usize = 8192;
const FIRST_BYTES: usize = SWIZZLES + 256;

function writeSwizzles(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let lane = 0, at = SWIZZLES + 16 * lanes; lane < 4; lane++) {
      store<i32>(at, 0x03020100 + 0x04040404 * lane);
      at += 4 * ((lanes >> lane) & 1);
    }
  }
  store<i32>(FIRST_BYTES, 0x0c080400);
}

/** The test of a group against one slot, in 64-bit floats. */
function testExactly(group: i32, slot: i32): i32 {
  const z = AXES === 3 ? floatAt(zs, slot) : 0;
  let bytes = 0;
  for (let lane = 0; lane < GROUP_SIZE; lane++) {
    const reach = headerAt(QUERY_DISTANCE) + (radiusAt(group + lane) + radiusAt(slot));
    const isHit = isInReach(squaredDistance(group + lane, floatAt(xs, slot), floatAt(ys, slot), z), reach);
    bytes |= (i32(isHit) * SURE_HIT) << (8 * lane);
  }
  return bytes;
}

/** The runs that come after a group, which lies in the buckets from `first` to `first + spread`. */
function listRunsAfter(group: i32, first: i32, spread: i32, cells: i32): usize {
  const side = 2 * cells + 1;
  let end = addLine(runs, group + 1, first + spread + cells + 1, 0);
  end = inline.always(addBox(end, beside(first, -cells, 1, 0), side + spread, cells, 1, 0));
  if (AXES === 3) end = inline.always(addBox(end, beside(first, -cells, -cells, 1), side + spread, side, cells, 0));
  return end;
}

function pairEach(count: i32, cells: i32, hasRadii: bool): usize {
  const distance = f32x4.splat(f32(headerAt(QUERY_DISTANCE)));
  const commonSize = f32x4.add(f32x4.abs(distance), f32x4.splat(f32(headerAt(LARGEST_SMALL_RADIUS))));
  const firstBytes = v128.load(FIRST_BYTES);
  let written: usize = 0;
  for (let group = 0, size = 0; group < count; group += size) {
    const x = fourAt(xs, group);
    const y = fourAt(ys, group);
    const z = AXES === 3 ? fourAt(zs, group) : y;
    const groupRows = fourAt(rows, group);
    const buckets = inline.always(fourBuckets(x, y, z));
    const first = i32x4.extract_lane(buckets, 0);
    let spread = i32x4.extract_lane(buckets, 3) - first;
    let weights = LANE_WEIGHTS;
    size = GROUP_SIZE;
    // A row goes alone if the surroundings of four would overlap in the ring.
    if (group + GROUP_SIZE > count || spread > span - (2 * cells + 1)) {
      size = 1;
      spread = 0;
      weights &= 0xff;
    }
    // Within the inner reach a pair is sure to pass the exact test, and beyond the outer one sure to fail it.
    const reach = hasRadii ? f32x4.add(distance, fourAt(radii, group)) : distance;
    const sizes = hasRadii ? f32x4.add(commonSize, f32x4.abs(fourAt(radii, group))) : commonSize;
    const margin = f32x4.add(f32x4.mul(sizes, f32x4.splat(MARGIN_SHARE)), f32x4.splat(f32(LEAST_MARGIN)));
    const inner = f32x4.sub(reach, margin);
    const outer = f32x4.add(reach, margin);
    const innerSquared = f32x4.mul(inner, f32x4.abs(inner));
    const outerSquared = f32x4.mul(outer, outer);
    // The first slots are the group's own, and each of them meets only the lanes before it.
    let lanesMet = 0;
    const runsEnd = inline.always(listRunsAfter(group, first, spread, cells));
    for (let run = runs; run < runsEnd; run += RUN_BYTES) {
      for (let slot = runFrom(run), to = runTo(run); slot < to; slot++) {
        const dx = f32x4.sub(inEachLane(xs, slot), x);
        const dy = f32x4.sub(inEachLane(ys, slot), y);
        const distanceSquared = squared4(dx, dy, AXES === 3 ? f32x4.sub(inEachLane(zs, slot), z) : dy);
        let sureBelow = innerSquared;
        let possibleUpTo = outerSquared;
        if (hasRadii) {
          const innerReach = f32x4.add(inner, inEachLane(radii, slot));
          const outerReach = f32x4.add(outer, inEachLane(radii, slot));
          sureBelow = f32x4.mul(innerReach, f32x4.abs(innerReach));
          possibleUpTo = f32x4.mul(outerReach, outerReach);
        }
        const results = i32x4.add(f32x4.lt(distanceSquared, sureBelow), f32x4.le(distanceSquared, possibleUpTo));
        let bytes = i32x4.extract_lane(i8x16.swizzle(results, firstBytes), 0);
        if (bytes & DOUBT_BITS) bytes = inline.always(testExactly(group, slot));
        lanesMet = (lanesMet << 8) | 0xff;
        const weight = ((bytes & weights & lanesMet) * 0x01010101) >>> 24;
        v128.store(SEEKERS + written, i8x16.swizzle(groupRows, v128.load(SWIZZLES + (weight & 0xf0))));
        v128.store(OTHERS + written, inEachLane(rows, slot));
        written += 2 * (weight & 0x0f);
        if (written >= BLOCK_BYTES) written = makeRoom(written);
      }
    }
  }
  return written;
}

/** Starts a batch with the pairs among the first `count` slots, which are at most `cells` cells apart. */
export function pairGroups(count: i32, cells: i32): usize {
  writeSwizzles();
  // Two copies of the loop, so that points do not pay for radii.
  return radii ? inline.always(pairEach(count, cells, true)) : inline.always(pairEach(count, cells, false));
}
