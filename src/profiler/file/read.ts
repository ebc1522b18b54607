import type { GaugeKind } from '../../core/gauge.js';
import { MAX_ALLOCATORS, MAX_RECORDED_FRAMES, MAX_SECTION_DEPTH, MAX_SECTION_NAMES } from '../limits.js';
import {
  type AllocatorTrack,
  createRecording,
  createSections,
  createTrack,
  type GcPause,
  type Recording,
  UNMEASURED,
} from '../recording.js';
import { Fields, isObject } from './fields.js';
import { CLOCK_LEAD_US, FRAME, GC_PAUSE, HEADER_EVENT, MARKER, SECTION } from './format.js';
import { checkVersion, foreign, malformed, parseEvents, truncated } from './parse.js';

const KINDS: readonly GaugeKind[] = [
  'Arena',
  'Pool',
  'BlockPool',
  'EntityPool',
  'ObjectPool',
  'FrameObjects',
  'History',
];

const toMs = (us: number): number => (us - CLOCK_LEAD_US) / 1000;

/** Visits one category's events in time order, whatever their order in the file, once all are known to be there. */
function inOrder(
  events: unknown[],
  cat: string,
  expected: number,
): (visit: (event: Fields, row: number) => void) => void {
  const found = events.filter((event) => isObject(event) && event.cat === cat) as { ts: number }[];
  const tally = `it holds ${found.length} ${cat} events, and its header lists ${expected}`;
  if (found.length !== expected)
    throw found.length < expected ? truncated(`${tally}, so some were cut or edited`) : malformed(tally);
  found.sort((a, b) => (typeof a.ts === 'number' && typeof b.ts === 'number' ? a.ts - b.ts : 0));
  return (visit) => {
    for (let row = 0; row < found.length; row++) visit(new Fields(found[row], `${cat} event ${row + 1}`), row);
  };
}

function readTracks(header: Fields, frameCount: number): Map<string, AllocatorTrack> {
  const list = header.list('allocators');
  if (list.length > MAX_ALLOCATORS) header.refuse('allocators', `at most ${MAX_ALLOCATORS} long`);
  // Each allocator takes memory for every frame, whether or not the file spends any on it.
  if (list.length * frameCount > MAX_ALLOCATORS * MAX_RECORDED_FRAMES) {
    throw malformed(
      `it has ${list.length} allocators over ${frameCount} frames, which is more than a recorder can hold`,
    );
  }
  const tracks = new Map<string, AllocatorTrack>();
  for (const [index, json] of list.entries()) {
    const entry = new Fields(json, `allocator ${index + 1}`);
    const capacity = entry.amount('capacity', Number.POSITIVE_INFINITY);
    const track = createTrack({ kind: entry.oneOf('kind', KINDS), name: entry.text('name'), capacity }, frameCount);
    if (tracks.has(entry.text('key'))) entry.refuse('key', 'unique');
    tracks.set(entry.text('key'), track);
  }
  return tracks;
}

function readFrame({ frames }: Recording, tracks: Map<string, AllocatorTrack>, event: Fields, frame: number): void {
  const args = event.object('args');
  frames.startMs[frame] = toMs(event.amount('ts'));
  frames.intervalMs[frame] = event.amount('dur') / 1000;
  frames.delayMs[frame] = args.amount('delayMs', 0);
  frames.workMs[frame] = args.amount('workMs', Number.NaN);
  frames.ticks[frame] = args.count('ticks', UNMEASURED);
  frames.heapBytes[frame] = args.amount('heapBytes', Number.NaN);
  frames.heapGrowthBytes[frame] = args.amount('heapGrowthBytes', Number.NaN);
  frames.gc[frame] = Number(args.flag('gc'));
  frames.hidden[frame] = Number(args.flag('hidden'));
  for (const column of ['used', 'refusals'] as const) {
    const amounts = args.object(column);
    for (const key of amounts.keys()) {
      const track = tracks.get(key) ?? amounts.refuse(key, 'for an allocator in the header');
      track[column][frame] = amounts.count(key);
    }
  }
}

