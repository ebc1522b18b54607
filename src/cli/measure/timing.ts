import { computeStatistics, formatMs, type GcPause, type Recording } from '../../profiler/index.js';
import type { Tab } from '../browser/tab.js';
import type { Thread } from '../browser/thread.js';
import { COMPILING_AND_PROMISES, TIMELINE, traced } from '../browser/trace.js';
import { CommandError } from '../errors.js';
import { longestCallIn } from '../trace/activities.js';
import { Delays } from '../trace/delays.js';
import { FEWEST_FRAMES, findLoop, type Loop } from '../trace/loop.js';
import { timelineOf } from '../trace/timeline.js';
import type { BufferReading } from './buffer-rate.js';
import { addPageRecording, startPageRecorder } from './page-recorder.js';
import { drawingElsewhere } from './warm-up.js';

const POLL_SECONDS = 0.05;
/** A silence at either end of the run is in no frame's interval, so a long one has to be said. */
const LONGEST_SILENCE_MS = 1000;

export interface TimedThread {
  thread: Thread;
  /** A worker that never returns to the browser, as with `Atomics.wait`. The trace has nothing of it. */
  isBlocked: boolean;
  heapBytesPerFrame: number;
  heapBytesPerSecond: number;
  pauses: GcPause[];
  /** The most processor time that one callback took. */
  longestCallMs: number;
  bufferReadings: BufferReading[];
}

export interface Timing {
  recording: Recording;
  loop: Loop;
  /** The main thread first. */
  threads: TimedThread[];
  delays: Delays;
  gaps: string[];
}

/** Asking for a heap's size runs no script, and so allocates nothing. A worker that is slow to answer is skipped. */
async function pollBuffers(tab: Tab, seconds: number): Promise<Map<Thread, BufferReading[]>> {
  const readings = new Map<Thread, BufferReading[]>();
  const asked = new Set<Thread>();
  const read = async (thread: Thread): Promise<void> => {
    asked.add(thread);
    const { backingStorageSize = 0 } = await thread.send('Runtime.getHeapUsage');
    if (!readings.has(thread)) readings.set(thread, []);
    readings.get(thread)?.push({ atMs: performance.now(), bytes: backingStorageSize });
    asked.delete(thread);
  };
  try {
    for (const endMs = performance.now() + seconds * 1000; performance.now() < endMs; ) {
      for (const worker of tab.threads.slice(1)) if (!asked.has(worker)) read(worker).catch(() => undefined);
      await read(tab.main);
      await tab.wait(POLL_SECONDS);
    }
  } catch (error) {
    if (!tab.fault) throw error;
  }
  return readings;
}

/**
 * Times frames and collections, and counts heap bytes, from Chrome's trace alone. Nothing is sampled, and none of the
 * command's code runs in the page. If the run is cut short, the frames so far are returned and the tab has a fault.
 */
export async function timeFrames(tab: Tab, seconds: number): Promise<Timing> {
  const hasRecorder = await startPageRecorder(tab);
  const [trace, { readings, elapsedMs }] = await traced(tab, [...TIMELINE, ...COMPILING_AND_PROMISES], async () => {
    const startedAtMs = performance.now();
    return { readings: await pollBuffers(tab, seconds), elapsedMs: performance.now() - startedAtMs };
  });
  const loop = findLoop(trace);
  const timeline = loop && timelineOf(trace, loop);
  const count = timeline?.recording.frames.count ?? 0;
  if (!loop || !timeline || count < FEWEST_FRAMES) {
    const cause = `The page drew only ${count} frames in ${seconds} s.${tab.errorHint}`;
    throw tab.fault ?? new CommandError(`${cause} Check that its loop keeps running, or raise --seconds.`);
  }
  const { recording, totals } = timeline;
  const { durationMs, worstMs, heapGrowthBytesPerFrame } = computeStatistics(recording);
  if (Number.isNaN(heapGrowthBytesPerFrame)) {
    throw new CommandError("This browser's trace has no heap sizes. Set CHROME_PATH to a recent Chrome or Chromium.");
  }
  const gaps: string[] = [];
  if (trace.overflowed) gaps.push("Chrome's trace overflowed and lost events. Lower --seconds.");
  const silentMs = elapsedMs - durationMs;
  // A slow page's first and last frames, which are left out, are no silence.
  if (silentMs > LONGEST_SILENCE_MS + 3 * worstMs && !trace.overflowed) {
    gaps.push(
      `The page drew nothing for ${formatMs(silentMs)} at the start or the end of the run.${tab.errorHint} ` +
        'Look for a loop that stops or hangs, or choose --warmup and --seconds so that it draws throughout.',
    );
  }
  const threads = [tab.main, ...tab.workers].flatMap((thread): TimedThread | [] => {
    const total = totals.find((it) => it.thread.workerId === thread.id);
    if (thread.isGone && !total) return [];
    const heapBytes = total?.heapBytes || 0;
    return {
      thread,
      isBlocked: !total,
      heapBytesPerFrame: heapBytes / count,
      heapBytesPerSecond: (1000 * heapBytes) / durationMs,
      pauses: total?.pauses ?? [],
      longestCallMs: total ? longestCallIn(trace, total.thread) : 0,
      bufferReadings: readings.get(thread) ?? [],
    };
  });
  try {
    const elsewhere = await drawingElsewhere(tab, trace);
    if (elsewhere) gaps.push(elsewhere);
    if (hasRecorder) await addPageRecording(tab, recording);
  } catch (error) {
    if (!tab.fault) throw error;
  }
  return { recording, loop, threads, delays: new Delays(trace, loop.thread, recording), gaps };
}
