import { toMicroseconds } from '../format.js';
import { type AllocatorTrack, type Recording, UNMEASURED } from '../recording.js';
import {
  CLOCK_LEAD_US,
  FORMAT_VERSION,
  FRAME,
  GC_PAUSE,
  HEADER_EVENT,
  type Header,
  MARKER,
  SECTION,
} from './format.js';

const THREADS = ['Frames', 'Sections', 'GC'];
const [FRAME_THREAD, SECTION_THREAD, GC_THREAD] = [1, 2, 3];
/** Counters repeat what the frames' arguments hold, for Perfetto to draw, so one per stretch of frames is enough. */
const FRAMES_PER_COUNTER = 12;
const EVENTS_PER_CHUNK = 4096;

const toUs = (ms: number): number => toMicroseconds(ms) + CLOCK_LEAD_US;
const rounded = (ms: number): number | undefined => (Number.isNaN(ms) ? undefined : toMicroseconds(ms) / 1000);
const whole = (bytes: number): number | undefined => (Number.isNaN(bytes) ? undefined : Math.round(bytes));

/** Both ends are rounded, and not the duration, so that slices still nest. */
function slice(name: string, cat: string, tid: number, startMs: number, endMs: number, args?: object): object {
  const ts = toUs(startMs);
  return { name, cat, ph: 'X', ts, dur: toUs(endMs) - ts, pid: 1, tid, args };
}

const metadata = (name: string, tid: number, args: object): object => ({
  name,
  cat: '__metadata',
  ph: 'M',
  ts: 0,
  pid: 1,
  tid,
  args,
});

const instant = (name: string, cat: string, tid: number, atMs: number): object => ({
  name,
  cat,
  ph: 'I',
  s: 't',
  ts: toUs(atMs),
  pid: 1,
  tid,
});

function uniqueKeys(allocators: AllocatorTrack[]): string[] {
  const keys = new Set<string>();
  for (const { kind, name } of allocators) {
    let key = `${kind} ${name}`;
    for (let copy = 2; keys.has(key); copy++) key = `${kind} ${name} #${copy}`;
    keys.add(key);
  }
  return [...keys];
}

function header(recording: Recording, keys: string[]): Header {
  const { refreshHz, gcObservable, frames, leadInMs, sections, markers, gcPauses, notices, profile } = recording;
  return {
    framememVersion: FORMAT_VERSION,
    refreshHz,
    gcObservable,
    counts: { frames: frames.count, sections: sections.count, markers: markers.length, gcPauses: gcPauses?.length },
    allocators: recording.allocators.map(({ kind, name, capacity }, at) => ({ key: keys[at], kind, name, capacity })),
    leadInMs,
    notices,
    profile,
  };
}

function frameEvent({ frames, allocators }: Recording, keys: string[], frame: number): object {
  let used: Record<string, number> | undefined;
  let refusals: Record<string, number> | undefined;
  for (const [index, track] of allocators.entries()) {
    if (track.used[frame] === UNMEASURED) continue;
    used ??= {};
    used[keys[index]] = track.used[frame];
    if (track.refusals[frame] > 0) refusals = { ...refusals, [keys[index]]: track.refusals[frame] };
  }
  const startMs = frames.startMs[frame];
  const nextMs = frame + 1 < frames.count ? frames.startMs[frame + 1] : Number.POSITIVE_INFINITY;
  const endMs = Math.min(startMs + frames.intervalMs[frame], nextMs);
  return slice(frames.hidden[frame] ? 'Hidden' : 'Frame', FRAME, FRAME_THREAD, startMs, endMs, {
    delayMs: (toUs(startMs + frames.delayMs[frame]) - toUs(startMs)) / 1000 || undefined,
    workMs: rounded(frames.workMs[frame]),
    ticks: frames.ticks[frame] === UNMEASURED ? undefined : frames.ticks[frame],
    heapBytes: whole(frames.heapBytes[frame]),
    heapGrowthBytes: whole(frames.heapGrowthBytes[frame]),
    gc: frames.gc[frame] ? true : undefined,
    hidden: frames.hidden[frame] ? true : undefined,
    used,
    refusals,
  });
}

function* counters({ frames, allocators }: Recording, keys: string[], from: number): Generator<object> {
  const to = Math.min(frames.count, from + FRAMES_PER_COUNTER);
  const ts = toUs(frames.startMs[from]);
  const counter = (name: string, args: object): object => ({ name, cat: 'counter', ph: 'C', ts, pid: 1, tid: 1, args });
  if (!Number.isNaN(frames.heapBytes[from])) yield counter('Heap', { bytes: whole(frames.heapBytes[from]) });
  const highest = allocators.map(({ used }, index) => [keys[index], Math.max(...used.subarray(from, to))] as const);
  const present = highest.filter(([, used]) => used !== UNMEASURED);
  if (present.length > 0) yield counter('Used', Object.fromEntries(present));
}

function* events(recording: Recording): Generator<object> {
  const { frames, sections, sectionNames, gcPauses } = recording;
  const keys = uniqueKeys(recording.allocators);
  yield metadata(HEADER_EVENT, FRAME_THREAD, header(recording, keys));
  yield metadata('process_name', FRAME_THREAD, { name: 'framemem' });
  for (const [index, name] of THREADS.entries()) yield metadata('thread_name', index + 1, { name });
  for (let frame = 0; frame < frames.count; frame++) {
    yield frameEvent(recording, keys, frame);
    if (frames.gc[frame] && !gcPauses) yield instant('GC', 'gc-mark', GC_THREAD, frames.startMs[frame]);
    if (frame % FRAMES_PER_COUNTER === 0) yield* counters(recording, keys, frame);
  }
  for (let row = 0; row < sections.count; row++) {
    const startMs = sections.startMs[row];
    const endMs = sections.endMs[row];
    // Times show how sections nest, except for one that took no time on the clock.
    const args = toUs(startMs) === toUs(endMs) ? { depth: sections.depth[row] } : undefined;
    yield slice(sectionNames[sections.name[row]], SECTION, SECTION_THREAD, startMs, endMs, args);
  }
  for (const { name, atMs } of recording.markers) yield instant(name, MARKER, FRAME_THREAD, atMs);
  for (const { kind, startMs, durationMs, heapBeforeBytes, heapAfterBytes } of gcPauses ?? []) {
    const args = { kind, heapBeforeBytes, heapAfterBytes };
    yield slice(`${kind} GC`, GC_PAUSE, GC_THREAD, startMs, startMs + durationMs, args);
  }
}

/** The recording as trace-event JSON, in pieces for a `Blob` or for `writeFile`. Times keep whole microseconds. */
export function* recordingChunks(recording: Recording): Generator<string> {
  let lead = '{"traceEvents":[\n';
  let lines: string[] = [];
  for (const event of events(recording)) {
    if (lines.length === EVENTS_PER_CHUNK) {
      yield lead + lines.join(',\n');
      lead = ',\n';
      lines = [];
    }
    lines.push(JSON.stringify(event));
  }
  yield `${lead}${lines.join(',\n')}\n]}\n`;
}

/** The recording as one string of trace-event JSON. */
export const writeRecording = (recording: Recording): string => [...recordingChunks(recording)].join('');
