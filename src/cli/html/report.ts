import { describeRun, headlineFigures, titleOf } from '../findings/figures.js';
import { type Findings, verdict } from '../findings/findings.js';
import type { Check } from '../findings/gate.js';
import { chartData, HISTOGRAM_CARD, TIMELINE_CARD } from './chart-data.js';
import { type Content, card, html, noticeList, table } from './markup.js';
import { page } from './page.js';
import { allocatorsCard, functionsCard, markersCard, pausesCard, sectionsCard, spikesCard } from './tables.js';

/** Lets a line break only after a comma. */
const phrases = (text: string): Content => text.split(/(?<=,) /).map((it) => html`<span class="phrase">${it}</span> `);

export function reportPage(findings: Findings, checks: Check[]): Promise<string> {
  const { profile } = findings;
  const tiles = headlineFigures(findings).map(
    ({ label, value, detail }) =>
      html`<div class="tile">${label}<strong>${value}</strong><small>${phrases(detail)}</small></div>`,
  );
  const budgets = checks.map(({ label, measured, limit, outcome }) => [
    label,
    measured,
    limit,
    html`<span class="${outcome}">${outcome}</span>`,
  ]);
  const body = [
    html`<header><p class="brand">framemem report</p><h1>${verdict(findings)}</h1>
<p class="hint"><code>${titleOf(findings)}</code> · ${describeRun(findings)}</p></header>`,
    html`<div class="tiles">${tiles}</div>`,
    noticeList(findings.notices),
    card('Budgets', undefined, table(['Figure', '>Measured', '>Limit', 'Outcome'], budgets)),
    TIMELINE_CARD,
    functionsCard(findings),
    spikesCard(findings),
    HISTOGRAM_CARD,
    pausesCard(findings),
    sectionsCard(findings),
    allocatorsCard(findings),
    markersCard(findings),
    profile &&
      html`<footer class="hint">Recorded ${profile.recordedAt}. WebGL renderer: ${profile.graphics || 'none'}.</footer>`,
  ];
  return page(`framemem report: ${titleOf(findings)}`, body, chartData(findings));
}
