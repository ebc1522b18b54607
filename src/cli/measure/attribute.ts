import { computeStatistics } from '../../profiler/index.js';
import { cpuTicks, slowedSites, type Tick } from '../attribution/cpu-samples.js';
import type { Pass, Passes, SlowedPass, Window } from '../attribution/evidence.js';
import type { Share } from '../attribution/function-table.js';
import { undoInlining } from '../attribution/inlining.js';
import { leaksOf } from '../attribution/leaks.js';
import { type Seen, ThreadShares, untracedShare } from '../attribution/shares.js';
import type { Tab } from '../browser/tab.js';
import { CPU_SAMPLES, type LiveTrace, TIMELINE, traced } from '../browser/trace.js';
import { firstLine } from '../errors.js';
import type { Leak } from '../profile-data.js';
import type { Scripts } from '../sources/scripts.js';
import { scaled, totalWeight, type Weighted } from '../stacks.js';
import { findLoop, framesBetween, type TracedFrame } from '../trace/loop.js';
import { bufferBytesPerFrame, growthPerMs } from './buffer-rate.js';
import { type Plan, runPasses } from './passes.js';
import type { TimedThread, Timing } from './timing.js';

/** Who in one thread allocates, and what survives there. */
export interface Attribution {
  timed: TimedThread;
  heapBytesPerFrame: number;
  bufferBytesPerFrame: number;
  retainedBytesPerSecond: number;
  shares: Share[];
  leaks: Leak[];
  notices: string[];
  scripts?: Scripts;
}

/** Relates the passes' stretches of time to the frames that ran in them. */
class Pace {
  private readonly frames: TracedFrame[];

  constructor(
    private readonly trace: LiveTrace,
    readonly meanFrameMs: number,
  ) {
    this.frames = findLoop(trace)?.frames ?? [];
  }

  framesIn({ fromMs, toMs }: Window): number {
    return framesBetween(this.frames, this.trace.toTraceUs(fromMs), this.trace.toTraceUs(toMs));
  }

  /** A frame that is still running at the end counts as one. */
  perFrame(pass: Pass): Seen<Weighted> {
    const frames = Math.max(1, this.framesIn(pass));
    return { items: scaled(pass.bytes, 1 / frames), slowdown: (pass.toMs - pass.fromMs) / frames / this.meanFrameMs };
  }

  slowedIn(pass: SlowedPass, ticks: Tick[]): Weighted[] {
    const ticksIn = ({ fromMs, toMs }: Window): Tick[] =>
      ticks.filter(({ atUs }) => atUs >= this.trace.toTraceUs(fromMs) && atUs < this.trace.toTraceUs(toMs));
    const scale = Math.max(1, this.framesIn(pass)) / Math.max(1, this.framesIn(pass.plain));
    return slowedSites(ticksIn(pass.plain), ticksIn(pass), scale);
  }
}

