import { describeGrowth, formatBytes, formatCount, formatMs } from '../../profiler/index.js';
import {
  type AllocatingFunction,
  type AllocatingLine,
  LEAK_FROM_BYTES_PER_SECOND,
  type Owner,
} from '../profile-data.js';
import { type Findings, formatShare, plural } from './findings.js';

const MOST_SUSPECTS = 3;

/** A headline figure with the details behind it. */
export interface Figure {
  label: string;
  value: string;
  detail: string;
}

function allocated({ profile, statistics, bytesPerFrame, bytesPerSecond }: Findings): Figure {
  const label = 'Allocated per frame';
  if (profile && Number.isNaN(bytesPerFrame)) return { label, value: 'unavailable', detail: 'no heap readings' };
  if (profile) {
    const parts = `heap ${formatBytes(profile.heapBytesPerFrame)}, buffers ${formatBytes(profile.bufferBytesPerFrame)}`;
    return { label, value: formatBytes(bytesPerFrame), detail: `${formatBytes(bytesPerSecond)} a second, ${parts}` };
  }
  const { figure, note } = describeGrowth(statistics);
  return { label, value: Number.isNaN(bytesPerFrame) ? figure : `~${figure}`, detail: note };
}

function retained({ retainedBytesPerSecond: bytes }: Findings): Figure[] {
  if (Number.isNaN(bytes)) return [];
  const detail = bytes < LEAK_FROM_BYTES_PER_SECOND ? 'too little to call a leak' : 'survives full collections';
  return [{ label: 'Retained per second', value: formatBytes(bytes), detail }];
}

function collections({ recording, pauses, statistics: { gcFrames } }: Findings): Figure {
  if (recording.gcPauses) {
    const { count, major, longestMs, totalMs } = pauses;
    const detail = `longest ${formatMs(longestMs)}, ${formatMs(totalMs)} in all, ${formatCount(major)} major, in ${plural(gcFrames, 'frame')}`;
    return { label: 'GC pauses', value: formatCount(count), detail: count > 0 ? detail : 'no collection ran' };
  }
  const label = 'Frames with GC';
  if (Number.isNaN(gcFrames)) return { label, value: 'unavailable', detail: 'the browser does not tell the page' };
  return { label, value: `~${formatCount(gcFrames)}`, detail: 'a page cannot see how long the pauses are' };
}

export function headlineFigures(findings: Findings): Figure[] {
  const { p50Ms, p95Ms, p99Ms, worstMs, missedFrames, frames, budgetMs } = findings.statistics;
  const spread = `p50 ${formatMs(p50Ms)}, p95 ${formatMs(p95Ms)}, worst ${formatMs(worstMs)}`;
  const missed = `${formatShare(missedFrames / frames)} at ${formatMs(budgetMs)} a frame`;
  const spikes = plural(findings.spikes.length, 'spike');
  return [
    allocated(findings),
    collections(findings),
    { label: 'Frame time, p99', value: formatMs(p99Ms), detail: spread },
    { label: 'Missed frames', value: formatCount(missedFrames), detail: `${missed}, with ${spikes}` },
    ...retained(findings),
  ];
}

/** What was recorded, for how long and with what. */
export function describeRun({ recording, statistics, profile }: Findings): string {
  const run = `${plural(statistics.frames, 'frame')} in ${(statistics.durationMs / 1000).toFixed(1)} s`;
  const hz = `${Math.round(recording.refreshHz)} Hz`;
  return `${run}, ${profile?.loop ? `driven by ${profile.loop} at ${hz}` : `${hz} display`}, ${profile?.browser ?? 'recorded inside the page'}`;
}

export const titleOf = ({ profile, source }: Findings): string => profile?.url || source;

export const ownerName = ({ origin, packageName }: Owner): string =>
  origin === 'package' ? packageName : origin === 'game' ? 'your code' : 'other';

/** `file:line`, as editors and terminals link it. */
export const locationOf = ({ file, line }: { file: string; line: number }): string => (file ? `${file}:${line}` : '');

export const isMostlyBoxed = (it: AllocatingFunction): boolean => it.boxedBytesPerFrame > it.heapBytesPerFrame / 2;

/** What is known of a function's bytes that its lines do not say, or nothing. */
export function describeUnplaced(it: AllocatingFunction): string {
  const more = it.suspects.length > MOST_SUSPECTS ? ` and ${it.suspects.length - MOST_SUSPECTS} more` : '';
  if (it.suspects.length > 0)
    return `or in what V8 inlined into it: ${it.suspects.slice(0, MOST_SUSPECTS).join(', ')}${more}`;
  return it.lines.length === 0 && isMostlyBoxed(it) ? 'boxed numbers, on no clear line' : '';
}

/** What a line makes, and how that is known. */
export const describeLine = ({ makes, measured }: AllocatingLine): string =>
  measured ? makes.join(', ') : `perhaps ${makes.join(' or ')} (read from the source)`;
