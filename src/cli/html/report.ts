import { describeRun, headlineFigures, titleOf } from '../findings/figures.js';
import type { Findings } from '../findings/findings.js';
import type { Check } from '../findings/gate.js';
import { leads, verdict } from '../findings/verdict.js';
import { adviceCard, callersCard, functionsCard, leaksCard, workersCard } from './allocations.js';
import { chartData, HISTOGRAM_CARD, TIMELINE_CARD } from './chart-data.js';
import { type Content, card, html, noticeList, table } from './markup.js';
import { page } from './page.js';
import { allocatorsCard, markersCard, pausesCard, sectionsCard, spikesCard, workCard } from './tables.js';

/** Lets a line break only after a comma. */
const phrases = (text: string): Content => text.split(/(?<=,) /).map((it) => html`<span class="phrase">${it}</span> `);

const screenshots = ({ profile }: Findings): Content =>
  profile?.screenshots.map((jpeg, index) => {
    const caption = index === 0 ? 'When timing began' : 'When it ended';
    return html`<figure><img src="data:image/jpeg;base64,${jpeg}" alt="The page"><figcaption>${caption}</figcaption></figure>`;
  });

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
    html`<header class="pictured"><div><p class="brand">framemem report</p><h1>${verdict(findings)}</h1>
${leads(findings).map((lead) => html`<p class="lead">${lead}</p>`)}
<p class="hint"><code>${titleOf(findings)}</code> · ${describeRun(findings)}</p></div>${screenshots(findings)}</header>`,
    html`<div class="tiles">${tiles}</div>`,
    noticeList(findings.notices),
    card('Budgets', undefined, table(['Figure', '>Measured', '>Limit', 'Outcome'], budgets)),
    TIMELINE_CARD,
    spikesCard(findings),
    adviceCard(findings),
    functionsCard(findings),
    callersCard(findings),
    leaksCard(findings),
    workersCard(findings),
    workCard(findings),
    HISTOGRAM_CARD,
    pausesCard(findings),
    sectionsCard(findings),
    allocatorsCard(findings),
    markersCard(findings),
    profile?.recordedAt &&
      html`<footer class="hint">Recorded ${profile.recordedAt}. Graphics: ${profile.graphics || 'unknown'}.</footer>`,
  ];
  return page(`framemem report: ${titleOf(findings)}`, body, chartData(findings));
}
