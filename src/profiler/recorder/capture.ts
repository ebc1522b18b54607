import { FRAME_FILE_BYTES } from '../file/size.js';
import { formatBytes, formatCount } from '../format.js';
import { MAX_RECORDED_BYTES, MAX_RECORDED_FRAMES, MAX_RECORDED_MARKERS, MAX_RECORDED_SECTIONS } from '../limits.js';
import type { Recording } from '../recording.js';
import type { FrameLog } from './frame-log.js';

/** A recording in progress: a stretch of the log that must not slide out, and what it has used of each limit. */
export class Capture {
  /** The row of its first frame. The open frame is left out, since it pays for the room. */
  readonly from: number;
  /** Set once a limit has ended it. */
  finished: Recording | undefined = undefined;
  private fileBytes = 0;
  private readonly sectionsBefore: number;
  private readonly markersBefore: number;

  constructor(
    private readonly log: FrameLog,
    frameIsOpen: boolean,
  ) {
    log.reserve(MAX_RECORDED_FRAMES, MAX_RECORDED_SECTIONS);
    this.from = log.recording.frames.count + (frameIsOpen ? 1 : 0);
    this.sectionsBefore = log.recording.sections.count;
    this.markersBefore = log.recording.markers.length;
  }

  /** Counts a frame, and returns the limit that it reached, if any. */
  addFrame(detailFileBytes: number): string | undefined {
    const { frames, sections, markers } = this.log.recording;
    this.fileBytes += FRAME_FILE_BYTES + detailFileBytes;
    if (frames.count - this.from >= MAX_RECORDED_FRAMES) return `${formatCount(MAX_RECORDED_FRAMES)} frames`;
    if (this.fileBytes >= MAX_RECORDED_BYTES) return `${formatBytes(MAX_RECORDED_BYTES)} of file`;
    if (sections.count - this.sectionsBefore >= MAX_RECORDED_SECTIONS)
      return `${formatCount(MAX_RECORDED_SECTIONS)} sections`;
    if (markers.length - this.markersBefore >= MAX_RECORDED_MARKERS)
      return `${formatCount(MAX_RECORDED_MARKERS)} markers`;
    return undefined;
  }
}
