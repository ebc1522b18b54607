import { toMicroseconds } from '../format.js';
import { budgetMs, type Recording } from '../recording.js';

/** A frame is compared with this many before it. Later ones play no part, so the HUD need not wait for them. */
const PACE_FRAMES = 25;
/** After this many slow frames in a row the game has slowed down, and further ones are no spikes. */
const SLOWDOWN_FRAMES = 3;

const sorted = new Float64Array(PACE_FRAMES);

/** Rows below 0 reach into the lead-in. A hidden frame counts as 0, which is on time. */
function intervalMsAt({ frames, leadInMs }: Recording, row: number): number {
  if (row < 0) return leadInMs[leadInMs.length + row];
  return frames.hidden[row] ? 0 : frames.intervalMs[row];
}

/** The `leadInMs` of a recording that begins at this frame. */
export function leadInAt(recording: Recording, frame: number): number[] {
  const from = Math.max(-recording.leadInMs.length, frame - PACE_FRAMES);
  return Array.from(
    { length: frame - from },
    (_, offset) => toMicroseconds(intervalMsAt(recording, from + offset)) / 1000,
  );
}

/** The shortest of the last few intervals before a frame, or 0 if there were not that many. */
export function recentPaceUs(recording: Recording, frame: number): number {
  if (frame + recording.leadInMs.length < SLOWDOWN_FRAMES) return 0;
  let shortestMs = Number.POSITIVE_INFINITY;
  for (let row = frame - SLOWDOWN_FRAMES; row < frame; row++) {
    const intervalMs = intervalMsAt(recording, row);
    if (intervalMs < shortestMs) shortestMs = intervalMs;
  }
  return toMicroseconds(shortestMs);
}

/**
 * How long a frame could be expected to take: the median of those before it, or the recent pace or the budget if
 * longer. The first frames, with too few before them, share the median of the first ones.
 */
export function usualPaceUs(recording: Recording, frame: number): number {
  const from = Math.max(-recording.leadInMs.length, frame - PACE_FRAMES);
  const count = Math.min(PACE_FRAMES, recording.frames.count - from);
  const { hidden, intervalMs } = recording.frames;
  const firstRow = Math.max(0, from);
  // A built-in copies most of the floats, because this runs too seldom to be optimised and would box each one.
  sorted.fill(Number.POSITIVE_INFINITY).set(intervalMs.subarray(firstRow, from + count), firstRow - from);
  for (let row = from; row < from + count; row++) {
    if (row < 0 || hidden[row]) sorted[row - from] = intervalMsAt(recording, row);
  }
  const medianUs = toMicroseconds(sorted.sort()[(count - 1) >> 1]);
  return Math.max(medianUs, recentPaceUs(recording, frame), toMicroseconds(budgetMs(recording)));
}
