import { createRecording, type GcPause, pausesIn, type Recording } from '../../profiler/index.js';
import type { Trace } from '../browser/trace.js';

export interface TracedFrame {
  /** The display's refresh that asked for the frame, which is the timestamp that its callbacks get. */
  startMs: number;
  /** When its first animation callback began. */
  runMs: number;
  /** From the start of its first animation callback to the end of its last. */
  workMs: number;
  heapBytes: number;
  /** All that was allocated before it began, from an arbitrary zero. */
  allocatedBytes: number;
}

/** The page's frames. The animation callbacks of one frame run in one task. */
export function tracedFrames({ events, main, pid, toPageMs }: Trace): TracedFrame[] {
  const refreshes = events.filter((event) => event.name === 'BeginFrame' && event.pid === pid);
  const refreshUs = new Map(refreshes.map(({ args, ts }) => [args.frameSeqId, ts]));
  const frames: TracedFrame[] = [];
  let current: TracedFrame | undefined;
  let heapBytes = Number.NaN;
  let freedBytes = 0;
  for (const { name, ts, dur = 0, args } of main) {
    if (name === 'RunTask') current = undefined;
    else if (name === 'UpdateCounters') heapBytes = args.data.jsHeapSizeUsed;
    else if (name.endsWith('GC') && args.usedHeapSizeAfter !== undefined) {
      // A major collection counts a page that marking reserved as in use. In a task of its own, no script has run
      // since the last reading, so that reading is the true size.
      const isOwnTask = name === 'MajorGC' && /via task/.test(args.type) && heapBytes < args.usedHeapSizeBefore;
      freedBytes += (isOwnTask ? heapBytes : args.usedHeapSizeBefore) - args.usedHeapSizeAfter;
      heapBytes = args.usedHeapSizeAfter;
    } else if (name === 'Commit' && current) {
      const startMs = toPageMs(refreshUs.get(args.frameSeqId) ?? Number.NaN);
      if (startMs < current.runMs && startMs > (frames.at(-2)?.startMs ?? 0)) current.startMs = startMs;
    } else if (name === 'FireAnimationFrame') {
      if (!current) {
        const runMs = toPageMs(ts);
        current = { startMs: runMs, runMs, workMs: 0, heapBytes, allocatedBytes: heapBytes + freedBytes };
        frames.push(current);
      }
      current.workMs = toPageMs(ts + dur) - current.runMs;
    }
  }
  return frames;
}

function tracedPauses({ main, toPageMs }: Trace): GcPause[] {
  return main
    .filter(({ name, args }) => name.endsWith('GC') && args.usedHeapSizeAfter !== undefined)
    .map(({ name, ts, dur = 0, args }) => ({
      kind: name === 'MinorGC' ? 'minor' : 'major',
      startMs: toPageMs(ts),
      durationMs: dur / 1000,
      heapBeforeBytes: args.usedHeapSizeBefore,
      heapAfterBytes: args.usedHeapSizeAfter,
    }));
}

/** The first frame follows the command's own code and only gives the heap's size; the last has no end. */
export function recordingOf(trace: Trace, refreshHz: number): Recording {
  const traced = tracedFrames(trace).slice(1);
  // Ending the trace can delay a frame and cut off its commit, which would pass for the page's own spike.
  const [previous, last] = traced.slice(-2);
  if (last && last.startMs === last.runMs && previous.startMs < previous.runMs) traced.pop();
  // A compiler thread's reserve counts as heap until it is handed back, which must not look like an allocation.
  for (let frame = traced.length - 2; frame >= 0; frame--) {
    traced[frame].allocatedBytes = Math.min(traced[frame].allocatedBytes, traced[frame + 1].allocatedBytes);
  }
  const recording = createRecording(Math.max(0, traced.length - 1), refreshHz);
  const { frames } = recording;
  recording.gcObservable = true;
  recording.gcPauses = tracedPauses(trace).filter(
    ({ startMs }) => startMs >= traced[0]?.startMs && startMs < traced[frames.count].startMs,
  );
  for (let frame = 0; frame < frames.count; frame++) {
    const [it, next] = [traced[frame], traced[frame + 1]];
    frames.startMs[frame] = it.startMs;
    frames.intervalMs[frame] = next.startMs - it.startMs;
    frames.delayMs[frame] = it.runMs - it.startMs;
    frames.workMs[frame] = it.workMs;
    frames.heapBytes[frame] = next.heapBytes;
    frames.heapGrowthBytes[frame] = next.allocatedBytes - it.allocatedBytes;
    frames.gc[frame] = Number(pausesIn(recording, frame).length > 0);
  }
  return recording;
}
