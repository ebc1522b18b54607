import { maxOf } from '../lists.js';
import type { ScriptFunction } from '../stacks.js';
import { endOf, type Trace, type TracedThread, type TraceEvent } from './events.js';

const COLLECTING = 'Garbage collection';
export const BROWSER = 'Browser work';

const EVENTS_BY_KIND: Record<string, string[]> = {
  Timer: ['TimerFire'],
  'Frame callback': ['FireAnimationFrame'],
  'Idle callback': ['FireIdleCallback'],
  'Event handler': ['EventDispatch', 'XHRReadyStateChange', 'XHRLoad'],
  Message: ['HandlePostMessage'],
  Callback: ['FunctionCall'],
  'Promise callbacks': ['RunMicrotasks'],
  'Loading a script': ['EvaluateScript', 'v8.evaluateModule'],
  Compiling: ['v8.compile', 'v8.compileModule', 'V8.CompileCode', 'V8.CompileEval', 'wasm.SyncCompile'],
  Layout: ['Layout', 'UpdateLayoutTree', 'HitTest', 'ParseHTML', 'ParseAuthorStyleSheet'],
  Painting: ['PrePaint', 'Paint', 'Layerize', 'Commit', 'Decode Image'],
  [COLLECTING]: ['MinorGC', 'MajorGC'],
  [BROWSER]: ['RunTask'],
};
const KINDS = new Map(Object.entries(EVENTS_BY_KIND).flatMap(([kind, names]) => names.map((name) => [name, kind])));
/** These only say why a function was called, so the call takes their kind. */
const CALLERS = new Set(['Timer', 'Frame callback', 'Idle callback', 'Event handler', 'Message']);

export const ACTIVITY_EVENTS = [...KINDS.keys(), 'GPUTask'];

/** A function that the browser called, with its script's address. */
export interface Callback extends ScriptFunction {
  url: string;
}

/** One stretch of work on a thread. */
export interface Activity {
  /** Such as "Timer" or "Layout". */
  kind: string;
  /** The type of the event that a handler got, or empty. */
  eventType: string;
  /** The function that ran, or that caused this layout or compilation. */
  callback?: Callback;
  fromMs: number;
  toMs: number;
  /** Its time without the activities inside it, and how much of that the thread was on a processor. */
  selfMs: number;
  runningMs: number;
}

export const isCollecting = ({ kind }: Pick<Activity, 'kind'>): boolean => kind === COLLECTING;

function callbackOf({ name, args: { data } }: TraceEvent): Callback | undefined {
  if (name !== 'FunctionCall' || !data?.url) return undefined;
  const position = { line: Math.max(0, data.lineNumber - 1 || 0), column: Math.max(0, data.columnNumber - 1 || 0) };
  return { scriptId: String(data.scriptId), name: String(data.functionName ?? ''), url: String(data.url), ...position };
}

const isCallBy = ({ name }: TraceEvent, { kind }: Activity): boolean => name === 'FunctionCall' && CALLERS.has(kind);

function describe(event: TraceEvent, around?: Activity): Pick<Activity, 'kind' | 'eventType' | 'callback'> {
  const kind = KINDS.get(event.name) as string;
  const callback = callbackOf(event) ?? (kind === COLLECTING ? undefined : around?.callback);
  if (around && isCallBy(event, around)) return { kind: around.kind, eventType: around.eventType, callback };
  const eventType = event.name === 'EventDispatch' ? String(event.args.data?.type ?? '') : '';
  return eventType === 'message' ? { kind: 'Message', eventType: '', callback } : { kind, eventType, callback };
}

/** All that a thread did, in the order in which it began. */
export function activitiesOf({ toPageMs }: Trace, { events }: TracedThread): Activity[] {
  const activities: Activity[] = [];
  const open: { endUs: number; activity: Activity }[] = [];
  const callers = new Set<Activity>();
  for (const event of events) {
    if (!event.dur || !KINDS.has(event.name)) continue;
    while (open.length > 0 && open[open.length - 1].endUs <= event.ts) open.pop();
    const around = open.at(-1)?.activity;
    const activity: Activity = {
      ...describe(event, around),
      fromMs: toPageMs(event.ts),
      toMs: toPageMs(endOf(event)),
      selfMs: event.dur / 1000,
      runningMs: (event.tdur ?? event.dur) / 1000,
    };
    if (around) {
      around.selfMs -= activity.selfMs;
      around.runningMs -= activity.runningMs;
      if (isCallBy(event, around)) callers.add(around);
    }
    activities.push(activity);
    open.push({ endUs: endOf(event), activity });
  }
  // What is left of a timer or an event without its function is the browser's own work.
  for (const caller of callers) Object.assign(caller, { kind: BROWSER, eventType: '' });
  return activities;
}

export const longestCallIn = (trace: Trace, thread: TracedThread): number =>
  maxOf(activitiesOf(trace, thread), (it) => (isCollecting(it) ? 0 : it.runningMs));

/** The stretches in which the browser's graphics process was busy. */
export const gpuActivities = ({ events, toPageMs }: Trace): Pick<Activity, 'fromMs' | 'toMs'>[] =>
  events
    .filter(({ name }) => name === 'GPUTask')
    .map((event) => ({ fromMs: toPageMs(event.ts), toMs: toPageMs(endOf(event)) }));
