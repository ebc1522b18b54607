import { formatBytes, formatMs } from '../../profiler/index.js';
import { groupBy, largestFirst } from '../lists.js';
import { type AllocatingFunction, LEAK_FROM_BYTES_PER_SECOND, totalBytes } from '../profile-data.js';
import { type Findings, formatShare } from './findings.js';

/** One figure in both recordings. Less is better for all of them. */
export interface Change {
  label: string;
  before: string;
  after: string;
  change: string;
  direction: 'better' | 'worse' | 'same';
}

export interface Comparison {
  before: Findings;
  after: Findings;
  verdict: string;
  /** What allocation is judged per, and what the functions' bytes are per. */
  unit: 'frame' | 'second';
  figures: Change[];
  /** The biggest changes first. */
  functions: (Change & { it: AllocatingFunction })[];
  notices: string[];
}

/** Two runs of the same page differ by about this much. */
const NOISE = 0.1;
const MAX_FUNCTIONS = 25;

type Format = (value: number) => string;
const formatRate: Format = (rate) => rate.toFixed(1);

/** A difference below `least` counts as none, however large a share it is. */
function changeOf(label: string, before: number, after: number, format: Format, least: number): Change {
  const show = (value: number): string => (Number.isNaN(value) ? 'unavailable' : format(value));
  const row = { label, before: show(before), after: show(after) };
  if (Number.isNaN(before - after)) return { ...row, change: '', direction: 'same' };
  if (Math.abs(after - before) <= Math.max(least, NOISE * before))
    return { ...row, change: 'about the same', direction: 'same' };
  const [word, direction] = after < before ? (['less', 'better'] as const) : (['more', 'worse'] as const);
  const ratio = Math.max(before, after) / Math.min(before, after);
  if (!Number.isFinite(ratio)) return { ...row, change: after === 0 ? 'gone' : 'new', direction };
  const size = ratio >= 2 ? `${ratio.toFixed(ratio < 9.95 ? 1 : 0)}×` : formatShare(Math.abs(after / before - 1));
  return { ...row, change: `${size} ${word}`, direction };
}

const perSecond = (amount: number, { statistics }: Findings): number => (amount * 1000) / statistics.durationMs;
const frameRateOf = (it: Findings): number => perSecond(it.statistics.frames, it);

/** Counts are given as rates, so that recordings of different lengths compare. */
const FIGURES: [label: string, read: (it: Findings) => number, format: Format, least: number][] = [
  ['Allocated per frame', (it) => it.bytesPerFrame, formatBytes, 100],
  ['Allocated per second', (it) => it.bytesPerSecond, formatBytes, 6000],
  ['Retained per second', (it) => it.retainedBytesPerSecond, formatBytes, LEAK_FROM_BYTES_PER_SECOND],
  ['GC pauses per second', (it) => perSecond(it.pauses.count, it), formatRate, 0.15],
  ['GC time per second', (it) => perSecond(it.pauses.totalMs, it), formatMs, 0.2],
  ['Longest GC pause', (it) => it.pauses.longestMs, formatMs, 0.5],
  ['Script time, p50', (it) => it.statistics.medianWorkMs, formatMs, 0.1],
  ['Frame time, p50', (it) => it.statistics.p50Ms, formatMs, 1],
  ['Frame time, p99', (it) => it.statistics.p99Ms, formatMs, 2],
  ['Worst frame', (it) => it.statistics.worstMs, formatMs, 4],
  ['Missed frames', (it) => it.statistics.missedFrames / it.statistics.frames, formatShare, 0.005],
  ['Spikes per second', (it) => perSecond(it.spikes.length, it), formatRate, 0.15],
];

/** A build without source maps has a new hash in its names each time. */
const withoutHash = (file: string): string => file.replace(/-[\w-]{8}\.js$/, '');

/** The folders that the game was in, before and after: those in which most of its functions' paths differ. */
function foldersOf(before: AllocatingFunction[], after: AllocatingFunction[]): string[] {
  const own = before.filter(({ origin }) => origin === 'game');
  const moves = own.flatMap((it) =>
    after.flatMap((other) => {
      const [from, to] = [it, other].map(({ file }) => withoutHash(file).split('/'));
      if (it.name !== other.name || from.at(-1) !== to.at(-1)) return [];
      while (from.length > 0 && from.at(-1) === to.at(-1)) for (const parts of [from, to]) parts.pop();
      return [[from, to].map((parts) => parts.map((part) => `${part}/`).join(''))];
    }),
  );
  return largestFirst(groupBy(moves, String).values(), ({ length }) => length)[0]?.[0] ?? ['', ''];
}

