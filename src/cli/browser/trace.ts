import { CommandError } from '../errors.js';
import { within } from './deadline.js';
import type { Tab } from './tab.js';

export const TIMELINE = [
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-devtools.timeline.frame',
];
export const CPU_SAMPLES = 'disabled-by-default-v8.cpu_profiler';

/** Times are in microseconds. */
export interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  /** Missing if the end of the trace cut the event off. */
  dur?: number;
  id?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each reader knows the arguments of its own events.
  args: any;
}

export interface Trace {
  /** In time order, from every thread. */
  events: TraceEvent[];
  /** Those of the page's main thread, once the command's own code had run there. */
  main: TraceEvent[];
  /** The page's process. */
  pid: number;
  /** Converts a trace time to the page's `performance.now()`. */
  toPageMs(us: number): number;
  overflowed: boolean;
}

const KEPT = new Set([
  'RunTask',
  'BeginFrame',
  'FireAnimationFrame',
  'Commit',
  'UpdateCounters',
  'MinorGC',
  'MajorGC',
  'TimeStamp',
  'CommitLoad',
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

function locate(events: TraceEvent[], overflowed: boolean): Trace | undefined {
  events.sort((a, b) => a.ts - b.ts);
  const stamps = events.filter(({ name, args }) => name === 'TimeStamp' && args.data?.message?.startsWith(STAMP));
  const last = stamps.at(-1);
  if (!last) return undefined;
  const offsetMs = Math.max(...stamps.map(({ ts, args }) => args.data.message.slice(STAMP.length) - ts / 1000));
  const toPageMs = (us: number): number => Math.max(0, us / 1000 + offsetMs - CLOCK_LEAD_MS);
  const nextPage = events.find(({ name, ts, args }) => name === 'CommitLoad' && args.data?.isMainFrame && ts > last.ts);
  const endUs = nextPage?.ts ?? Number.POSITIVE_INFINITY;
  const main = events.filter(({ pid, tid, ts }) => pid === last.pid && tid === last.tid && ts > last.ts && ts < endUs);
  return { events, main, pid: last.pid, toPageMs, overflowed };
}

/** Starts Chrome's own trace, and returns the call that ends it. That call works after the tab's fault too. */
export async function startTrace(tab: Tab, includedCategories: string[]): Promise<() => Promise<Trace>> {
  const session = tab.browserSession;
  const events: TraceEvent[] = [];
  const collect = ({ value }: { value: unknown[] }): void => {
    for (const event of value as TraceEvent[]) if (KEPT.has(event.name)) events.push(event);
  };
  const end = async (): Promise<boolean> => {
    session.on('Tracing.dataCollected', collect);
    const complete = new Promise<boolean>((resolve) =>
      session.once('Tracing.tracingComplete', ({ dataLossOccurred }) => resolve(dataLossOccurred)),
    );
    await session.send('Tracing.end');
    return complete.finally(() => session.off('Tracing.dataCollected', collect));
  };
  const lost = (): Error =>
    tab.fault ?? new CommandError('Chrome did not hand over its trace. Run the command again, with fewer --seconds.');

  const context = await tab.isolatedContext();
  const traceConfig = { includedCategories, excludedCategories: ['*'], traceBufferSizeInKb: BUFFER_KB };
  await tab.answer(session.send('Tracing.start', { traceConfig }));
  await tab.evaluate(STAMP_CLOCK, context).catch(async (error) => {
    if (!tab.fault) await end();
    throw error;
  });
  return async () => {
    const overflowed = await within(end(), tab.fault ? tab.timeoutSeconds : COLLECT_SECONDS, lost).catch(
      () => undefined,
    );
    return (overflowed !== undefined && locate(events, overflowed)) || Promise.reject(lost());
  };
}
