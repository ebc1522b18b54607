import { formatBytes, formatMs } from '../../profiler/index.js';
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

/** Counts are given as rates, so that recordings of different lengths compare. */
const FIGURES: [label: string, read: (it: Findings) => number, format: Format, least: number][] = [
  ['Allocated per frame', (it) => it.bytesPerFrame, formatBytes, 100],
  ['Allocated per second', (it) => it.bytesPerSecond, formatBytes, 6000],
  [
    'Retained per second',
    (it) => it.profile?.retainedBytesPerSecond ?? Number.NaN,
    formatBytes,
    LEAK_FROM_BYTES_PER_SECOND,
  ],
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

/** Functions are matched by file and name, since a fix moves lines. */
function functionChanges(before: AllocatingFunction[], after: AllocatingFunction[]): Comparison['functions'] {
  const pairs = new Map<string, { it: AllocatingFunction; bytes: number[] }>();
  for (const [side, functions] of [before, after].entries()) {
    for (const it of functions) {
      // A build without source maps has a new hash in its name each time.
      const key = `${it.worker} ${it.file.replace(/-[\w-]{8}\.js$/, '')} ${it.name}`;
      const pair = pairs.get(key) ?? { it, bytes: [0, 0] };
      if (pair.bytes[side] === 0) pair.it = it;
      pair.bytes[side] += totalBytes(it);
      pairs.set(key, pair);
    }
  }
  const format: Format = (bytes) => (bytes > 0 ? formatBytes(bytes) : 'not seen');
  return [...pairs.values()]
    .sort((a, b) => Math.abs(b.bytes[1] - b.bytes[0]) - Math.abs(a.bytes[1] - a.bytes[0]))
    .slice(0, MAX_FUNCTIONS)
    .map(({ it, bytes }) => ({ it, ...changeOf(it.name, bytes[0], bytes[1], format, 16) }));
}

function caveats(before: Findings, after: Findings): string[] {
  const differs = (read: (it: Findings) => unknown): boolean => read(before) !== read(after);
  const pace = before.statistics.p50Ms / after.statistics.p50Ms;
  const candidates: [boolean, string][] = [
    [differs((it) => it.bytesAre), 'The recordings were measured in different ways, so their bytes are not compared.'],
    [differs((it) => it.recording.refreshHz), 'The displays differ in refresh rate, so frame figures do not compare.'],
    [
      !differs((it) => !it.profile) && differs((it) => `${it.profile?.browser} ${it.profile?.graphics}`),
      'The recordings come from different browsers or graphics, which changes their times.',
    ],
    [
      pace > 1.25 || pace < 0.8,
      'The frame rates differ. A fixed-timestep game does more in a slower frame, and so allocates more in it.',
    ],
  ];
  const shared = before.notices.filter((notice) => after.notices.includes(notice));
  const own = (side: string, { notices }: Findings): string[] =>
    notices.filter((notice) => !shared.includes(notice)).map((notice) => `${side}: ${notice}`);
  return [
    ...candidates.flatMap(([holds, text]) => (holds ? [text] : [])),
    ...own('Before', before),
    ...own('After', after),
    ...shared,
  ];
}

/** The figures that the verdict speaks of. */
const SUBJECTS: Record<string, string> = {
  'Allocated per frame': 'Allocation per frame',
  'GC time per second': 'GC time per second',
  'Frame time, p99': 'The p99 frame time',
};

function sentence(subject: string, { before, after, direction, change }: Change): string {
  if (!change) return '';
  if (direction === 'same') return `${subject} stayed about the same, at ${after}.`;
  return `${subject} ${direction === 'better' ? 'fell' : 'rose'} from ${before} to ${after}.`;
}

export function compareFindings(before: Findings, after: Findings): Comparison {
  const figures = FIGURES.map(([label, read, format, least]) =>
    changeOf(label, read(before), read(after), format, least),
  );
  for (const bytes of figures.filter(({ label }) => label.startsWith('Allocated'))) {
    if (!before.profile && !Number.isNaN(before.bytesPerFrame)) bytes.before = `~${bytes.before}`;
    if (!after.profile && !Number.isNaN(after.bytesPerFrame)) bytes.after = `~${bytes.after}`;
    if (before.bytesAre !== after.bytesAre) Object.assign(bytes, { change: '', direction: 'same' });
  }
  const sentences = figures.flatMap((it) => (it.label in SUBJECTS ? sentence(SUBJECTS[it.label], it) : []));
  const [earlier, later] = [before, after].map((it) => (it.bytesAre === 'counted' ? it.profile?.functions : undefined));
  return {
    before,
    after,
    verdict: sentences.filter(Boolean).join(' '),
    figures,
    functions: earlier && later ? functionChanges(earlier, later) : [],
    notices: caveats(before, after),
  };
}