async function attributeThread(timed: TimedThread, passes: Passes, pace: Pace, ticks: Tick[]): Promise<Attribution> {
  const { sizes, scripts, growth } = passes;
  const [real, uninlined, buffers] = [passes.real, passes.uninlined, passes.buffers].map((pass) => pace.perFrame(pass));
  const slowed = { real: pace.slowedIn(passes.real, ticks), unoptimised: pace.slowedIn(passes.unoptimised, ticks) };
  const placed = undoInlining(real.items, uninlined.items, slowed.real, sizes);
  const stacks = [...placed, ...buffers.items, ...passes.survivors].flatMap(({ stack }) => stack);
  await scripts.load([...stacks, ...placed.flatMap(({ suspects }) => suspects ?? [])]);

  const { bytes, fromMs, toMs } = passes.buffers;
  const counted = { bytes: totalWeight(bytes), frames: pace.framesIn(passes.buffers), durationMs: toMs - fromMs };
  const during = { meanFrameMs: pace.meanFrameMs, collections: timed.pauses.length };
  const bufferBytes = bufferBytesPerFrame(timed.bufferReadings, during, counted);
  const sampledPerMs = totalWeight(passes.real.bytes) / (passes.real.toMs - passes.real.fromMs);
  const heapBytesPerFrame = timed.isBlocked ? sampledPerMs * pace.meanFrameMs : timed.heapBytesPerFrame;
  const blocked = `The worker ${timed.thread.name} never returns to the browser, so its bytes are sampled, and its pauses and leaks are not seen.`;
  const shares = new ThreadShares(timed.thread.name, scripts, sizes);
  return {
    timed,
    heapBytesPerFrame,
    bufferBytesPerFrame: bufferBytes,
    retainedBytesPerSecond: growth.heap + growth.buffers,
    shares: [
      ...shares.ofHeap({ ...real, items: placed }, heapBytesPerFrame, slowed),
      ...shares.ofBuffers(buffers, bufferBytes),
    ],
    leaks: leaksOf(passes, timed.thread.name),
    notices: timed.isBlocked ? [blocked, ...scripts.notices] : scripts.notices,
    scripts,
  };
}

/** A worker that has ended or does not answer keeps the bytes that were counted while frames were timed. */
function untracedWorker(timed: TimedThread, meanFrameMs: number, error: unknown): Attribution {
  const { name, isGone } = timed.thread;
  const bufferBytes = growthPerMs(timed.bufferReadings) * meanFrameMs;
  const why = isGone ? 'ended' : `could not be sampled (${firstLine(error)})`;
  return {
    timed,
    heapBytesPerFrame: timed.heapBytesPerFrame,
    bufferBytesPerFrame: bufferBytes,
    retainedBytesPerSecond: isGone ? 0 : Number.NaN,
    shares: [
      untracedShare(name, 'heapBytesPerFrame', timed.heapBytesPerFrame),
      untracedShare(name, 'bufferBytesPerFrame', bufferBytes),
    ],
    leaks: [],
    notices: [`The worker ${name} ${why}, so its bytes are counted but not traced to functions.`],
  };
}

/** Runs the passes on every thread at once, under one trace. They say who allocates, and the timing said how much. */
export async function attribute(tab: Tab, timing: Timing, plan: Plan): Promise<Attribution[]> {
  if (tab.fault) throw tab.fault;
  const { durationMs, frames } = computeStatistics(timing.recording);
  const meanFrameMs = durationMs / frames;
  const [trace, running] = await traced(tab, [...TIMELINE, CPU_SAMPLES], async () => {
    const all = timing.threads.map((timed, index) =>
      runPasses(tab, timed, index === 0 ? plan : { ...plan, announce: () => undefined }),
    );
    const [main] = await Promise.allSettled(all);
    if (main.status === 'rejected') throw main.reason;
    plan.announce('Reading the sources');
    return all;
  });

  const pace = new Pace(trace, meanFrameMs);
  const { real, buffers } = await running[0];
  if (pace.framesIn(real) === 0 || pace.framesIn({ fromMs: buffers.fromMs, toMs: Number.POSITIVE_INFINITY }) === 0) {
    timing.gaps.push(
      `The page stopped drawing before its allocations were traced.${tab.errorHint} ` +
        'Keep it running until the command ends, or lower --seconds.',
    );
  }
  return Promise.all(
    timing.threads.map(async (timed, index) => {
      const thread = trace.threads.find(({ workerId }) => workerId === timed.thread.id);
      try {
        return await attributeThread(timed, await running[index], pace, thread ? cpuTicks(trace, thread) : []);
      } catch (error) {
        if (tab.fault || timed.thread === tab.main) throw error;
        const gap = `The worker ${timed.thread.name} could not be measured (${firstLine(error)}). Raise --timeout.`;
        if (timed.isBlocked) timing.gaps.push(gap);
        return untracedWorker(timed, meanFrameMs, error);
      }
    }),
  );
}
