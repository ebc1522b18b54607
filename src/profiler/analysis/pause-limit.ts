import type { Recording } from '../recording.js';
import { sortedValues } from './statistics.js';

/** These rates cover the pauses in Chromium's traces of games that keep, drop and leak their objects. */
const LEAST_MS = 2;
/** Objects at rest are marked on other threads, and a very large heap is mostly buffers, which cost nothing. */
const RESTING_MS_PER_MB = 0.25;
const MOST_RESTING_MS = 25;
/** Objects that came or went lately may have to be copied while the game waits. */
const MOVING_MS_PER_MB = 1;
const LATELY_FRAMES = 60;

/**
 * About the longest that a collection in this frame could have taken, or NaN without heap readings. Dead objects cost
 * a collector nothing, so this goes by the heap that was left afterwards.
 */
export function longestLikelyPauseMs({ frames }: Recording, frame: number): number {
  // The heap's size is read every few frames, so it may show the collection a frame late.
  const after = Math.min(frames.count - 1, frame + 1);
  const leftMb = frames.heapBytes[after] / 1e6;
  const lately = sortedValues(frames, frames.heapBytes, Math.max(0, frame - LATELY_FRAMES), after + 1);
  const movedMb = Math.min(leftMb, (lately[lately.length - 1] - lately[0]) / 1e6);
  return LEAST_MS + Math.min(MOST_RESTING_MS, RESTING_MS_PER_MB * leftMb) + MOVING_MS_PER_MB * movedMb;
}
