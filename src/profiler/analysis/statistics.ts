import { budgetMs, type Recording } from '../recording.js';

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
  meanWorkMs: number;
  /** The mean over the frames whose growth is known. */
  heapGrowthBytesPerFrame: number;
  /** Frames with a GC mark. */
  gcFrames: number;
}

/** The nearest-rank percentile of the first `count` values, which are sorted. NaN if there are none. */
export const percentile = (sorted: ArrayLike<number>, count: number, percent: number): number =>
  count > 0 ? sorted[Math.max(0, Math.ceil((count * percent) / 100) - 1)] : Number.NaN;

/** The median of the values that are not NaN. */
export function median(values: number[]): number {
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  return percentile(sorted, sorted.length, 50);
}

export const isMissed = (recording: Recording, frame: number): boolean =>
  recording.frames.hidden[frame] === 0 && recording.frames.intervalMs[frame] > LATE_FACTOR * budgetMs(recording);

function visibleValues({ frames }: Recording, column: Float64Array): Float64Array {
  return column.subarray(0, frames.count).filter((value, frame) => !frames.hidden[frame] && !Number.isNaN(value));
}

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
const mean = (values: Float64Array): number => sum(values) / values.length;

/** Summarises a recording. Allocates a copy of the columns that it reads. */
export function computeStatistics(recording: Recording): Statistics {
  const { frames } = recording;
  const intervals = visibleValues(recording, frames.intervalMs).sort();
  let missedFrames = 0;
  let gcFrames = 0;
  for (let frame = 0; frame < frames.count; frame++) {
    if (isMissed(recording, frame)) missedFrames++;
    if (frames.gc[frame] && !frames.hidden[frame]) gcFrames++;
  }
  return {
    frames: intervals.length,
    durationMs: sum(intervals),
    budgetMs: budgetMs(recording),
    p50Ms: percentile(intervals, intervals.length, 50),
    p95Ms: percentile(intervals, intervals.length, 95),
    p99Ms: percentile(intervals, intervals.length, 99),
    worstMs: percentile(intervals, intervals.length, 100),
    missedFrames,
    meanWorkMs: mean(visibleValues(recording, frames.workMs)),
    heapGrowthBytesPerFrame: mean(visibleValues(recording, frames.heapGrowthBytes)),
    gcFrames: recording.gcObservable || recording.gcPauses ? gcFrames : Number.NaN,
  };
}
