import { LIVE_FRAMES } from '../profiler/limits.js';
import type { Recorder } from '../profiler/recorder/recorder.js';
import type { Recording } from '../profiler/recording.js';

/** The frames on show: the recorder's own, or a copy while paused. A frame's number is its row plus `droppedFrames`. */
export interface Source {
  readonly live: Recording;
  readonly droppedFrames: number;
}

export const NO_FRAME = -1;

/** The number of the frame after the last finished one. */
export const endOf = (source: Source): number => source.droppedFrames + source.live.frames.count;

/** The number of the first frame on show: none before `earliest`, nor all of a long recording that is under way. */
export const startOf = (source: Source, earliest: number): number =>
  Math.max(earliest, source.droppedFrames, endOf(source) - LIVE_FRAMES);

/** Copies the frames on show. */
export function freeze(recorder: Recorder, earliest: number): Source {
  const live = recorder.snapshot(endOf(recorder) - startOf(recorder, earliest));
  return { live, droppedFrames: endOf(recorder) - live.frames.count };
}
