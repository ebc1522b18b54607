import { isAmount, isObject } from '../../profiler/file/fields.js';
import { foreign } from '../../profiler/file/parse.js';
import { computeStatistics, type Recording, RecordingFileError } from '../../profiler/index.js';
import { groupBy, largestFirst, maxOf } from '../lists.js';
import type { Profile } from '../profile-data.js';
import { Owners, scriptName } from '../sources/owners.js';
import { BROWSER, type Callback } from './activities.js';
import { builtName, Delays } from './delays.js';
import { inTimeOrder, type Trace, type TraceEvent, threadOf, workersIn } from './events.js';
import { describeLoop, findLoop } from './loop.js';
import { timelineOf } from './timeline.js';

const NOTICE =
  "This is a trace from DevTools. It has no buffers, no allocating functions and no leaks, its names are the build's, " +
  'and DevTools itself slows the page. "framemem profile URL" measures them all.';
const SPARSE =
  "The trace lacks tasks or heap sizes, so the browser's own work may pass for idle time, and bytes may be unavailable. " +
  'Record with the category "disabled-by-default-devtools.timeline" too.';

const isEvent = (it: unknown): it is TraceEvent =>
  isObject(it) && typeof it.name === 'string' && isAmount(it.ts) && isAmount(it.dur ?? 0) && isObject(it.args);

/** The page that DevTools was open on, as the browser listed it or as it last loaded. */
function inspectedPage(events: TraceEvent[]): { url: string; pid?: number } {
  const frames = events.flatMap(({ name, args: { data } }) => {
    if (name === 'FrameCommittedInBrowser') return data;
    return name === 'TracingStartedInBrowser' && Array.isArray(data?.frames) ? data.frames : [];
  });
  const top = frames.findLast((frame) => isObject(frame) && !frame.parent && frame.isOutermostMainFrame !== false);
  return { url: String(top?.url ?? ''), pid: top?.processId };
}

/** Of the threads that are not workers, the one that runs most callbacks. The inspected page's come first. */
function mainThread(events: TraceEvent[], pid?: number): TraceEvent[] {
  const inWorkers = new Set(workersIn(events).flatMap((worker) => worker.events));
  const tasks = events.filter(
    (it) => /^(FireAnimationFrame|TimerFire|FunctionCall|UpdateLayoutTree)$/.test(it.name) && !inWorkers.has(it),
  );
  const threads = largestFirst(groupBy(tasks, (it) => `${it.pid} ${it.tid}`).values(), ({ length }) => length);
  const [member] = threads.find(([it]) => it.pid === pid) ?? threads[0] ?? [];
  return member ? threadOf(events, member) : [];
}

/** The recording that a trace from DevTools' Performance panel amounts to. Throws a `RecordingFileError`. */
export function recordingOfSavedTrace(json: unknown[]): Recording {
  const events = json.filter(isEvent).sort(inTimeOrder);
  if (events.length === 0) throw foreign('it has neither a framemem header nor any events of a trace');
  const page = inspectedPage(events);
  const main = mainThread(events, page.pid);
  const pid = main[0]?.pid ?? page.pid;
  const workers = workersIn(events).filter((worker) => worker.events[0]?.pid === pid);
  const zeroUs = events.find(({ ts }) => ts > 0)?.ts ?? 0;
  const trace: Trace = {
    events,
    pid,
    threads: [{ workerId: '', url: '', events: main }, ...workers],
    toPageMs: (us) => (us - zeroUs) / 1000,
  };
  const loop = findLoop(trace);
  const timeline = loop && timelineOf(trace, loop);
  if (!loop || !timeline?.recording.frames.count) {
    const remedy = 'Record while the game is running, with the category "devtools.timeline".';
    throw new RecordingFileError('foreign', `The trace holds no frames of a game. ${remedy}`);
  }

  const { recording, totals } = timeline;
  const has = (name: string): boolean => main.some((it) => it.name === name);
  // The sizes around collections alone would leave out all that was made since the last one.
  const hasBytes = has('UpdateCounters');
  if (!hasBytes)
    for (const column of ['heapBytes', 'heapGrowthBytes'] as const) recording.frames[column].fill(Number.NaN);
  if (!hasBytes || !has('RunTask')) recording.notices.push(SPARSE);
  const { heapGrowthBytesPerFrame, frames } = computeStatistics(recording);
  const delays = new Delays(trace, loop.thread, recording);
  const owners = new Owners(page.url);
  const nameOf = (callback: Callback): string => builtName(callback, owners);
  // Without the category "v8.execute", the code after an `await` leaves no event of its own.
  const showsPromises = has('RunMicrotasks');
  const hedged = (text: string): string =>
    !showsPromises && text.startsWith(BROWSER) ? text.replace(BROWSER, `${BROWSER} or promise callbacks`) : text;
  const pictures = events.flatMap(({ name, args }) =>
    name === 'Screenshot' && typeof args.snapshot === 'string' ? args.snapshot : [],
  );
  recording.notices.push(NOTICE);
  // A list that is left out reads as empty, and a figure as unavailable.
  const profile: Partial<Profile> = {
    url: page.url,
    browser: 'a trace from DevTools',
    loop: describeLoop(loop, loop.thread.workerId && scriptName(loop.thread.url)),
    screenshots: [...pictures.slice(0, 1), ...pictures.slice(1).slice(-1)],
    heapBytesPerFrame: hasBytes ? heapGrowthBytesPerFrame : undefined,
    workers: totals.slice(1).map(({ thread, heapBytes, pauses }) => ({
      name: scriptName(thread.url),
      bytesPerFrame: (heapBytes || 0) / frames,
      pauses: pauses.length,
      longestPauseMs: maxOf(pauses, ({ durationMs }) => durationMs),
    })),
    delays: delays.explain(nameOf).map((it) => ({ ...it, title: hedged(it.title), evidence: hedged(it.evidence) })),
    work: delays.work(nameOf).map((it) => ({ ...it, title: hedged(it.title) })),
  };
  return { ...recording, profile };
}
