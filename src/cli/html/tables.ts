import {
  formatBytes,
  formatCount,
  formatMs,
  formatUse,
  frameAt,
  isMissed,
  sectionTotals,
  summarizeAllocators,
} from '../../profiler/index.js';
import { formatMoment, locationOf, ownerName } from '../findings/figures.js';
import { type Findings, formatShare } from '../findings/findings.js';
import { type AllocatingFunction, totalBytes } from '../profile-data.js';
import { type Content, card, html, meter, table } from './markup.js';

const MOST_EVENTS = 200;
const ZOOM_FRAMES = 40;

const partOf = (count: number, adjective: string): string =>
  count > MOST_EVENTS ? ` These are the ${MOST_EVENTS} ${adjective} of ${formatCount(count)}.` : '';

/** A time that zooms the timeline to itself. */
function moment(findings: Findings, atMs: number): Content {
  const seconds = (atMs - findings.recording.frames.startMs[0]) / 1000;
  const span = (ZOOM_FRAMES * findings.statistics.p50Ms) / 1000;
  return html`<button data-at="${seconds}" data-span="${span}" title="Show on the timeline">${formatMoment(findings, atMs)}</button>`;
}

export const functionName = (it: AllocatingFunction): Content =>
  html`<b>${it.name}</b> <span class="place">${locationOf(it)}</span>`;

export function functionsCard({ profile, bytesPerFrame }: Findings): Content {
  if (!profile?.functions.length) return undefined;
  const { owners, functions } = profile;
  const bar = owners.map((it) => html`<i class="${it.origin}" style="flex:${it.bytesPerFrame / bytesPerFrame}"></i>`);
  const key = owners.map(
    (it) => html`<span><i class="${it.origin}"></i>${ownerName(it)} <b>${formatBytes(it.bytesPerFrame)}</b></span>`,
  );
  const rows = functions.map((it) => [
    html`${functionName(it)}${it.code && html`<code><span>${it.allocationLine}</span>${it.code}</code>`}${it.calledFrom && html`<small>from ${it.calledFrom}</small>`}`,
    html`<span class="whole">${ownerName(it)}</span>`,
    it.heapBytesPerFrame > 0 ? formatBytes(it.heapBytesPerFrame) : '–',
    it.bufferBytesPerFrame > 0 ? formatBytes(it.bufferBytesPerFrame) : '–',
    html`${formatShare(totalBytes(it) / bytesPerFrame)} ${meter(totalBytes(it) / bytesPerFrame, it.origin)}`,
  ]);
  return card(
    'What allocates',
    'Bytes per frame. The total is counted, and its split among functions is estimated from samples.',
    html`<div class="owners">${bar}</div><div class="key">${key}</div>${table(['Function', 'Owner', '>Heap', '>Buffers', '>Share'], rows)}`,
  );
}

export function spikesCard(findings: Findings): Content {
  const worst = findings.spikes.toSorted((a, b) => b.intervalMs - a.intervalMs).slice(0, MOST_EVENTS);
  const rows = worst.map((it) => [
    moment(findings, it.startMs),
    formatMs(it.intervalMs),
    html`<b>${it.title}</b>`,
    it.evidence,
  ]);
  const hint = `Missed frames that took half as long again as their neighbours.${partOf(findings.spikes.length, 'worst')}`;
  return card('Spikes', hint, table(['At', '>Frame', 'Cause', 'Evidence'], rows));
}

export function pausesCard(findings: Findings): Content {
  const { recording, pauses } = findings;
  const longest = (recording.gcPauses ?? []).toSorted((a, b) => b.durationMs - a.durationMs).slice(0, MOST_EVENTS);
  const spiked = new Set(findings.spikes.map(({ frame }) => frame));
  const outcome = (frame: number): Content =>
    spiked.has(frame) ? html`<span class="over">spike</span>` : isMissed(recording, frame) ? 'missed' : 'on time';
  const rows = longest.map(({ startMs, kind, durationMs, heapBeforeBytes, heapAfterBytes }) => {
    const frame = frameAt(recording, startMs);
    return [
      moment(findings, startMs),
      kind,
      html`${formatMs(durationMs)} ${meter(durationMs / pauses.longestMs, 'time')}`,
      formatBytes(Math.max(0, heapBeforeBytes - heapAfterBytes)),
      frame < 0 ? '–' : formatCount(frame + 1),
      frame < 0 ? '–' : formatMs(recording.frames.intervalMs[frame]),
      frame >= 0 && outcome(frame),
    ];
  });
  const hint = `Each time that the collector stopped the page, and the frame that it hit.${partOf(pauses.count, 'longest')}`;
  return card('GC pauses', hint, table(['At', 'Kind', '>Pause', '>Freed', '>Frame', '>Frame time', 'Outcome'], rows));
}

export function sectionsCard({ recording }: Findings): Content {
  const totals = sectionTotals(recording);
  const { count } = recording.frames;
  const mostMs = totals.reduce((most, { totalMs }) => Math.max(most, totalMs), 0);
  const rows = totals.map(({ name, depth, calls, totalMs, selfMs }) => [
    html`<span style="padding-left:${depth * 18}px">${name}</span>`,
    (calls / count).toFixed(1),
    formatMs(selfMs / count),
    html`${formatMs(totalMs / count)} ${meter(totalMs / mostMs, 'time')}`,
  ]);
  return card(
    'Sections',
    "Means per frame, from the page's own recorder.",
    table(['Section', '>Calls', '>Self', '>Total'], rows),
  );
}

export function allocatorsCard({ recording }: Findings): Content {
  const rows = summarizeAllocators(recording).map(
    ({ kind, name, peak, capacity, refusals, fullFrames, suggestedCapacity }) => [
      html`<b>${name}</b> <span class="place">${kind}</span>`,
      html`${formatUse(kind, peak)} ${meter(peak / capacity)}`,
      formatUse(kind, capacity),
      peak > 0 || refusals > 0 ? formatUse(kind, suggestedCapacity) : 'unused',
      formatCount(fullFrames),
      refusals > 0 ? html`<span class="over">${formatCount(refusals)}</span>` : '0',
    ],
  );
  const headings = ['Allocator', '>Peak', '>Capacity', '>Suggested', '>Frames full', '>Refusals'];
  return card('Arenas and pools', 'The suggestion is only as good as this run was typical.', table(headings, rows));
}

export function markersCard(findings: Findings): Content {
  const { markers } = findings.recording;
  const rows = markers.slice(0, MOST_EVENTS).map(({ name, atMs }) => [moment(findings, atMs), name]);
  return card('Markers', `Set by the game.${partOf(markers.length, 'first')}`, table(['At', 'Marker'], rows));
}
