import { estimateRefreshHz } from '../analysis/refresh-rate.js';
import type { Recording } from '../recording.js';

const FIRST_FRAMES = 30;
const WINDOW_FRAMES = 90;
/** Once the rate is known, it is checked this seldom. */
const RECHECK_FRAMES = 240;

/** Keeps `recording.refreshHz` at the display's rate, also when the window moves to another display. */
export class RefreshTracker {
  /** False while 60 Hz is only assumed. */
  known = false;
  private framesLeft = FIRST_FRAMES;
  /** The timestamps of the frames before the next estimate, latest first. Unlike frames' starts, they are refreshes. */
  private readonly stampsMs = new Float64Array(WINDOW_FRAMES);

  constructor(
    private readonly recording: Recording,
    fixedHz: number | undefined,
  ) {
    if (fixedHz === undefined) return;
    if (!(fixedHz > 0 && Number.isFinite(fixedHz))) throw new RangeError(`refreshHz must be above 0, not ${fixedHz}.`);
    recording.refreshHz = fixedHz;
    this.known = true;
    this.framesLeft = -1;
  }

  noteFrame(stampMs: number): void {
    if (this.framesLeft < 0) return;
    if (--this.framesLeft < WINDOW_FRAMES) this.stampsMs[this.framesLeft] = stampMs;
    if (this.framesLeft === 0) this.estimate();
  }

  private estimate(): void {
    const { recording } = this;
    const stampsMs = this.stampsMs.subarray(0, Math.min(WINDOW_FRAMES, recording.frames.count));
    const hz = estimateRefreshHz(stampsMs.subarray(1).map((stampMs, index) => stampsMs[index] - stampMs));
    this.framesLeft = this.known ? RECHECK_FRAMES : WINDOW_FRAMES;
    if (Number.isNaN(hz)) return;
    // A game that takes every second or third refresh looks like a slower display, and must not be excused as one.
    const refreshes = recording.refreshHz / hz;
    if (this.known && refreshes > 0.97 && Math.abs(refreshes - Math.round(refreshes)) < 0.05 * refreshes) return;
    recording.refreshHz = hz;
    this.known = true;
  }
}
