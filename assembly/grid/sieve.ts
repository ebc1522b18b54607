// The SIMD loop of `within`, `nearestFirst`, `along` and `pairsWith`. It tests four slots at a time in 32-bit floats, with a
// margin for rounding, so that it passes every row that is in reach and few others. The caller tests those exactly.

import { RUN_BYTES, runFrom, runTo } from './runs';
import { found, fourAt, radii, runs, xs, ys, zs } from './slots';
import { dot4, squared, squared4, taxicab } from './vectors';

/** Of the sizes that go into a test. A 32-bit float rounds by 1 / 16,777,216. */
const MARGIN_SHARE: f64 = 1.0 / 262144;
/** The square of a shorter distance may round to 0. */
const LEAST_MARGIN: f64 = 1e-18;

function splat(value: f64): v128 {
  return f32x4.splat(f32(value));
}

/** Appends `slot + lane` to `found` if the lane's byte of `passed` is odd. It does not branch. */
function keep(end: usize, slot: i32, passed: i32, lane: i32): usize {
  store<i32>(end, slot + lane);
  return end + 4 * ((passed >> (8 * lane)) & 1);
}

/**
 * Appends to the `count` slots in `found` those of the listed runs that may be within `distance` of a
 * circle which moves from x, y, z by dx, dy, dz. Returns the new count.
 */
export function sieve(
  count: i32,
  runsEnd: usize,
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  radius: f64,
  distance: f64,
): i32 {
  const size = taxicab(x, y, z) + abs(radius) + abs(distance);
  const reach4 = splat(distance + radius + size * MARGIN_SHARE + LEAST_MARGIN);
  const radiusScale = splat(1 + MARGIN_SHARE / 4);
  const x4 = splat(x);
  const y4 = splat(y);
  const z4 = splat(z);
  const isMoving = taxicab(dx, dy, dz) > LEAST_MARGIN / 2;
  const length = isMoving ? sqrt(squared(dx, dy, dz)) : 1;
  const length4 = splat(length);
  const unitX = splat(dx / length);
  const unitY = splat(dy / length);
  const unitZ = splat(dz / length);
  if (runsEnd === runs) return count;
  let end = found + 4 * count;
  let run = runs;
  // Both loops test at their end, since only then does V8 move the constants above out of them.
  do {
    const to = runTo(run);
    let slot = runFrom(run);
    do {
      let offsetX = f32x4.sub(fourAt(xs, slot), x4);
      let offsetY = f32x4.sub(fourAt(ys, slot), y4);
      let offsetZ = AXES === 3 ? f32x4.sub(fourAt(zs, slot), z4) : z4;
      let reach = radii ? f32x4.add(reach4, f32x4.mul(fourAt(radii, slot), radiusScale)) : reach4;
      if (isMoving) {
        // Measure from the nearest point of the way instead.
        const ahead = dot4(offsetX, offsetY, offsetZ, unitX, unitY, unitZ);
        const travelled = i32x4.min_s(i32x4.max_s(ahead, i32x4.splat(0)), length4);
        offsetX = f32x4.sub(offsetX, f32x4.mul(unitX, travelled));
        offsetY = f32x4.sub(offsetY, f32x4.mul(unitY, travelled));
        offsetZ = f32x4.sub(offsetZ, f32x4.mul(unitZ, travelled));
        reach = f32x4.add(reach, f32x4.mul(travelled, splat(MARGIN_SHARE)));
      }
      // A NaN passes: 32-bit floats may overflow where the exact test does not.
      const failed = f32x4.gt(squared4(offsetX, offsetY, offsetZ), f32x4.mul(reach, reach));
      const overrun = slot + 4 - to;
      const inRun = 0x01010101 >> (8 * (overrun & ~(overrun >> 31)));
      const passed = inRun & ~i32x4.extract_lane(i8x16.swizzle(failed, i32x4.splat(0x0c080400)), 0);
      end = keep(keep(keep(keep(end, slot, passed, 0), slot, passed, 1), slot, passed, 2), slot, passed, 3);
      slot += 4;
    } while (slot < to);
    run += RUN_BYTES;
  } while (run < runsEnd);
  return i32((end - found) / 4);
}
