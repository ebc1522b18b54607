import type { Garbage } from '../profiler/analysis/growth.js';
import { sortedValues } from '../profiler/analysis/statistics.js';
import type { Recording } from '../profiler/recording.js';

/** One event, such as a level load, is taken to last this share of the frames at most: half a second of four. */
const EVENT_SHARE = 1 / 8;
const LEAST_EVENT_BYTES = 500_000;
/** Chromium tidies a quiet page with up to this many collections within a few seconds. */
const TIDYING_COLLECTIONS = 4;

export interface SteadyGarbage extends Garbage {
  /** What the heap grew by in an event that is left out, or 0. */
  onceBytes: number;
}

/** The run of `length` values with the greatest sum. */
function busiest(values: Int32Array | Uint8Array, length: number): { from: number; sum: number } {
  const best = { from: 0, sum: 0 };
  let sum = 0;
  for (let index = 0; index < values.length; index++) {
    sum += values[index] - (index < length ? 0 : values[index - length]);
    if (sum <= best.sum) continue;
    best.from = Math.max(0, index + 1 - length);
    best.sum = sum;
  }
  return best;
}

/** Whether the frames' few collections follow as many frames that had one at most. */
function isTidying(gc: Uint8Array, from: number, to: number, gcFrames: number): boolean {
  const length = to - from;
  return (
    gcFrames <= TIDYING_COLLECTIONS && from >= length && busiest(gc.subarray(from - length, from), length).sum <= 1
  );
}

/**
 * The garbage of the frames from `from` to before `to`, without what one event explains: the busiest moment's
 * collections, and its growth if no other moment has half as much. `all` is their garbage in full.
 */
export function steadyGarbage({ frames }: Recording, from: number, to: number, all: Garbage): SteadyGarbage {
  const length = Math.ceil((to - from) * EVENT_SHARE);
  const eventGcFrames = isTidying(frames.gc, from, to, all.gcFrames)
    ? all.gcFrames
    : busiest(frames.gc.subarray(from, to), length).sum;
  const gcFrames = Math.max(0, all.gcFrames - eventGcFrames);
  // As integers, unknown growth is 0, and code that runs this seldom boxes nothing.
  const growth = new Int32Array(frames.heapGrowthBytes.subarray(from, to));
  const event = busiest(growth, length);
  growth.fill(0, event.from, event.from + length);
  if (event.sum < LEAST_EVENT_BYTES || event.sum <= 2 * busiest(growth, length).sum) {
    return { frames: all.frames, heapGrowthBytesPerFrame: all.heapGrowthBytesPerFrame, gcFrames, onceBytes: 0 };
  }
  const known = (start: number, end: number): number => sortedValues(frames, frames.heapGrowthBytes, start, end).length;
  const restFrames = known(from, from + event.from) + known(from + event.from + length, to);
  const heapGrowthBytesPerFrame = busiest(growth, growth.length).sum / restFrames;
  return { frames: all.frames, heapGrowthBytesPerFrame, gcFrames, onceBytes: event.sum };
}
