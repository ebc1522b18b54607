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

/** Copies the latest frames, and not the whole of a long recording that is under way. */
export function freeze(recorder: Recorder): Source {
  const live = recorder.snapshot(LIVE_FRAMES);
  return { live, droppedFrames: endOf(recorder) - live.frames.count };
}