const encloses = (outerEndUs: number, startUs: number, endUs: number): boolean =>
  startUs < outerEndUs && endUs <= outerEndUs;

function readSections(recording: Recording, events: unknown[], count: number): void {
  const each = inOrder(events, SECTION, count);
  const sections = createSections(count);
  const names = new Map<string, number>();
  const enclosingEndsUs: number[] = [];
  each((event, row) => {
    const name = event.text('name');
    if (!names.has(name)) names.set(name, names.size);
    if (names.size > MAX_SECTION_NAMES) throw malformed(`it has more than ${MAX_SECTION_NAMES} section names`);
    const startUs = event.amount('ts');
    const endUs = startUs + event.amount('dur');
    while (enclosingEndsUs.length > 0 && !encloses(enclosingEndsUs[enclosingEndsUs.length - 1], startUs, endUs)) {
      enclosingEndsUs.pop();
    }
    const depth = event.object('args').count('depth', enclosingEndsUs.length);
    if (depth >= MAX_SECTION_DEPTH) throw malformed(`section event ${row + 1} is nested ${depth} deep`);
    enclosingEndsUs.push(endUs);
    sections.name[row] = names.get(name) as number;
    sections.depth[row] = depth;
    sections.startMs[row] = toMs(startUs);
    sections.endMs[row] = toMs(endUs);
  });
  recording.sections = sections;
  recording.sectionNames = [...names.keys()];
}

function readPause(event: Fields): GcPause {
  const args = event.object('args');
  return {
    kind: args.oneOf('kind', ['minor', 'major']),
    startMs: toMs(event.amount('ts')),
    durationMs: event.amount('dur') / 1000,
    heapBeforeBytes: args.amount('heapBeforeBytes'),
    heapAfterBytes: args.amount('heapAfterBytes'),
  };
}

/**
 * Reads a recording from a file's text or its UTF-8 bytes. Throws a `RecordingFileError` if the file is truncated,
 * foreign, newer, oversized or malformed. Events and fields that it does not know are ignored.
 */
export function readRecording(file: string | Uint8Array): Recording {
  const events = parseEvents(file);
  const first = events.find((event) => isObject(event) && event.ph === 'M' && event.name === HEADER_EVENT);
  if (!first) throw foreign('it has no framemem header');
  const header = new Fields(first, 'the header').object('args');
  checkVersion(header.count('framememVersion') || header.refuse('framememVersion', '1 or more'));
  const counts = header.object('counts');
  const eachFrame = inOrder(events, FRAME, counts.count('frames'));

  const refreshHz = header.amount('refreshHz') || header.refuse('refreshHz', 'above 0');
  const recording = createRecording(counts.count('frames'), refreshHz);
  const tracks = readTracks(header, recording.frames.count);
  recording.gcObservable = header.flag('gcObservable');
  if (header.has('leadInMs')) recording.leadInMs = header.amounts('leadInMs');
  recording.allocators = [...tracks.values()];
  recording.notices = header
    .list('notices')
    .map((it) => (typeof it === 'string' ? it : header.refuse('notices', 'text')));
  eachFrame((event, frame) => readFrame(recording, tracks, event, frame));
  readSections(recording, events, counts.count('sections'));
  const eachMarker = inOrder(events, MARKER, counts.count('markers'));
  eachMarker((event) => recording.markers.push({ name: event.text('name'), atMs: toMs(event.amount('ts')) }));
  if (counts.has('gcPauses')) {
    const pauses: GcPause[] = [];
    inOrder(events, GC_PAUSE, counts.count('gcPauses'))((event) => pauses.push(readPause(event)));
    recording.gcPauses = pauses;
  }
  if (header.has('profile')) recording.profile = header.raw('profile');
  return recording;
}
