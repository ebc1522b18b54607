import { findSpikes, formatMs, type Recording, type Spike } from '../../profiler/index.js';
import { firstIndex } from '../../profiler/search.js';
import { groupBy, largestFirst, median, sumOf } from '../lists.js';
import { type Delay, labelOf, WAITING_FOR_GPU, type Work } from '../profile-data.js';
import type { Owners } from '../sources/owners.js';
import { functionKey } from '../stacks.js';
import { type Activity, activitiesOf, type Callback, gpuActivities, isCollecting } from './activities.js';
import type { Trace, TracedThread } from './events.js';

/** A cause must account for this share of the delay. Waiting for the next refresh adds to a delay. */
const SHARE_OF_DELAY = 1 / 3;
/** Work that was on a processor for less than this share of its time was mostly waiting. */
const WAITING_BELOW = 0.15;
const NEIGHBOURS = 8;
const MOST_WORK_ROWS = 8;

type Span = Pick<Activity, 'fromMs' | 'toMs'>;
/** Gives a function's name and place, as in `step (main.ts:12)`. */
export type Namer = (callback: Callback) => string;

/** A callback's name and place as the build has them. */
export const builtName = ({ name, url, line }: Callback, owners: Owners): string =>
  labelOf({ ...owners.describe(url), name: name || '(anonymous)', line: line + 1 });

const overlapMs = (a: Span, b: Span): number => Math.max(0, Math.min(a.toMs, b.toMs) - Math.max(a.fromMs, b.fromMs));

const keyOf = ({ kind, eventType, callback }: Activity): string =>
  `${kind} ${eventType} ${callback ? functionKey(callback) : ''}`;

/** Finds the spans that overlap a stretch of time. They must be in the order in which they began. */
function spanFinder<Item extends Span>(items: Item[]): (span: Span) => Item[] {
  let latestMs = 0;
  const reachMs = items.map(({ toMs }) => {
    latestMs = Math.max(latestMs, toMs);
    return latestMs;
  });
  return (span) =>
    items
      .slice(
        firstIndex(items.length, (index) => reachMs[index] > span.fromMs),
        firstIndex(items.length, (index) => items[index].fromMs >= span.toMs),
      )
      .filter((it) => overlapMs(it, span) > 0);
}

/** The part of the activities' own time that falls within a span. */
const timeWithin = (activities: Activity[], span: Span): number =>
  sumOf(activities, (it) => (it.selfMs * overlapMs(it, span)) / (it.toMs - it.fromMs));

const selfMsOf = (group: Activity[]): number => sumOf(group, (it) => it.selfMs);

/** The share of the activities' own time that they spent on a processor. */
const runningShareOf = (group: Activity[]): number => sumOf(group, (it) => Math.max(0, it.runningMs)) / selfMsOf(group);

/** Says what the loop's thread was doing in a recording's frames. */
export class Delays {
  private readonly activitiesIn: (span: Span) => Activity[];
  private readonly gpuTasksIn: (span: Span) => Span[];
  private readonly spikes: Spike[];
  private readonly spiked: Set<number>;

  constructor(
    trace: Trace,
    thread: TracedThread,
    private readonly recording: Recording,
  ) {
    this.activitiesIn = spanFinder(activitiesOf(trace, thread));
    this.gpuTasksIn = spanFinder(gpuActivities(trace));
    this.spikes = findSpikes(recording);
    this.spiked = new Set(this.spikes.map(({ frame }) => frame));
  }

  /** Every function that `explain` or `work` may ask its `Namer` about. */
  get callbacks(): Callback[] {
    const all = this.activitiesIn(this.whole).flatMap(({ callback }) => callback ?? []);
    return [...groupBy(all, functionKey).values()].map(([first]) => first);
  }

  /** What held up each spike, other than a collection. A spike that nothing accounts for is left out. */
  explain(nameOf: Namer): Delay[] {
    return this.spikes.flatMap((spike) => {
      const enoughMs = SHARE_OF_DELAY * (spike.intervalMs - spike.typicalMs);
      const found = this.busy(spike.frame, enoughMs, nameOf) ?? this.idle(spike.frame, enoughMs);
      return found ? { frame: spike.frame, ...found } : [];
    });
  }

  /** What takes most of the thread's time in the mean frame. */
  work(nameOf: Namer): Work[] {
    const groups = [...groupBy(this.activitiesIn(this.whole), keyOf).values()];
    const timed = groups.map((group) => ({ group, ms: timeWithin(group, this.whole) }));
    return largestFirst(timed, ({ ms }) => ms)
      .slice(0, MOST_WORK_ROWS)
      .map(({ group, group: [it], ms }) => ({
        title: this.waitOf(group) === WAITING_FOR_GPU ? WAITING_FOR_GPU : titleOf(it),
        callback: it.callback ? nameOf(it.callback) : '',
        msPerFrame: Math.max(0, ms) / this.recording.frames.count,
      }));
  }

