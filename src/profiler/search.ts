import type { Frames, Marker, Recording } from './recording.js';

/** The first index below `count` that passes `isPast`, or `count`. Every later index must pass too. */
export function firstIndex(count: number, isPast: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** One end of a range of frames, cut to those that exist, so that "the last 100" of 40 frames are those 40. */
export function withinFrames({ frames }: Recording, bound: number): number {
  if (bound >= frames.count) return frames.count;
  if (bound <= 0) return 0;
  if (Number.isInteger(bound)) return bound;
  throw new RangeError(`Frames are counted in whole numbers, not ${bound}. For a time, use frameAt().`);
}

/** The frame whose interval holds `timeMs`, or -1. */
export function frameAt({ frames }: Recording, timeMs: number): number {
  const frame = firstIndex(frames.count, (index) => frames.startMs[index] > timeMs) - 1;
  return frame >= 0 && timeMs <= frames.startMs[frame] + frames.intervalMs[frame] ? frame : -1;
}

/** Half of the file's unit of time, so that rounding moves no section into the frame before. */
const ROUNDING_MS = 0.0005;

const codeStartMs = ({ startMs, delayMs }: Frames, frame: number): number =>
  startMs[frame] + delayMs[frame] - ROUNDING_MS;

/** The markers that a frame's code made. */
export function markersOf({ frames, markers }: Recording, frame: number): Marker[] {
  const fromMs = codeStartMs(frames, frame);
  const toMs = frame + 1 < frames.count ? codeStartMs(frames, frame + 1) : Number.POSITIVE_INFINITY;
  return markers.filter(({ atMs }) => atMs >= fromMs && atMs < toMs);
}

/**
 * The row of a frame's first section; those of the next frame follow its last. A section belongs to the frame whose
 * code began before it, because a slow frame's code runs on past the display's timestamp for the next one.
 */
export function firstSectionOf({ frames, sections }: Recording, frame: number): number {
  if (frame >= frames.count) return sections.count;
  const fromMs = codeStartMs(frames, frame);
  return firstIndex(sections.count, (row) => sections.startMs[row] >= fromMs);
}
