import { computeStatistics, formatMs, type Recording } from '../../profiler/index.js';
import type { Tab } from '../browser/tab.js';
import { startTrace, TIMELINE } from '../browser/trace.js';
import { CommandError } from '../errors.js';
import { FEWEST_FRAMES } from '../findings/gate.js';
import type { BufferReading } from './buffer-rate.js';
import { addPageRecording, startPageRecorder } from './page-recorder.js';
import { recordingOf } from './timeline.js';
import { drawingElsewhere } from './warm-up.js';

const POLL_SECONDS = 0.05;
/** A silence at either end of the run is in no frame's interval, so a long one has to be said. */
const LONGEST_SILENCE_MS = 1000;

export interface Timing {
  recording: Recording;
  bufferReadings: BufferReading[];
  gaps: string[];
}

/** Asking for the heap's size runs no script, and so allocates nothing in the page. */
async function pollBuffers(tab: Tab, seconds: number, readings: BufferReading[]): Promise<void> {
  for (const endMs = performance.now() + seconds * 1000; performance.now() < endMs; ) {
    const { backingStorageSize } = await tab.send('Runtime.getHeapUsage');
    if (backingStorageSize !== undefined) readings.push({ atMs: performance.now(), bytes: backingStorageSize });
    await tab.wait(POLL_SECONDS);
  }
}

/**
 * Times frames and collections, and counts heap bytes, from Chrome's trace alone. Nothing is sampled, and none of the
 * command's code runs in the page. If the run is cut short, the frames so far are returned and the tab has a fault.
 */
export async function timeFrames(tab: Tab, seconds: number, refreshHz: number): Promise<Timing> {
  const hasRecorder = await startPageRecorder(tab);
  const endTrace = await startTrace(tab, TIMELINE);
  const startedAtMs = performance.now();
  const bufferReadings: BufferReading[] = [];
  await pollBuffers(tab, seconds, bufferReadings).catch((error) => tab.fault ?? Promise.reject(error));
  const elapsedMs = performance.now() - startedAtMs;
  const trace = await endTrace();
  const recording = recordingOf(trace, refreshHz);
  const { frames, durationMs, worstMs, heapGrowthBytesPerFrame } = computeStatistics(recording);

  if (frames < FEWEST_FRAMES) {
    const remedy = 'Check that it keeps calling requestAnimationFrame, or raise --seconds.';
    throw (
      tab.fault ?? new CommandError(`The page drew only ${frames} frames in ${seconds} s.${tab.errorHint} ${remedy}`)
    );
  }
  if (Number.isNaN(heapGrowthBytesPerFrame)) {
    throw new CommandError("This browser's trace has no heap sizes. Set CHROME_PATH to a recent Chrome or Chromium.");
  }
  const gaps: string[] = [];
  if (trace.overflowed) gaps.push("Chrome's trace overflowed and lost events. Lower --seconds.");
  const silentMs = elapsedMs - durationMs;
  // A slow page's first and last frames, which are left out, are no silence.
  if (silentMs > LONGEST_SILENCE_MS + 3 * worstMs && !trace.overflowed) {
    tab.fail(
      `The page drew nothing for ${formatMs(silentMs)} at the start or the end of the run.${tab.errorHint} ` +
        'Look for a loop that stops or hangs, or choose --warmup and --seconds so that it draws throughout.',
    );
  }
  try {
    const elsewhere = await drawingElsewhere(tab, trace);
    if (elsewhere) gaps.push(elsewhere);
    if (hasRecorder) await addPageRecording(tab, recording);
  } catch (error) {
    if (!tab.fault) throw error;
  }
  return { recording, bufferReadings, gaps };
}
