import type { Recording } from '../recording.js';
import { LATE_FACTOR } from './statistics.js';

/** Whether the page stood still for so long before this frame's code ran that the display must have gone without. */
function wasHeldUp({ frames, refreshHz }: Recording, frame: number, delayMs: number, runMs: number): boolean {
  const refreshMs = 1000 / refreshHz;
  if (delayMs < refreshMs / 2) return false;
  const lateMs = LATE_FACTOR * refreshMs;
  if (frames.workMs[frame - 1] > lateMs) return true;
  return delayMs > refreshMs && runMs - frames.startMs[frame - 1] - frames.delayMs[frame - 1] > lateMs;
}

/**
 * When a frame starts, given its timestamp, the time at which its code ran, and the frames before it.
 *
 * That is the timestamp, unless the frame was held up. After a stall Chrome runs frames in a rush, with the timestamps
 * of refreshes that are past. By those alone, a stall of up to three refreshes leaves every interval on time.
 */
export function frameStartMs(recording: Recording, frame: number, stampMs: number, runMs: number): number {
  if (stampMs > runMs) return runMs;
  if (frame === 0) return stampMs;
  const delayMs = runMs - stampMs;
  // No refresh is shorter than 2 ms, and asking that first spares the usual frame some boxed arithmetic.
  if (delayMs > 1 && wasHeldUp(recording, frame, delayMs, runMs)) return runMs;
  const { startMs, workMs } = recording.frames;
  const previousMs = startMs[frame - 1];
  return stampMs >= previousMs ? stampMs : Math.min(runMs, previousMs + (workMs[frame - 1] || 0));
}
