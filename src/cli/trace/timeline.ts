import { startFrame } from '../../profiler/analysis/frame-start.js';
import { createRecording, type GcPause, pausesIn, type Recording } from '../../profiler/index.js';
import { sumOf } from '../lists.js';
import type { Trace, TracedThread } from './events.js';
import { HeapHistory, isCollection } from './heap-history.js';
import { type Loop, loopRateHz, type TracedFrame } from './loop.js';

const ASSUMED_HZ = 60;
/** Less waiting than this changes no finding. */
const NOTABLE_WAIT_US = 4000;
const BUSY_MACHINE =
  'Collections were off the processor for most of their time, so the machine was probably busy, and the pauses are ' +
  "longer than the page's own. Measure again with less else running.";

/** What one thread allocated during the timed frames, and how long it was paused. */
export interface ThreadTotals {
  thread: TracedThread;
  /** NaN if the trace has no sizes of its heap. */
  heapBytes: number;
  pauses: GcPause[];
}

export interface Timeline {
  /** Its bytes are those of all threads. Its pauses and heap sizes are those of the loop's thread. */
  recording: Recording;
  /** In the order of the trace's threads. */
  totals: ThreadTotals[];
}

/** The first frame follows the start of the trace, and only gives the heap's size. The last one has no end. */
function wholeFrames({ frames }: Loop): TracedFrame[] {
  // Ending the trace can delay a frame and cut off its commit, which would pass for the page's own spike.
  const [previous, last] = frames.slice(-2);
  const isCutOff = last && last.startUs === last.runUs && previous.startUs < previous.runUs;
  return frames.slice(1, isCutOff ? -1 : undefined);
}

/** Fills in the frames' times, and returns when the last one ends. */
function placeFrames({ toPageMs }: Trace, traced: TracedFrame[], recording: Recording): number {
  // The frame that ends the last one has a row only here.
  const all = createRecording(traced.length, recording.refreshHz);
  for (const [frame, { startUs, runUs, endUs }] of traced.entries()) {
    startFrame(all, frame, toPageMs(startUs), toPageMs(runUs));
    all.frames.workMs[frame] = (endUs - runUs) / 1000;
  }
  const { frames } = recording;
  for (const column of ['startMs', 'intervalMs', 'delayMs', 'workMs'] as const) {
    frames[column].set(all.frames[column].subarray(0, frames.count));
  }
  return all.frames.startMs[frames.count];
}

function collectionsWaited({ events }: TracedThread, fromUs: number, toUs: number): boolean {
  const collections = events.filter((it) => isCollection(it) && it.ts >= fromUs && it.ts < toUs);
  const waitedUs = sumOf(collections, ({ dur = 0, tdur = dur }) => dur - tdur);
  return waitedUs > Math.max(NOTABLE_WAIT_US, sumOf(collections, ({ dur = 0 }) => dur) / 2);
}

export function timelineOf(trace: Trace, loop: Loop): Timeline {
  const traced = wholeFrames(loop);
  const rateHz = loopRateHz(trace, loop);
  const recording = createRecording(Math.max(0, traced.length - 1), rateHz || ASSUMED_HZ);
  if (!rateHz) recording.notices.push(`The trace does not show the display's rate, so ${ASSUMED_HZ} Hz is assumed.`);
  const { frames } = recording;
  const endMs = placeFrames(trace, traced, recording);
  const [first, end] = [traced[0], traced[frames.count]];
  if (collectionsWaited(loop.thread, first?.runUs, end?.runUs)) recording.notices.push(BUSY_MACHINE);
  const heaps = trace.threads.map((thread) => new HeapHistory(thread, trace));
  const totals = heaps.map((heap, index) => ({
    thread: trace.threads[index],
    heapBytes: heap.allocatedBetween(first?.runUs, end?.runUs),
    pauses: heap.pauses.filter(({ startMs }) => startMs >= frames.startMs[0] && startMs < endMs),
  }));

  const own = trace.threads.indexOf(loop.thread);
  const counted = heaps.filter((heap, index) => index === own || !heap.isEmpty);
  recording.gcObservable = true;
  recording.gcPauses = totals[own].pauses;
  for (let frame = 0; frame < frames.count; frame++) {
    const [it, next] = [traced[frame], traced[frame + 1]];
    frames.heapBytes[frame] = heaps[own].sizeAt(next.runUs);
    frames.heapGrowthBytes[frame] = sumOf(counted, (heap) => heap.allocatedBetween(it.runUs, next.runUs));
    frames.gc[frame] = Number(pausesIn(recording, frame).length > 0);
  }
  return { recording, totals };
}
