import type { Recording } from '../recording.js';
import { LATE_FACTOR } from './statistics.js';

/** Whether the page stood still for so long before this frame's code ran that the display must have gone without. */
function wasHeldUp({ frames, refreshHz }: Recording, frame: number, delayMs: number, runMs: number): boolean {
  // Within half a refresh, the timestamp is near enough.
  if (delayMs * refreshHz < 500) return false;
  const refreshMs = 1000 / refreshHz;
  const lateMs = LATE_FACTOR * refreshMs;
  if (frames.workMs[frame - 1] > lateMs) return true;
  return delayMs > refreshMs && runMs - frames.startMs[frame - 1] - frames.delayMs[frame - 1] > lateMs;
}

/**
 * Sets a frame's start and delay, and the interval of the one before it, from its timestamp and the time its code ran.
 *
 * It starts at its timestamp, unless it was held up. After a stall Chrome runs frames in a rush, with the timestamps
 * of refreshes that are past. By those alone, a stall of up to three refreshes leaves every interval on time.
 */
export function startFrame(recording: Recording, frame: number, stampMs: number, runMs: number): void {
  const { frames } = recording;
  let startMs = stampMs;
  if (startMs > runMs) startMs = runMs;
  const delayMs = runMs - startMs;
  if (frame > 0) {
    const previousMs = frames.startMs[frame - 1];
    // No refresh is shorter than 2 ms, and asking that first spares the usual frame some boxed arithmetic.
    if (delayMs > 2 && wasHeldUp(recording, frame, delayMs, runMs)) startMs = runMs;
    else if (startMs < previousMs) startMs = Math.min(runMs, previousMs + (frames.workMs[frame - 1] || 0));
    frames.intervalMs[frame - 1] = startMs - previousMs;
  }
  frames.startMs[frame] = startMs;
  frames.delayMs[frame] = startMs === stampMs ? delayMs : runMs - startMs;
}
