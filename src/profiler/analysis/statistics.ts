import { toMicroseconds } from '../format.js';
import { budgetMs, type Frames, type Recording } from '../recording.js';
import { firstIndex, withinFrames } from '../search.js';

/** A frame is late from halfway to the next refresh, which leaves room for the jitter of timestamps. */
export const LATE_FACTOR = 1.5;

/** Figures over the visible frames. One that was not measured is NaN. */
export interface Statistics {
  frames: number;
  durationMs: number;
  budgetMs: number;
  p50Ms: number;
  p95Ms: number;
  p99Ms: number;
  worstMs: number;
  /** Frames that took more than one and a half refreshes. */
  missedFrames: number;
  medianWorkMs: number;
  /** The mean over the frames whose growth is known. */
  heapGrowthBytesPerFrame: number;
  /** Frames with a GC mark. */
  gcFrames: number;
}

/** The nearest-rank percentile of sorted values. NaN if there are none. */
export const percentile = (sorted: ArrayLike<number>, percent: number): number =>
  sorted.length > 0 ? sorted[Math.max(0, Math.ceil((sorted.length * percent) / 100) - 1)] : Number.NaN;

/** The longest interval that is on time. It lies between two microseconds, so rounding moves no frame across it. */
export const lateLimitMs = (recording: Recording): number =>
  (toMicroseconds(LATE_FACTOR * budgetMs(recording)) + 0.5) / 1000;

export const isMissed = (recording: Recording, frame: number): boolean =>
  recording.frames.hidden[frame] === 0 && recording.frames.intervalMs[frame] > lateLimitMs(recording);

/** A summary of up to this many frames, such as the HUD's, allocates no column. */
const SCRATCH_FRAMES = 2048;
const floats = new Float64Array(SCRATCH_FRAMES);
const integers = new Int32Array(SCRATCH_FRAMES);

/**
 * A column's measured values in visible frames, sorted, and valid until the next call. Built-ins move the floats,
 * because a loop that runs once a second stays unoptimised and would box each one.
 */
export function sortedValues({ hidden }: Frames, column: Float64Array, from: number, to: number): Float64Array {
  const length = Math.max(0, to - from);
  const values = length > SCRATCH_FRAMES ? new Float64Array(length) : floats.subarray(0, length);
  values.set(column.subarray(from, to));
  for (let frame = from; frame < to; frame++) if (hidden[frame]) values[frame - from] = Number.NaN;
  // NaN sorts last.
  values.sort();
  if (!Number.isNaN(values[length - 1])) return values;
  return values.subarray(
    0,
    firstIndex(length, (index) => Number.isNaN(values[index])),
  );
}

function meanOfWholes(values: Float64Array): number {
  const wholes = values.length > SCRATCH_FRAMES ? new Int32Array(values.length) : integers;
  wholes.set(values);
  let total = 0;
  for (let index = 0; index < values.length; index++) total += wholes[index];
  return total / values.length;
}

/** Summarises the frames from `from` to before `to`. Allocates a copy of their columns if there are over 2,048. */
export function computeStatistics(recording: Recording, from = 0, to = recording.frames.count): Statistics {
  from = withinFrames(recording, from);
  to = withinFrames(recording, to);
  const { frames } = recording;
  let durationMs = to > from ? frames.startMs[to - 1] + frames.intervalMs[to - 1] - frames.startMs[from] : 0;
  let gcFrames = 0;
  for (let frame = from; frame < to; frame++) {
    if (frames.hidden[frame]) durationMs -= frames.intervalMs[frame];
    else gcFrames += frames.gc[frame];
  }
  const heapGrowthBytesPerFrame = meanOfWholes(sortedValues(frames, frames.heapGrowthBytes, from, to));
  const medianWorkMs = percentile(sortedValues(frames, frames.workMs, from, to), 50);
  const intervals = sortedValues(frames, frames.intervalMs, from, to);
  const lateMs = lateLimitMs(recording);
  return {
    frames: intervals.length,
    durationMs: intervals.length > 0 ? durationMs : 0,
    budgetMs: budgetMs(recording),
    p50Ms: percentile(intervals, 50),
    p95Ms: percentile(intervals, 95),
    p99Ms: percentile(intervals, 99),
    worstMs: percentile(intervals, 100),
    missedFrames: intervals.length - firstIndex(intervals.length, (index) => intervals[index] > lateMs),
    medianWorkMs,
    heapGrowthBytesPerFrame,
    gcFrames: recording.gcObservable || recording.gcPauses ? gcFrames : Number.NaN,
  };
}
