import { formatBytes, formatCount, formatMs } from '../../profiler/index.js';
import type { AllocatingFunction, Owner } from '../profile-data.js';
import { type Findings, formatShare, plural } from './findings.js';

/** A headline figure with the details behind it. */
export interface Figure {
  label: string;
  value: string;
  detail: string;
}

function allocated({ profile, bytesPerFrame }: Findings): Figure {
  const label = 'Allocated per frame';
  if (profile) {
    const parts = `heap ${formatBytes(profile.heapBytesPerFrame)}, buffers ${formatBytes(profile.bufferBytesPerFrame)}`;
    return { label, value: formatBytes(bytesPerFrame), detail: parts };
  }
  if (Number.isNaN(bytesPerFrame)) return { label, value: 'unavailable', detail: 'the browser does not tell the page' };
  return { label, value: `~${formatBytes(bytesPerFrame)}`, detail: 'an estimate from inside the page' };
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
  return [
    allocated(findings),
    collections(findings),
    {
      label: 'Frame time, p99',
      value: formatMs(p99Ms),
      detail: `p50 ${formatMs(p50Ms)}, p95 ${formatMs(p95Ms)}, worst ${formatMs(worstMs)}`,
    },
    {
      label: 'Missed frames',
      value: formatCount(missedFrames),
      detail: `${formatShare(missedFrames / frames)} at ${formatMs(budgetMs)} a frame, with ${plural(findings.spikes.length, 'spike')}`,
    },
  ];
}

/** What was recorded, for how long and with what. */
export function describeRun({ recording, statistics, profile }: Findings): string {
  const run = `${plural(statistics.frames, 'frame')} in ${(statistics.durationMs / 1000).toFixed(1)} s`;
  return `${run}, ${Math.round(recording.refreshHz)} Hz display, ${profile?.browser ?? 'recorded inside the page'}`;
}

export const titleOf = ({ profile, source }: Findings): string => profile?.url ?? source;

export const ownerName = ({ origin, packageName }: Owner): string =>
  origin === 'package' ? packageName : origin === 'game' ? 'your code' : 'other';

/** `file:line` of the function, as editors and terminals link it. */
export const locationOf = ({ file, line }: AllocatingFunction): string => (file ? `${file}:${line}` : '');

/** Seconds from the start of the recording. */
export const formatMoment = ({ recording }: Findings, atMs: number): string =>
  `${((atMs - recording.frames.startMs[0]) / 1000).toFixed(2)} s`;