/** Functions are matched by file and name, since a fix moves lines. */
function functionChanges(runs: Findings[], unit: Comparison['unit']): Comparison['functions'] {
  const [before, after] = runs.map(({ profile }) => profile?.functions ?? []);
  const folders = foldersOf(before, after);
  const scales = runs.map((it) => (unit === 'frame' ? 1 : frameRateOf(it)));
  const pairs = new Map<string, { it: AllocatingFunction; bytes: number[] }>();
  for (const [side, functions] of [before, after].entries()) {
    for (const it of functions) {
      const file = it.file.startsWith(folders[side]) ? it.file.slice(folders[side].length) : it.file;
      const key = `${withoutHash(it.worker)} ${withoutHash(file)} ${it.name}`;
      const pair = pairs.get(key) ?? { it, bytes: [0, 0] };
      if (pair.bytes[side] === 0) pair.it = it;
      pair.bytes[side] += totalBytes(it) * scales[side];
      pairs.set(key, pair);
    }
  }
  const format: Format = (bytes) => (bytes > 0 ? formatBytes(bytes) : 'not seen');
  return largestFirst(pairs.values(), ({ bytes }) => Math.abs(bytes[1] - bytes[0]))
    .slice(0, MAX_FUNCTIONS)
    .map(({ it, bytes }) => ({ it, ...changeOf(it.name, bytes[0], bytes[1], format, 16 * scales[0]) }));
}

/** How far apart two runs are in a figure, whichever is larger. */
const gapIn = ([a, b]: Findings[], read: (it: Findings) => number): number => Math.abs(Math.log(read(a) / read(b)));

const differInRate = (runs: Findings[]): boolean => gapIn(runs, frameRateOf) > NOISE / 2;

function caveats(before: Findings, after: Findings): string[] {
  const differs = (read: (it: Findings) => unknown): boolean => read(before) !== read(after);
  const differsInBrowser =
    !differs((it) => !it.profile) && differs((it) => `${it.profile?.browser} ${it.profile?.graphics}`);
  const shared = before.notices.filter((notice) => after.notices.includes(notice));
  const own = (side: string, { notices }: Findings): string[] =>
    notices.filter((notice) => !shared.includes(notice)).map((notice) => `${side}: ${notice}`);
  const candidates = [
    differs((it) => it.bytesAre) && 'The recordings were measured in different ways, so their bytes are not compared.',
    differs((it) => it.recording.refreshHz) && 'The displays differ in refresh rate, so frame figures do not compare.',
    differsInBrowser && 'The recordings come from different browsers or graphics, which changes their times.',
    differInRate([before, after]) &&
      'The frame rates differ. Bytes per second are then the true figure for a game with a fixed timestep, and bytes ' +
        'per frame for one that steps once a frame. If they disagree, the steadier one is judged.',
  ];
  return [...candidates.filter((it) => it !== false), ...own('Before', before), ...own('After', after), ...shared];
}

function sentence(subject: string, { before, after, direction, change }: Change): string {
  if (!change) return '';
  if (direction === 'same') return `${subject} stayed about the same, at ${after}.`;
  return `${subject} ${direction === 'better' ? 'fell' : 'rose'} from ${before} to ${after}.`;
}

export function compareFindings(before: Findings, after: Findings): Comparison {
  const runs = [before, after];
  const figures = FIGURES.map(([label, read, format, least]) =>
    changeOf(label, read(before), read(after), format, least),
  );
  const allocated = figures.filter(({ label }) => label.startsWith('Allocated'));
  // A new frame rate alone changes a fixed-timestep game's bytes per frame, and any other game's bytes per second.
  const disagree = differInRate(runs) && allocated[0].direction !== allocated[1].direction;
  const isSteadierPerSecond = gapIn(runs, (it) => it.bytesPerSecond) < gapIn(runs, (it) => it.bytesPerFrame);
  const unit = disagree && isSteadierPerSecond ? 'second' : 'frame';
  for (const bytes of allocated) {
    if (!before.profile && !Number.isNaN(before.bytesPerFrame)) bytes.before = `~${bytes.before}`;
    if (!after.profile && !Number.isNaN(after.bytesPerFrame)) bytes.after = `~${bytes.after}`;
    const followsRate = disagree && !bytes.label.endsWith(unit);
    if (before.bytesAre !== after.bytesAre || followsRate) Object.assign(bytes, { change: '', direction: 'same' });
  }
  const subjects: Record<string, string> = {
    [`Allocated per ${unit}`]: `Allocation per ${unit}`,
    'GC time per second': 'GC time per second',
    'Frame time, p99': 'The p99 frame time',
  };
  const sentences = figures.flatMap((it) => (it.label in subjects ? sentence(subjects[it.label], it) : []));
  const verdict = sentences.filter(Boolean).join(' ');
  const functions = runs.every(({ bytesAre }) => bytesAre === 'counted') ? functionChanges(runs, unit) : [];
  return { before, after, verdict, unit, figures, functions, notices: caveats(before, after) };
}