  private get whole(): Span {
    return { fromMs: this.spanOf(0).fromMs, toMs: this.spanOf(this.recording.frames.count - 1).toMs };
  }

  private spanOf(frame: number): Span {
    const { startMs, intervalMs } = this.recording.frames;
    return { fromMs: startMs[frame], toMs: startMs[frame] + intervalMs[frame] };
  }

  /** The median of a measure over the ordinary frames nearby. */
  private usual(frame: number, measure: (span: Span) => number): number {
    const nearby = Array.from({ length: 2 * NEIGHBOURS + 1 }, (_, index) => frame - NEIGHBOURS + index);
    const ordinary = nearby.filter((it) => it >= 0 && it < this.recording.frames.count && !this.spiked.has(it));
    return median(ordinary.map((it) => measure(this.spanOf(it)))) || 0;
  }

  private gpuMs(span: Span): number {
    return sumOf(this.gpuTasksIn(span), (task) => overlapMs(task, span));
  }

  private busy(frame: number, enoughMs: number, nameOf: Namer): Omit<Delay, 'frame'> | undefined {
    const span = this.spanOf(frame);
    const candidates = [...groupBy(this.activitiesIn(span), keyOf)]
      .filter(([, group]) => !isCollecting(group[0]) && timeWithin(group, span) >= enoughMs)
      .map(([key, group]) => {
        const ofSameKind = (other: Span): Activity[] => this.activitiesIn(other).filter((it) => keyOf(it) === key);
        const usualMs = this.usual(frame, (other) => timeWithin(ofSameKind(other), other));
        return { group, usualMs, extraMs: timeWithin(group, span) - usualMs };
      });
    const [worst] = largestFirst(candidates, ({ extraMs }) => extraMs);
    if (!worst || worst.extraMs < enoughMs) return undefined;

    const { group, usualMs, extraMs } = worst;
    const [it] = group;
    const callback = it.callback ? nameOf(it.callback) : '';
    // Work may reach into the next frame, and only its part in this one is told.
    const tookMs = usualMs + extraMs;
    const runningMs = tookMs * runningShareOf(group);
    const wait = this.waitOf(group);
    const why = wait === WAITING_FOR_GPU ? ', while the GPU worked' : ': a call blocked, or the machine was busy';
    const ran = runningMs < tookMs / 2 ? ` It was on a processor for only ${formatMs(runningMs)}${why}.` : '';
    const collected = group.some((one) => this.activitiesIn(one).some(isCollecting));
    const took = `took ${formatMs(tookMs)}${collected ? ' besides collections' : ''}, against ${formatMs(usualMs)} usually.`;
    const evidence = `${titleOf(it)}${callback && ` in ${callback}`} ${took}${ran}`;
    return { title: wait ?? titleOf(it), callback, evidence, extraMs };
  }

  /** What some work was waiting for, if it was mostly off the processor. */
  private waitOf(group: Activity[]): string | undefined {
    const runningShare = runningShareOf(group);
    if (!(runningShare < WAITING_BELOW)) return undefined;
    const gpuMs = sumOf(group, (it) => (this.gpuMs(it) * it.selfMs) / (it.toMs - it.fromMs));
    return gpuMs > (selfMsOf(group) * (1 - runningShare)) / 2 ? WAITING_FOR_GPU : 'Waiting';
  }

  private idle(frame: number, enoughMs: number): Omit<Delay, 'frame'> | undefined {
    const idleIn = (span: Span): number => span.toMs - span.fromMs - timeWithin(this.activitiesIn(span), span);
    const span = this.spanOf(frame);
    const extraMs = idleIn(span) - this.usual(frame, idleIn);
    if (extraMs < enoughMs) return undefined;
    const idle = `The page was idle for ${formatMs(idleIn(span))}`;
    const usualGpuMs = this.usual(frame, (other) => this.gpuMs(other));
    if (this.gpuMs(span) - usualGpuMs >= extraMs / 2) {
      const evidence = `${idle}. The GPU worked for ${formatMs(this.gpuMs(span))}, against ${formatMs(usualGpuMs)} usually.`;
      return { title: WAITING_FOR_GPU, callback: '', evidence, extraMs: 0 };
    }
    const evidence = `${idle}: the browser was still drawing, the machine was busy, or the page asked for no frame.`;
    return { title: 'Outside the page', callback: '', evidence, extraMs: 0 };
  }
}

const titleOf = ({ kind, eventType }: Activity): string => (eventType ? `${kind} (${eventType})` : kind);
