import type { Recording } from '../recording.js';

/** These rates cover the pauses in Chromium's traces of games that keep, drop and leak their objects. */
const LEAST_MS = 2;
const MS_PER_MB = 1;
const LATELY_FRAMES = 60;
/** The heap's size is read every few frames, so it may show a collection this late. */
const READING_FRAMES = 3;

/**
 * About the longest that a collection in this frame could have taken, or NaN if the heap's readings do not show it.
 *
 * A pause is long when many objects survive it, or old ones die. Either changes what is left afterwards, so this goes
 * by how much that has changed lately. The heap's size would mislead: it counts buffers, which cost nothing.
 */
export function longestLikelyPauseMs({ frames }: Recording, frame: number): number {
  const { gc, heapBytes, count } = frames;
  const leftBy = (marked: number): number =>
    Math.min(...heapBytes.subarray(marked, Math.min(count, marked + READING_FRAMES)));
  const leftBytes = leftBy(frame);
  const changes: number[] = [];
  for (let row = frame - READING_FRAMES; row >= 0 && (row >= frame - LATELY_FRAMES || changes.length === 0); row--) {
    if (gc[row]) changes.push(Math.abs(leftBytes - leftBy(row)));
  }
  return changes.length > 0 ? LEAST_MS + (MS_PER_MB * Math.min(leftBytes, Math.max(...changes))) / 1e6 : Number.NaN;
}
