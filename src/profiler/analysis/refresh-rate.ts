import { firstIndex } from '../search.js';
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
  const shortMs = percentile(sorted, 15);
  const agreeing = sorted.subarray(
    firstIndex(sorted.length, (index) => sorted[index] >= shortMs - SPREAD_MS),
    firstIndex(sorted.length, (index) => sorted[index] > shortMs + SPREAD_MS),
  );
  if (!(shortMs > SPREAD_MS) || agreeing.length < Math.max(FEWEST_AGREEING, sorted.length / 5)) return Number.NaN;
  const hz = (1000 * agreeing.length) / agreeing.reduce((totalMs, intervalMs) => totalMs + intervalMs, 0);
  if (hz < SLOWEST_HZ) return Number.NaN;
  return COMMON_RATES_HZ.find((common) => Math.abs(hz / common - 1) < SNAP_TOLERANCE) ?? Math.round(hz);
}
