import type { Recording } from '../profiler/recording.js';

/** The frames on show: the recorder's own, or a copy while paused. A frame's number is its row plus `droppedFrames`. */
export interface Source {
  readonly live: Recording;
  readonly droppedFrames: number;
}

export const NO_FRAME = -1;

/** The number of the frame after the last finished one. */
export const endOf = (source: Source): number => source.droppedFrames + source.live.frames.count;
