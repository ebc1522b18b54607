import { estimateRefreshHz } from '../../profiler/index.js';
import { groupBy, largestFirst, median } from '../lists.js';
import { endOf, type Trace, type TracedThread, type TraceEvent } from './events.js';

/** Fewer frames than this say nothing about a page. */
export const FEWEST_FRAMES = 5;
/** A slower timer is a clock or an autosave, and no game's loop. */
const SLOWEST_TIMER_US = 300_000;

export interface TracedFrame {
  /** The display's refresh that asked for the frame, which is the timestamp that its callbacks get. */
  startUs: number;
  /** When its first callback began, and when its last one ended. */
  runUs: number;
  endUs: number;
}

/** What makes a game advance. */
export interface Loop {
  kind: 'animation' | 'timer';
  thread: TracedThread;
  frames: TracedFrame[];
}

const refreshesOf = ({ events, pid }: Trace): TraceEvent[] =>
  events.filter((event) => event.name === 'BeginFrame' && event.pid === pid);

/** A frame's callbacks run in one task. A trace may have no tasks, but one that a frame asks for is in a later frame. */
function animationFrames(trace: Trace, thread: TracedThread): TracedFrame[] {
  const refreshUs = new Map(refreshesOf(trace).map(({ args, ts }) => [args.frameSeqId, ts]));
  const frames: TracedFrame[] = [];
  let current: TracedFrame | undefined;
  const requestedUs = new Map<string, number>();
  for (const event of thread.events) {
    const request = `${event.args.data?.frame} ${event.args.data?.id}`;
    if (event.name === 'RunTask') current = undefined;
    else if (event.name === 'RequestAnimationFrame') requestedUs.set(request, event.ts);
    else if (event.name === 'Commit' && current) {
      const startUs = refreshUs.get(event.args.frameSeqId) ?? Number.NaN;
      if (startUs < current.runUs && startUs > (frames.at(-2)?.startUs ?? 0)) current.startUs = startUs;
    } else if (event.name === 'FireAnimationFrame') {
      if (!current || (requestedUs.get(request) ?? -1) >= current.runUs) {
        current = { startUs: event.ts, runUs: event.ts, endUs: event.ts };
        frames.push(current);
      }
      current.endUs = endOf(event);
    }
  }
  return frames;
}

const usualIntervalUs = (frames: TracedFrame[]): number =>
  median(frames.slice(1).map(({ startUs }, index) => startUs - frames[index].startUs));

/** The runs of the timer that fires most. Timers go by their function, since each `setTimeout` gets a new id. */
function timerFrames(_: Trace, { events }: TracedThread): TracedFrame[] {
  const timed = events.filter(({ name }) => name === 'TimerFire' || name === 'FunctionCall');
  const runs = timed.flatMap((event, index) => {
    if (event.name !== 'TimerFire') return [];
    const call = timed[index + 1]?.ts <= endOf(event) ? timed[index + 1].args.data : undefined;
    return { event, callback: `${call?.scriptId}:${call?.lineNumber}:${call?.columnNumber}` };
  });
  const [most = []] = largestFirst(groupBy(runs, ({ callback }) => callback).values(), ({ length }) => length);
  const frames = most.map(({ event }) => ({ startUs: event.ts, runUs: event.ts, endUs: endOf(event) }));
  return usualIntervalUs(frames) <= SLOWEST_TIMER_US ? frames : [];
}

const FRAME_READERS = { animation: animationFrames, timer: timerFrames };

/** The loop of one kind with at least `fewest` frames: the main thread's if it has one, or else a worker's. */
export function loopOfKind(trace: Trace, kind: Loop['kind'], fewest: number): Loop | undefined {
  for (const thread of trace.threads) {
    const frames = FRAME_READERS[kind](trace, thread);
    if (frames.length >= fewest) return { kind, thread, frames };
  }
  return undefined;
}

/** The game's loop. Timers count only where no thread keeps asking for animation frames. */
export const findLoop = (trace: Trace): Loop | undefined =>
  loopOfKind(trace, 'animation', FEWEST_FRAMES) ??
  loopOfKind(trace, 'timer', FEWEST_FRAMES) ??
  loopOfKind(trace, 'animation', 1);

/**
 * How often the loop should run, or NaN if the trace does not show it. The display numbers its refreshes, so its rate
 * shows even on a page that misses most of them.
 */
export function loopRateHz(trace: Trace, { kind, frames }: Loop): number {
  if (kind === 'timer') return Math.round(1e7 / usualIntervalUs(frames)) / 10;
  const refreshes = refreshesOf(trace);
  const intervalsMs = refreshes.slice(1).flatMap(({ ts, args }, index) => {
    const steps = args.frameSeqId - refreshes[index].args.frameSeqId;
    return steps > 0 ? (ts - refreshes[index].ts) / 1000 / steps : [];
  });
  return (
    estimateRefreshHz(intervalsMs) ||
    estimateRefreshHz(frames.slice(1).map(({ startUs }, index) => (startUs - frames[index].startUs) / 1000))
  );
}

/** What counts as a frame, or nothing for the usual: the main thread's animation frames. */
export function describeLoop({ kind }: Loop, workerName = ''): string {
  const worker = workerName && ` in the worker ${workerName}`;
  return kind === 'timer' ? `a timer${worker}` : worker && `animation frames${worker}`;
}

/** How many frames fit between two times, with fractions for those at the ends. */
export function framesBetween(frames: TracedFrame[], fromUs: number, toUs: number): number {
  let count = 0;
  for (let index = 1; index < frames.length; index++) {
    const [start, end] = [frames[index - 1].runUs, frames[index].runUs];
    count += Math.max(0, Math.min(end, toUs) - Math.max(start, fromUs)) / Math.max(1, end - start);
  }
  return count;
}
