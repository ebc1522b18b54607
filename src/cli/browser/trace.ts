import { CommandError } from '../errors.js';
import { ACTIVITY_EVENTS } from '../trace/activities.js';
import { inTimeOrder, type Trace, type TraceEvent, threadOf, workersIn } from '../trace/events.js';
import { within } from './deadline.js';
import type { Tab } from './tab.js';

export const TIMELINE = [
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-devtools.timeline.frame',
];
export const COMPILING_AND_PROMISES = ['v8', 'v8.execute', 'v8.wasm', 'disabled-by-default-v8.compile'];
export const CPU_SAMPLES = 'disabled-by-default-v8.cpu_profiler';

/** A trace that the command took. Its main thread starts once the command's own code had run there. */
export interface LiveTrace extends Trace {
  overflowed: boolean;
  /** Converts this process's `performance.now()` to a trace time, to within a few milliseconds. */
  toTraceUs(localMs: number): number;
}

const KEPT = new Set([
  ...ACTIVITY_EVENTS,
  'BeginFrame',
  'UpdateCounters',
  'TimeStamp',
  'CommitLoad',
  'TracingSessionIdForWorker',
  'Profile',
  'ProfileChunk',
]);
const BUFFER_KB = 400_000;
const COLLECT_SECONDS = 180;
const STAMP = 'framemem-clock ';
/** A stamp can only be late, so the best of a few gives the offset between the clocks. */
const STAMP_CLOCK = `for (let i = 0; i < 3; i++) console.timeStamp('${STAMP}' + performance.now())`;
/** The page's clock is blurred by up to 0.2 ms. With this lead, a frame starts before the sections inside it. */
const CLOCK_LEAD_MS = 0.25;

function locate(tab: Tab, events: TraceEvent[], stampedAtMs: number, overflowed: boolean): LiveTrace | undefined {
  events.sort(inTimeOrder);
  const stamps = events.filter(({ name, args }) => name === 'TimeStamp' && args.data?.message?.startsWith(STAMP));
  const last = stamps.at(-1);
  if (!last) return undefined;
  const offsetMs = Math.max(...stamps.map(({ ts, args }) => args.data.message.slice(STAMP.length) - ts / 1000));
  const nextPage = events.find(
    ({ name, ts, args }) => name === 'CommitLoad' && args.data?.frame === last.args.data.frame && ts > last.ts,
  );
  const endUs = nextPage?.ts ?? Number.POSITIVE_INFINITY;
  // A popup can share the page's thread, and its frames are not the game's.
  const isOfPopup = ({ name, args }: TraceEvent): boolean =>
    (name === 'FireAnimationFrame' || name === 'TimerFire') && !tab.frameIds.has(args.data?.frame);
  const main = threadOf(events, last).filter((event) => event.ts > last.ts && event.ts < endUs && !isOfPopup(event));
  const workers = workersIn(events).filter(({ workerId }) => tab.workers.some(({ id }) => id === workerId));
  return {
    events,
    pid: last.pid,
    threads: [{ workerId: '', url: '', events: main }, ...workers],
    overflowed,
    toPageMs: (us) => Math.max(0, us / 1000 + offsetMs - CLOCK_LEAD_MS),
    toTraceUs: (localMs) => last.ts + (localMs - stampedAtMs) * 1000,
  };
}

/** Runs `during` under Chrome's own trace. The trace is collected after the tab's fault too, if `during` returns. */
export async function traced<Result>(
  tab: Tab,
  includedCategories: string[],
  during: () => Promise<Result>,
): Promise<[LiveTrace, Result]> {
  const session = tab.browserSession;
  const events: TraceEvent[] = [];
  const collect = ({ value }: { value: unknown[] }): void => {
    for (const event of value as TraceEvent[]) if (KEPT.has(event.name)) events.push(event);
  };
  const lost = (): Error =>
    tab.fault ?? new CommandError('Chrome did not hand over its trace. Run the command again, with fewer --seconds.');
  /** Resolves to whether the trace overflowed, or to undefined if it is lost. */
  const end = async (): Promise<boolean | undefined> => {
    session.on('Tracing.dataCollected', collect);
    const complete = new Promise<boolean>((resolve) =>
      session.once('Tracing.tracingComplete', ({ dataLossOccurred }) => resolve(dataLossOccurred)),
    );
    const ending = session.send('Tracing.end').then(() => complete);
    const seconds = tab.fault ? tab.timeoutSeconds : COLLECT_SECONDS;
    const overflowed = await within(ending, seconds, lost).catch(() => undefined);
    session.off('Tracing.dataCollected', collect);
    return overflowed;
  };

  const context = await tab.isolatedContext();
  const traceConfig = { includedCategories, excludedCategories: ['*'], traceBufferSizeInKb: BUFFER_KB };
  await tab.answer(session.send('Tracing.start', { traceConfig })).catch((error) => {
    if (!/already been started/.test(error.message)) throw error;
    throw new CommandError('Chrome is already recording a trace, and can take only one. Stop that recording first.');
  });
  let stampedAtMs: number;
  let result: Result;
  try {
    await tab.main.evaluate(STAMP_CLOCK, context);
    stampedAtMs = performance.now();
    result = await during();
  } catch (error) {
    await end();
    throw error;
  }
  const overflowed = await end();
  const trace = overflowed === undefined ? undefined : locate(tab, events, stampedAtMs, overflowed);
  if (!trace) throw lost();
  return [trace, result];
}
