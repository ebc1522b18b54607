import {
  formatBytes,
  formatMoment,
  formatMs,
  formatUse,
  sectionTotals,
  summarizeAllocators,
} from '../../profiler/index.js';
import { adviceOn } from '../findings/advice.js';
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
import { largestFirst, sumOf } from '../lists.js';
import { type AllocatingFunction, type Owner, type SourceFunction, totalBytes } from '../profile-data.js';
import { type Cell, line, noticeLines, section, table } from './text.js';

const MOST_ROWS = 5;
const MOST_LINES = 10;
const LEAST_SHARE = 0.005;
const CODE_LENGTH = 64;
const OUTCOME_STYLES = { within: 'green', over: 'red', 'not judged': 'yellow' } as const;

const nameOf = (it: SourceFunction): Cell => [`${it.name} ${locationOf(it)}`.trimEnd(), 'cyan'];
const workerOf = ({ worker }: { worker: string }): string => worker && `in the worker ${worker}`;

/** A function's row, and below it those of its lines. */
function functionRows(it: AllocatingFunction, bytesPerFrame: number): Cell[][] {
  const notes = [
    workerOf(it),
    it.origin === 'package' && it.calledFrom && `called from ${it.calledFrom}`,
    describeUnplaced(it),
    it.lines.length > MOST_LINES && `the first ${MOST_LINES} of ${it.lines.length} lines`,
  ];
  const share = formatShare(totalBytes(it) / bytesPerFrame);
  const lines = it.lines.slice(0, MOST_LINES).map((line): Cell[] => {
    const place = line.file === it.file ? line.line : locationOf(line);
    const code = line.code.length > CODE_LENGTH ? `${line.code.slice(0, CODE_LENGTH - 1)}…` : line.code;
    return ['', '', `  ${place}: ${code}`, [describeLine(line), 'yellow']];
  });
  return [[formatBytes(totalBytes(it)), share, nameOf(it), [notes.filter(Boolean).join(', '), 'dim']], ...lines];
}

function functionLines(heading: string, functions: AllocatingFunction[], { bytesPerFrame }: Findings): string[] {
  const listed = functions.filter((it) => totalBytes(it) >= LEAST_SHARE * bytesPerFrame).slice(0, MOST_ROWS);
  const rows = listed.flatMap((it) => functionRows(it, bytesPerFrame));
  return section(heading, table('rrll', rows));
}

function ownerLines(findings: Findings, origin: Owner['origin'], heading: string): string[] {
  const owners = findings.profile?.owners.filter((it) => it.origin === origin) ?? [];
  const functions = findings.profile?.functions.filter((it) => it.origin === origin) ?? [];
  const names = origin === 'package' ? ` (${owners.slice(0, MOST_ROWS).map(ownerName).join(', ')})` : '';
  const bytes = formatBytes(sumOf(owners, (it) => it.bytesPerFrame));
  return functionLines(`${heading}${names}: ${bytes} per frame`, functions, findings);
}

const adviceLines = (findings: Findings): string[] =>
  adviceOn(findings).flatMap((it) => [line(`  ${it.kind} (${it.where})`, 'yellow'), line(`    ${it.remedy}`)]);

function leakLines({ profile }: Findings): string[] {
  const rows = profile?.leaks.map((it): Cell[] => [formatBytes(it.bytesPerSecond), nameOf(it), [workerOf(it), 'dim']]);
  return section('What survives, per second', table('rll', rows?.slice(0, MOST_ROWS) ?? []));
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
  const worst = largestFirst(findings.spikes, (it) => it.intervalMs).slice(0, 3);
  const rows = worst.map((it): Cell[] => [
    formatMs(it.intervalMs),
    `at ${formatMoment(it.startMs)}`,
    it.evidence.startsWith(it.title) ? it.evidence : `${it.title}. ${it.evidence}`,
  ]);
  return section('Worst spikes', table('rll', rows));
}

function sectionLines({ recording }: Findings): string[] {
  const slowest = largestFirst(sectionTotals(recording), (it) => it.selfMs).slice(0, MOST_ROWS);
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
  const figures = headlineFigures(findings).map((it): Cell[] => [it.label, [it.value, 'bold'], [it.detail, 'dim']]);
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
    ...ownerLines(findings, 'game', 'Your code'),
    ...ownerLines(findings, 'package', 'Packages'),
    ...functionLines('Your calls into packages', findings.profile?.callers ?? [], findings),
    ...ownerLines(findings, 'browser', 'Other'),
    ...section('What to change', adviceLines(findings)),
    ...leakLines(findings),
    ...workerLines(findings),
    ...spikeLines(findings),
    ...sectionLines(findings),
    ...allocatorLines(findings),
    ...noticeLines(findings.notices),
    ...section('Budgets', table('lrll', budgets)),
  ].join('\n');
}
