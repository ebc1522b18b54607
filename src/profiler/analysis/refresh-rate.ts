import { percentile } from './statistics.js';

const COMMON_RATES_HZ = [50, 60, 72, 75, 85, 90, 100, 120, 144, 165, 180, 240, 360, 480];
const SNAP_TOLERANCE = 0.015;
/** Frames slower than this are a slow page far more often than a slow display. */
const SLOWEST_HZ = 49;
/** Intervals count as one refresh within a coarse clock's step of the shortest usual one. */
const SPREAD_MS = 1.05;
const FEWEST_AGREEING = 10;

/**
 * The refresh rate that frame intervals point to, taken from their shortest common value. Returns NaN if they show
 * none, as on a page that misses every frame. Allocates a sorted copy.
 */
export function estimateRefreshHz(intervalsMs: ArrayLike<number>): number {
  const sorted = new Float64Array(intervalsMs).sort();
  const shortMs = percentile(sorted, sorted.length, 15);
  let totalMs = 0;
  let agreeing = 0;
  for (let index = 0; index < sorted.length; index++) {
    const intervalMs = sorted[index];
    if (intervalMs <= 0 || Math.abs(intervalMs - shortMs) > SPREAD_MS) continue;
    totalMs += intervalMs;
    agreeing++;
  }
  if (agreeing < Math.max(FEWEST_AGREEING, sorted.length / 5) || shortMs <= 0) return Number.NaN;
  const hz = (1000 * agreeing) / totalMs;
  if (hz < SLOWEST_HZ) return Number.NaN;
  return COMMON_RATES_HZ.find((common) => Math.abs(hz / common - 1) < SNAP_TOLERANCE) ?? Math.round(hz);
}
