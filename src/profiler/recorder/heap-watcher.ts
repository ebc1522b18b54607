import { LOW_GARBAGE_BYTES } from '../analysis/growth.js';
import { isMissed, LATE_FACTOR } from '../analysis/statistics.js';
import { budgetMs, type Frames } from '../recording.js';
import type { FrameLog } from './frame-log.js';

/** Where site isolation is off, the browser holds the figure still for twenty minutes at a time. */
const FROZEN_AFTER_FRAMES = 120;
/** The browser refreshes the heap's size this often. A reading costs more than all else in a frame. */
const READINGS_PER_SECOND = 20;
/** Enough for a page that has had no collection, no missed frame and little garbage for `CALM_AFTER_FRAMES`. */
const CALM_READINGS_PER_SECOND = 5;
const CALM_AFTER_FRAMES = 30;
/** A rise this far above the usual goes to the stretch's missed frame, if it has one. */
const BURST_BYTES = 1_000_000;

/** Its instances are less than half the size of `{}`. */
class Sentinel {}

function longestFrame({ intervalMs }: Frames, from: number, to: number): number {
  let longest = from;
  for (let frame = from + 1; frame < to; frame++) if (intervalMs[frame] > intervalMs[longest]) longest = frame;
  return longest;
}

const readHeapBytes = (): number | undefined =>
  (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize;

/**
 * Sees allocation and collections from inside a page, which only Chromium allows.
 *
 * Each frame abandons one small object, and the newest of them to be finalised names the frame of a collection.
 * The heap's size is refreshed only every 50 ms, so a rise is shared among the frames since the previous reading.
 * A stretch that held a collection has no known growth: its rise would make the worst page look like the best.
 */
export class HeapWatcher {
  private readonly sentinels: FinalizationRegistry<number> | undefined;
  private newestCollected = -1;
  private rawBytes = readHeapBytes();
  private logBytes = 0;
  /** The heap without our own columns, at the last two readings. */
  private bytes = 0;
  private bytesBefore = 0;
  /** Growth per frame in the latest steady stretch. */
  private usualBytes = 0;
  /** The frame numbers at which the stretch that awaits its marks began and ended. */
  private from = 0;
  private to = 0;
  private stretchIsOurs = false;
  /** The frame number from which the page counts as calm. */
  private calmFrom = CALM_AFTER_FRAMES;

  constructor(private readonly log: FrameLog) {
    if (this.rawBytes === undefined) return;
    log.recording.gcObservable = true;
    this.sentinels = new FinalizationRegistry((frameNumber) => {
      if (frameNumber > this.newestCollected) this.newestCollected = frameNumber;
    });
  }

  /** Called once `frame` has its interval. */
  closeFrame(frame: number): void {
    if (!this.sentinels) return;
    const nextNumber = this.log.dropped + frame + 1;
    const { frames, refreshHz } = this.log.recording;
    const intervalMs = frames.intervalMs[frame];
    const isLate = intervalMs > (1000 * LATE_FACTOR) / refreshHz;
    if (this.newestCollected >= 0 || isLate) this.calmFrom = nextNumber + CALM_AFTER_FRAMES;
    if (this.newestCollected >= 0) this.markCollection(frame);
    const readingsPerSecond = nextNumber < this.calmFrom ? READINGS_PER_SECOND : CALM_READINGS_PER_SECOND;
    if ((nextNumber - this.to) * readingsPerSecond >= refreshHz || intervalMs > 25) {
      const rawBytes = readHeapBytes();
      if (rawBytes !== this.rawBytes) this.takeReading(rawBytes as number, nextNumber);
    }
    const isFresh = this.to > 0 && nextNumber - this.to < FROZEN_AFTER_FRAMES;
    if (isFresh) frames.heapBytes[frame] = this.bytes;
    this.sentinels.register(new Sentinel(), nextNumber);
  }

  private markCollection(frame: number): void {
    const { recording } = this.log;
    const { frames } = recording;
    let row = this.newestCollected - this.log.dropped;
    this.newestCollected = -1;
    if (row < 0) return;
    // Without frame calls, the game's code may run before our callback, and so before the frame's own sentinel exists.
    // That is where a collection ran if word of it comes a frame late although the frame before had time to spare,
    // or if our callback was long delayed.
    if (row === frame - 1 && Number.isNaN(frames.workMs[frame])) {
      if (!isMissed(recording, row) || frames.delayMs[frame] > budgetMs(recording)) row++;
    }
    frames.gc[row] = 1;
  }

  private takeReading(rawBytes: number, frameNumber: number): void {
    this.settleStretch();
    this.stretchIsOurs = this.logBytes !== this.log.bytes;
    this.logBytes = this.log.bytes;
    this.rawBytes = rawBytes;
    this.bytesBefore = this.bytes;
    this.bytes = rawBytes > this.logBytes ? rawBytes - this.logBytes : rawBytes;
    const riseBytes = this.bytes - this.bytesBefore;
    const isLow = riseBytes >= 0 && riseBytes < LOW_GARBAGE_BYTES * (frameNumber - this.to);
    if (!isLow) this.calmFrom = frameNumber + CALM_AFTER_FRAMES;
    this.from = this.to;
    this.to = frameNumber;
  }

  /** Runs one reading late, when the stretch's marks have arrived. */
  private settleStretch(): void {
    const { frames } = this.log.recording;
    const { gc, heapGrowthBytes } = frames;
    const from = this.from - this.log.dropped;
    const to = this.to - this.log.dropped;
    if (from < 1 || to - from >= FROZEN_AFTER_FRAMES || this.stretchIsOurs) return;
    for (let frame = from; frame < to; frame++) if (gc[frame]) return;
    const riseBytes = this.bytes - this.bytesBefore;
    if (riseBytes < 0) {
      // A collection spared the sentinels. Its likeliest place is the longest frame.
      if (!gc[from - 1] && !gc[to]) gc[longestFrame(frames, from, to)] = 1;
      return;
    }
    const excessBytes = riseBytes - this.usualBytes * (to - from);
    if (excessBytes > BURST_BYTES && excessBytes > riseBytes / 2) {
      const longest = longestFrame(frames, from, to);
      if (isMissed(this.log.recording, longest)) {
        heapGrowthBytes.fill(this.usualBytes, from, to);
        heapGrowthBytes[longest] += excessBytes;
        return;
      }
    }
    this.usualBytes = Math.round(riseBytes / (to - from));
    heapGrowthBytes.fill(this.usualBytes, from, to);
  }
}
