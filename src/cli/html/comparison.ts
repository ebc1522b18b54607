import type { Change, Comparison } from '../findings/comparison.js';
import { describeRun, ownerName, titleOf } from '../findings/figures.js';
import type { Findings } from '../findings/findings.js';
import { functionName } from './allocations.js';
import { chartData, HISTOGRAM_CARD, TIMELINE_CARD } from './chart-data.js';
import { type Content, card, html, noticeList, table } from './markup.js';
import { page } from './page.js';

const TILES = ['GC time per second', 'Script time, p50', 'Frame time, p99'];
const HEADINGS = ['>Before', '>After', '>Change'];

const changeText = ({ change, direction }: Change): Content => html`<span class="${direction}">${change}</span>`;

const tile = (it: Change): Content =>
  html`<div class="tile">${it.label}<strong>${it.after}</strong><small>was ${it.before}</small> ${changeText(it)}</div>`;

const run = (side: string, findings: Findings, report: string): Content =>
  html`<p class="hint"><b>${side}</b> <code>${titleOf(findings)}</code> · ${describeRun(findings)} · <a href="${report}">full report</a></p>`;

export function comparisonPage(comparison: Comparison, reports: string[]): Promise<string> {
  const { before, after, verdict, unit, figures, functions, notices } = comparison;
  const cells = (it: Change): Content[] => [it.before, it.after, changeText(it)];
  const figureRows = figures.map((it) => [it.label, ...cells(it)]);
  const functionRows = functions.map((row) => [functionName(row.it), ownerName(row.it), ...cells(row)]);
  const noise = 'One run each, so a change of a tenth or less counts as none.';
  const order = `Bytes per ${unit}, the biggest changes first.`;
  const body = [
    html`<header><p class="brand">framemem comparison</p><h1>${verdict}</h1>${run('Before', before, reports[0])}${run('After', after, reports[1])}</header>`,
    html`<div class="tiles">${figures.filter(({ label }) => [`Allocated per ${unit}`, ...TILES].includes(label)).map(tile)}</div>`,
    noticeList(notices),
    TIMELINE_CARD,
    card('All figures', noise, table(['Figure', ...HEADINGS], figureRows)),
    card('What allocates', order, table(['Function', 'Owner', ...HEADINGS], functionRows)),
    HISTOGRAM_CARD,
  ];
  return page(`framemem comparison: ${before.source} and ${after.source}`, body, chartData(before, after));
}
