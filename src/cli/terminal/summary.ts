import {
  formatBytes,
  formatMoment,
  formatMs,
  formatUse,
  sectionTotals,
  summarizeAllocators,
} from '../../profiler/index.js';
import {
  describeLine,
  describeRun,
  describeUnplaced,
  headlineFigures,
  locationOf,
  ownerName,
  titleOf,
} from '../findings/figures.js';
import { type Findings, formatShare, plural } from '../findings/findings.js';
import type { Check } from '../findings/gate.js';
import { leads, verdict } from '../findings/verdict.js';
import { type AllocatingFunction, type Owner, totalBytes } from '../profile-data.js';
import { type Cell, line, noticeLines, section, table } from './text.js';

const MOST_ROWS = 5;
const LEAST_SHARE = 0.005;
const CODE_LENGTH = 64;
const OUTCOME_STYLES = { within: 'green', over: 'red', 'not judged': 'yellow' } as const;

/** A function's row, and below it those of its lines. */
function functionRows(it: AllocatingFunction, bytesPerFrame: number): Cell[][] {
  const notes = [
    it.worker && `in the worker ${it.worker}`,
    it.origin === 'package' && it.calledFrom && `called from ${it.calledFrom}`,
    describeUnplaced(it),
    it.lines.length > MOST_ROWS && `the first ${MOST_ROWS} of ${it.lines.length} lines`,
  ];
  const share = formatShare(totalBytes(it) / bytesPerFrame);
  const name: Cell = [`${it.name} ${locationOf(it)}`.trimEnd(), 'cyan'];
  return [
    [formatBytes(totalBytes(it)), share, name, [notes.filter(Boolean).join(', '), 'dim']],
    ...it.lines.slice(0, MOST_ROWS).map((line): Cell[] => {
      const code = line.code.length > CODE_LENGTH ? `${line.code.slice(0, CODE_LENGTH - 1)}…` : line.code;
      return [
        '',
        '',
        `  ${line.file === it.file ? line.line : locationOf(line)}: ${code}`,
        [describeLine(line), 'yellow'],
      ];
    }),
  ];
}

function functionLines({ profile, bytesPerFrame }: Findings, origin: Owner['origin'], heading: string): string[] {
  const owners = profile?.owners.filter((it) => it.origin === origin) ?? [];
  const bytes = owners.reduce((total, it) => total + it.bytesPerFrame, 0);
  const functions =
    profile?.functions.filter((it) => it.origin === origin && totalBytes(it) >= LEAST_SHARE * bytesPerFrame) ?? [];
  const rows = functions.slice(0, MOST_ROWS).flatMap((it) => functionRows(it, bytesPerFrame));
  const names = origin === 'package' ? ` (${owners.slice(0, MOST_ROWS).map(ownerName).join(', ')})` : '';
  return section(`${heading}${names}: ${formatBytes(bytes)} per frame`, table('rrll', rows));
}

function leakLines({ profile }: Findings): string[] {
  const rows = profile?.leaks
    .slice(0, MOST_ROWS)
    .map((it): Cell[] => [
      formatBytes(it.bytesPerSecond),
      [`${it.name} ${locationOf(it)}`, 'cyan'],
      [it.worker && `in the worker ${it.worker}`, 'dim'],
    ]);
  return section('What survives, per second', table('rll', rows ?? []));
}

function workerLines({ profile }: Findings): string[] {
  const rows = profile?.workers.map((it): Cell[] => [
    formatBytes(it.bytesPerFrame),
    it.name,
    [Number.isNaN(it.pauses) ? '' : plural(it.pauses, 'GC pause'), 'dim'],
  ]);
  return section('Workers, per frame', table('rll', rows ?? []));
}

function spikeLines(findings: Findings): string[] {
  const worst = findings.spikes.toSorted((a, b) => b.intervalMs - a.intervalMs).slice(0, 3);
  const rows = worst.map((it): Cell[] => [
    formatMs(it.intervalMs),
    `at ${formatMoment(it.startMs)}`,
    it.evidence.startsWith(it.title) ? it.evidence : `${it.title}. ${it.evidence}`,
  ]);
  return section('Worst spikes', table('rll', rows));
}

function sectionLines({ recording }: Findings): string[] {
  const slowest = sectionTotals(recording)
    .sort((a, b) => b.selfMs - a.selfMs)
    .slice(0, MOST_ROWS);
  const rows = slowest.map(({ selfMs, path }) => [formatMs(selfMs / recording.frames.count), path]);
  return section('Slowest sections, per frame', table('rl', rows));
}

function allocatorLines({ recording }: Findings): string[] {
  const fullest = summarizeAllocators(recording)
    .filter(({ refusals, suggestedCapacity }) => refusals > 0 || !Number.isNaN(suggestedCapacity))
    .sort((a, b) => b.refusals - a.refusals || b.peak / b.capacity - a.peak / a.capacity);
  const rows = fullest
    .slice(0, MOST_ROWS)
    .map(({ kind, name, peak, capacity, refusals }): Cell[] => [
      `${kind} ${name}`,
      `peak ${formatUse(kind, peak)} of ${formatUse(kind, capacity)}`,
      [refusals > 0 ? plural(refusals, 'refusal') : '', 'red'],
    ]);
  return section('Fullest allocators', table('lll', rows));
}

export function summaryText(findings: Findings, checks: Check[]): string {
  const figures = headlineFigures(findings).map(({ label, value, detail }): Cell[] => [
    label,
    [value, 'bold'],
    [detail, 'dim'],
  ]);
  const budgets = checks.map(({ label, measured, limit, outcome }): Cell[] => [
    label,
    measured,
    `limit ${limit}`,
    [outcome === 'not judged' ? outcome : `${outcome} budget`, OUTCOME_STYLES[outcome]],
  ]);
  return [
    '',
    line(titleOf(findings), 'bold'),
    line(describeRun(findings), 'dim'),
    '',
    line(verdict(findings)),
    ...leads(findings).map((lead) => line(lead)),
    '',
    ...table('lrl', figures),
    ...functionLines(findings, 'game', 'Your code'),
    ...functionLines(findings, 'package', 'Packages'),
    ...functionLines(findings, 'browser', 'Other'),
    ...leakLines(findings),
    ...workerLines(findings),
    ...spikeLines(findings),
    ...sectionLines(findings),
    ...allocatorLines(findings),
    ...noticeLines(findings.notices),
    ...section('Budgets', table('lrll', budgets)),
  ].join('\n');
}
