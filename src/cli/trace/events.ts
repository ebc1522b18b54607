/** An event of Chrome's trace. Times are in microseconds. */
export interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  /** Missing if the end of the trace cut the event off. */
  dur?: number;
  /** The part of `dur` in which the thread was on a processor. */
  tdur?: number;
  id?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each reader knows the arguments of its own events.
  args: any;
}

/** The page's main thread, or a worker's. */
export interface TracedThread {
  /** The worker's DevTools target. Empty for the main thread. */
  workerId: string;
  /** The worker's script. */
  url: string;
  /** In time order, and outermost first. */
  events: TraceEvent[];
}

export interface Trace {
  /** In time order, from every process. */
  events: TraceEvent[];
  /** The page's process. */
  pid: number;
  /** The main thread, and then the page's workers. */
  threads: TracedThread[];
  /** Converts a trace time to the page's `performance.now()`. */
  toPageMs(us: number): number;
}

export const endOf = ({ ts, dur = 0 }: TraceEvent): number => ts + dur;

export const inTimeOrder = (a: TraceEvent, b: TraceEvent): number => a.ts - b.ts || (b.dur ?? 0) - (a.dur ?? 0);

/** The events of the thread that `member` is on. */
export const threadOf = (events: TraceEvent[], member: TraceEvent): TraceEvent[] =>
  events.filter(({ pid, tid }) => pid === member.pid && tid === member.tid);

/** Every worker in a trace, whichever page it belongs to. */
export function workersIn(events: TraceEvent[]): TracedThread[] {
  const announced = events.filter(({ name }) => name === 'TracingSessionIdForWorker');
  return [...new Map(announced.map((event) => [event.args.data?.workerId, event]))].map(([workerId, event]) => ({
    workerId: String(workerId),
    url: String(event.args.data?.url ?? ''),
    events: threadOf(events, { ...event, tid: event.args.data?.workerThreadId }),
  }));
}
