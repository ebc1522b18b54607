import { budgetMs, type Recording } from '../recording.js';
import { firstIndex } from '../search.js';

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

/** The HUD summarises a few hundred frames twice a second, which must not allocate a column each time. */
const scratch = new Float64Array(2048);

/** Summarises the frames from `from` to before `to`. Allocates a copy of their intervals if there are over 2,048. */
export function computeStatistics(recording: Recording, from = 0, to = recording.frames.count): Statistics {
  const { intervalMs, workMs, heapGrowthBytes, gc, hidden } = recording.frames;
  const room = to - from > scratch.length ? new Float64Array(to - from) : scratch;
  let count = 0;
  let gcFrames = 0;
  for (let frame = from; frame < to; frame++) {
    if (hidden[frame]) continue;
    room[count++] = intervalMs[frame];
    gcFrames += gc[frame];
  }
  const intervals = room.subarray(0, count).sort();
  const lateMs = LATE_FACTOR * budgetMs(recording);
  return {
    frames: count,
    durationMs: count > 0 ? count * visibleMean(intervalMs, hidden, from, to) : 0,
    budgetMs: budgetMs(recording),
    p50Ms: percentile(intervals, count, 50),
    p95Ms: percentile(intervals, count, 95),
    p99Ms: percentile(intervals, count, 99),
    worstMs: percentile(intervals, count, 100),
    missedFrames: count - firstIndex(count, (index) => intervals[index] > lateMs),
    meanWorkMs: visibleMean(workMs, hidden, from, to),
    heapGrowthBytesPerFrame: visibleMean(heapGrowthBytes, hidden, from, to),
    gcFrames: recording.gcObservable || recording.gcPauses ? gcFrames : Number.NaN,
  };
}

/** One loop for every column, so that V8 optimises it soon and stops boxing the sums. */
function visibleMean(column: Float64Array, hidden: Uint8Array, from: number, to: number): number {
  let total = 0;
  let count = 0;
  for (let frame = from; frame < to; frame++) {
    const value = column[frame];
    if (hidden[frame] || Number.isNaN(value)) continue;
    total += value;
    count++;
  }
  return total / count;
}
