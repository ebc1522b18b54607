import { toMicroseconds } from '../format.js';
import { budgetMs, type Recording } from '../recording.js';

/** A frame is compared with this many before it. Later ones play no part, so the HUD need not wait for them. */
const PACE_FRAMES = 25;
/** After this many slow frames in a row the game has slowed down, and further ones are no spikes. */
const SLOWDOWN_FRAMES = 3;

const sorted = new Int32Array(PACE_FRAMES);
const LONGEST_US = 2 ** 30 - 1;

/** Rows below 0 reach into the lead-in. A hidden frame counts as 0, which is on time. */
function intervalUs({ frames, leadInMs }: Recording, row: number): number {
  if (row < 0) return Math.min(LONGEST_US, toMicroseconds(leadInMs[leadInMs.length + row]));
  return frames.hidden[row] ? 0 : Math.min(LONGEST_US, toMicroseconds(frames.intervalMs[row]));
}

/** The `leadInMs` of a recording that begins at this frame. */
export function leadInAt(recording: Recording, frame: number): number[] {
  const from = Math.max(-recording.leadInMs.length, frame - PACE_FRAMES);
  return Array.from({ length: frame - from }, (_, offset) => intervalUs(recording, from + offset) / 1000);
}

/** The shortest of the last few intervals before a frame, or 0 if there were not that many. */
export function recentPaceUs(recording: Recording, frame: number): number {
  if (frame + recording.leadInMs.length < SLOWDOWN_FRAMES) return 0;
  let shortestUs = LONGEST_US;
  for (let row = frame - SLOWDOWN_FRAMES; row < frame; row++) {
    shortestUs = Math.min(shortestUs, intervalUs(recording, row));
  }
  return shortestUs;
}

/**
 * How long a frame could be expected to take: the median of those before it, or the recent pace or the budget if
 * longer. The first frames, with too few before them, share the median of the first ones.
 */
export function usualPaceUs(recording: Recording, frame: number): number {
  const from = Math.max(-recording.leadInMs.length, frame - PACE_FRAMES);
  const count = Math.min(PACE_FRAMES, recording.frames.count - from);
  sorted.fill(LONGEST_US);
  for (let offset = 0; offset < count; offset++) sorted[offset] = intervalUs(recording, from + offset);
  const medianUs = sorted.sort()[(count - 1) >> 1];
  return Math.max(medianUs, recentPaceUs(recording, frame), toMicroseconds(budgetMs(recording)));
}
