import { formatBytes, formatMs, formatUse, sectionTotals, summarizeAllocators } from '../../profiler/index.js';
import { describeRun, formatMoment, headlineFigures, locationOf, ownerName, titleOf } from '../findings/figures.js';
import { type Findings, formatShare, plural, verdict } from '../findings/findings.js';
import type { Check } from '../findings/gate.js';
import { type Owner, totalBytes } from '../profile-data.js';
import { type Cell, line, noticeLines, section, table } from './text.js';

const MOST_ROWS = 5;
const OUTCOME_STYLES = { within: 'green', over: 'red', 'not judged': 'yellow' } as const;

function functionLines({ profile, bytesPerFrame }: Findings, origin: Owner['origin'], heading: string): string[] {
  const owners = profile?.owners.filter((it) => it.origin === origin) ?? [];
  const bytes = owners.reduce((total, it) => total + it.bytesPerFrame, 0);
  const functions = profile?.functions.filter((it) => it.origin === origin).slice(0, MOST_ROWS) ?? [];
  const rows = functions.map((it): Cell[] => {
    const notes = [
      it.allocationLine > 0 && it.allocationLine !== it.line ? `allocates on line ${it.allocationLine}` : '',
      it.bufferBytesPerFrame > it.heapBytesPerFrame ? 'buffers' : '',
      origin === 'package' && it.calledFrom ? `from ${it.calledFrom}` : '',
    ];
    const share = formatShare(totalBytes(it) / bytesPerFrame);
    return [
      formatBytes(totalBytes(it)),
      share,
      [it.name, 'cyan'],
      locationOf(it),
      [notes.filter(Boolean).join(', '), 'dim'],
    ];
  });
  const names = origin === 'package' ? ` (${owners.slice(0, MOST_ROWS).map(ownerName).join(', ')})` : '';
  return section(`${heading}${names}: ${formatBytes(bytes)} per frame`, table('rrlll', rows));
}

function spikeLines(findings: Findings): string[] {
  const worst = findings.spikes.toSorted((a, b) => b.intervalMs - a.intervalMs).slice(0, 3);
  const rows = worst.map((it): Cell[] => [
    formatMs(it.intervalMs),
    `at ${formatMoment(findings, it.startMs)}`,
    it.title,
    [it.evidence, 'dim'],
  ]);
  return section('Worst spikes', table('rlll', rows));
}

function sectionLines({ recording }: Findings): string[] {
  const slowest = sectionTotals(recording)
    .sort((a, b) => b.selfMs - a.selfMs)
    .slice(0, MOST_ROWS);
  const rows = slowest.map(({ selfMs, path }) => [formatMs(selfMs / recording.frames.count), path]);
  return section('Slowest sections, per frame', table('rl', rows));
}

function allocatorLines({ recording }: Findings): string[] {
  const fullest = summarizeAllocators(recording).sort(
    (a, b) => b.refusals - a.refusals || b.peak / b.capacity - a.peak / a.capacity,
  );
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
    '',
    ...table('lrl', figures),
    ...functionLines(findings, 'game', 'Your code'),
    ...functionLines(findings, 'package', 'Packages'),
    ...functionLines(findings, 'browser', 'Other'),
    ...spikeLines(findings),
    ...sectionLines(findings),
    ...allocatorLines(findings),
    ...noticeLines(findings.notices),
    ...section('Budgets', table('lrll', budgets)),
  ].join('\n');
}
