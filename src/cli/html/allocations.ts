import { formatBytes, formatCount, formatMs } from '../../profiler/index.js';
import { adviceOn } from '../findings/advice.js';
import { describeUnplaced, locationOf, ownerName } from '../findings/figures.js';
import { type Findings, formatShare } from '../findings/findings.js';
import {
  type AllocatingFunction,
  type AllocatingLine,
  type Owner,
  type SourceFunction,
  totalBytes,
} from '../profile-data.js';
import { type Content, card, html, meter, table } from './markup.js';

const PACKAGE_COLORS = 6;

export const functionName = (it: SourceFunction & { worker: string }): Content =>
  html`<b>${it.name}</b> <span class="place">${locationOf(it)}</span>${it.worker && html` <span class="tag">worker ${it.worker}</span>`}`;

/** The class that colours an owner. The largest packages each have a colour of their own. */
function colorOf(owners: Owner[], { origin, packageName }: Owner): string {
  const rank = owners.filter((it) => it.origin === 'package').findIndex((it) => it.packageName === packageName);
  return origin === 'package' ? `package-${rank < 0 || rank >= PACKAGE_COLORS ? 'other' : rank}` : origin;
}

function lineRow(it: AllocatingFunction, line: AllocatingLine): Content {
  const tags = line.makes.map((makes) => html`<span class="tag">${makes}</span> `);
  const basis = line.measured
    ? html`<small>measured</small>`
    : html`<small class="read">perhaps: read from the source</small>`;
  const number = line.file === it.file ? line.line : locationOf(line);
  return html`<div class="line"><span class="place">${number}</span><div><code>${line.code}</code> <span class="makes">${tags}${basis}</span></div></div>`;
}

function functionCell(it: AllocatingFunction): Content {
  const unplaced = describeUnplaced(it) && html`<small>${describeUnplaced(it)}</small>`;
  const caller = it.calledFrom && html`<small>called from ${it.calledFrom}</small>`;
  return [functionName(it), it.lines.map((line) => lineRow(it, line)), unplaced, caller];
}

export function functionsCard({ profile, bytesPerFrame }: Findings): Content {
  if (!profile?.functions.length) return undefined;
  const { owners, functions } = profile;
  const swatch = (it: Owner, share = 0): Content => html`<i class="${colorOf(owners, it)}" style="flex:${share}"></i>`;
  const bar = owners.map((it) => swatch(it, it.bytesPerFrame / bytesPerFrame));
  const key = owners.map(
    (it) => html`<span>${swatch(it)}${ownerName(it)} <b>${formatBytes(it.bytesPerFrame)}</b></span>`,
  );
  const amount = (bytes: number): string => (bytes >= 0.5 ? formatBytes(bytes) : '–');
  const rows = functions.map((it) => [
    functionCell(it),
    html`<span class="whole">${ownerName(it)}</span>`,
    amount(it.heapBytesPerFrame),
    amount(it.bufferBytesPerFrame),
    html`${formatShare(totalBytes(it) / bytesPerFrame)} ${meter(totalBytes(it) / bytesPerFrame, colorOf(owners, it))}`,
  ]);
  const hint =
    'Bytes per frame. The total is counted, and its split among functions is sampled. A measured line was seen ' +
    "allocating; one that is read from the source is where its function's bytes can have come from. " +
    'A boxed number is a fraction or a large integer that V8 had to store as an object.';
  const list = table(['Function', 'Owner', '>Heap', '>Buffers', '>Share'], rows);
  return card('What allocates', hint, html`<div class="owners">${bar}</div><div class="key">${key}</div>${list}`);
}

export function callersCard({ profile }: Findings): Content {
  const rows = profile?.callers.map((it) => [functionCell(it), formatBytes(totalBytes(it))]);
  const hint = "The packages' bytes above, by the call of yours that led to them.";
  return card('Your calls into packages', hint, table(['Function', '>Per frame'], rows));
}

export function adviceCard(findings: Findings): Content {
  const rows = adviceOn(findings).map(({ kind, where, remedy }) => [html`<b class="whole">${kind}</b>`, where, remedy]);
  return card('What to change', undefined, table(['Kind', 'In', 'The usual remedy'], rows));
}

export function leaksCard({ profile }: Findings): Content {
  const rows = profile?.leaks.map((it) => [
    functionName(it),
    html`<span class="whole">${ownerName(it)}</span>`,
    html`${formatBytes(it.bytesPerSecond)} ${meter(it.bytesPerSecond / profile.retainedBytesPerSecond, colorOf(profile.owners, it))}`,
  ]);
  const hint = 'Objects that outlive full collections and pile up: a leak, unless a level or a cache is still filling.';
  return card('What survives', hint, table(['Made by', 'Owner', '>Per second'], rows));
}

export function workersCard({ profile }: Findings): Content {
  const rows = profile?.workers.map(({ name, bytesPerFrame, pauses, longestPauseMs }) => [
    html`<b>${name}</b>`,
    formatBytes(bytesPerFrame),
    formatCount(pauses),
    pauses > 0 ? formatMs(longestPauseMs) : '–',
  ]);
  const hint = "Their bytes are part of the totals and the budgets. A worker's collections pause only that worker.";
  return card('Workers', hint, table(['Worker', '>Bytes per frame', '>GC pauses', '>Longest'], rows));
}
