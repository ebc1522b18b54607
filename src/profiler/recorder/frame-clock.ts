import { startFrame } from '../analysis/frame-start.js';
import type { Recording } from '../recording.js';
import { addNotice, NOTICES } from './notices.js';

/** Slots of `times`, a typed array because a float in a field is boxed again at each read by unoptimised code. */
const STAMP = 0;
const OPENED = 1;
const WORK_BEGAN = 2;
/** A game on a timer may open a frame this long before the refresh that shows it. */
const TIMER_SLACK_MS = 2;

/** A timestamp may be a little ahead of a coarse clock. The first comparison spares the usual frame a boxed sum. */
const isOnPageClock = (timestampMs: number, nowMs: number): boolean =>
  timestampMs >= 0 && (timestampMs <= nowMs || timestampMs < nowMs + 1000);

/**
 * Decides where frames begin. The game and the HUD both report each display frame, in either order, and either may
 * be silent: a game that pauses, or draws every second refresh, has not missed a frame.
 */
export class FrameClock {
  tabHidden = false;
  started = false;
  private gameReported = false;
  private displayReported = false;
  private hasStamp = false;
  private working = false;
  private readonly times = new Float64Array(3);

  constructor(
    private readonly recording: Recording,
    /** Gets the timestamp of the frame that has ended. */
    private readonly closeFrame: (stampMs: number) => void,
  ) {}

  beginWork(timestampMs: number | undefined): void {
    const nowMs = performance.now();
    if (timestampMs !== undefined && !isOnPageClock(timestampMs, nowMs)) {
      throw new RangeError(`beginFrame takes requestAnimationFrame's timestamp or nothing, not ${timestampMs}.`);
    }
    if (!this.displayReported || !this.isOpenFrame(timestampMs, nowMs)) this.open(timestampMs, nowMs);
    this.gameReported = true;
    this.working = true;
    this.times[WORK_BEGAN] = nowMs;
  }

  endWork(): void {
    if (!this.working) return;
    this.working = false;
    const { workMs, count } = this.recording.frames;
    workMs[count] = (workMs[count] || 0) + (performance.now() - this.times[WORK_BEGAN]);
  }

  displayFrame(timestampMs: number): void {
    const gameCameFirst = this.gameReported && !this.displayReported;
    if (!gameCameFirst || !this.isGamesFrame(timestampMs)) {
      this.open(timestampMs, performance.now());
    } else if (!this.hasStamp) {
      this.setStart(this.recording.frames.count, timestampMs, this.times[OPENED]);
    }
    this.displayReported = true;
  }

  /** Whether the display's report belongs to the frame that the game has just opened. */
  private isGamesFrame(timestampMs: number): boolean {
    return this.times[OPENED] + TIMER_SLACK_MS >= timestampMs;
  }

  /** Whether the game's call belongs to the frame that the display has just reported. */
  private isOpenFrame(timestampMs: number | undefined, nowMs: number): boolean {
    const { times } = this;
    if (!this.gameReported && (timestampMs === times[STAMP] || nowMs - times[OPENED] < 1)) return true;
    return timestampMs === undefined && (nowMs - times[STAMP]) * this.recording.refreshHz < 900;
  }

  private open(timestampMs: number | undefined, nowMs: number): void {
    const { frames, notices } = this.recording;
    const stampMs = timestampMs ?? nowMs;
    const previousStampMs = this.times[STAMP];
    if (this.started && stampMs === previousStampMs) addNotice(notices, NOTICES.coarseClock);
    const row = this.started ? frames.count + 1 : 0;
    this.setStart(row, stampMs, nowMs);
    frames.workMs[row] = Number.NaN;
    frames.heapBytes[row] = Number.NaN;
    frames.heapGrowthBytes[row] = Number.NaN;
    frames.gc[row] = 0;
    frames.hidden[row] = this.tabHidden ? 1 : 0;
    this.times[OPENED] = nowMs;
    this.hasStamp = timestampMs !== undefined;
    this.gameReported = false;
    this.displayReported = false;
    this.working = false;
    if (this.started) this.closeFrame(previousStampMs);
    this.started = true;
  }

  private setStart(row: number, stampMs: number, nowMs: number): void {
    this.times[STAMP] = stampMs;
    startFrame(this.recording, row, stampMs, nowMs);
  }
}
