import {
  formatBytes,
  formatCount,
  formatMoment,
  formatMs,
  formatUse,
  frameAt,
  isMissed,
  sectionTotals,
  summarizeAllocators,
} from '../../profiler/index.js';
import { type Findings, formatShare } from '../findings/findings.js';
import { largestFirst, maxOf } from '../lists.js';
import { type Content, card, html, meter, table } from './markup.js';

const MOST_EVENTS = 200;
const LEAST_WORK_SHARE = 0.005;
const ZOOM_FRAMES = 40;

const partOf = (count: number, adjective: string): string =>
  count > MOST_EVENTS ? ` These are the ${MOST_EVENTS} ${adjective} of ${formatCount(count)}.` : '';

/** A time that zooms the timeline to itself. */
function moment(findings: Findings, atMs: number): Content {
  const seconds = atMs / 1000;
  const span = (ZOOM_FRAMES * findings.statistics.p50Ms) / 1000;
  return html`<button data-at="${seconds}" data-span="${span}" title="Show on the timeline">${formatMoment(atMs)}</button>`;
}

export function spikesCard(findings: Findings): Content {
  const rows = largestFirst(findings.spikes, (it) => it.intervalMs)
    .slice(0, MOST_EVENTS)
    .map((it) => [moment(findings, it.startMs), formatMs(it.intervalMs), html`<b>${it.title}</b>`, it.evidence]);
  const hint = `Late frames that took at least one and a half times as long as their neighbours. Times are since the page loaded.${partOf(findings.spikes.length, 'worst')}`;
  return card('Spikes', hint, table(['At', '>Frame', 'Cause', 'Evidence'], rows));
}

export function workCard({ profile, statistics }: Findings): Content {
  const meanMs = statistics.durationMs / statistics.frames;
  const rows = profile?.work
    .filter(({ msPerFrame }) => msPerFrame >= LEAST_WORK_SHARE * meanMs)
    .map(({ title, callback, msPerFrame }) => [
      html`<b>${title}</b> <span class="place">${callback}</span>`,
      formatMs(msPerFrame),
      html`${formatShare(msPerFrame / meanMs)} ${meter(msPerFrame / meanMs, 'time')}`,
    ]);
  const hint = `What the page does in the mean frame, which lasts ${formatMs(meanMs)}. For the rest it is idle, or waits for the browser to draw.`;
  return card('Where the time goes', hint, table(['Work', '>Per frame', '>Share'], rows));
}

export function pausesCard(findings: Findings): Content {
  const { recording, pauses } = findings;
  const longest = largestFirst(recording.gcPauses ?? [], (it) => it.durationMs).slice(0, MOST_EVENTS);
  const spikes = new Map(findings.spikes.map((spike) => [spike.frame, spike]));
  const outcome = (frame: number): Content => {
    const spike = spikes.get(frame);
    if (spike) return spike.isCollection ? html`<span class="over">spike</span>` : 'spike, from another cause';
    return isMissed(recording, frame) ? 'missed' : 'on time';
  };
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
  const mostMs = maxOf(totals, (it) => it.totalMs);
  const rows = totals.map(({ name, depth, calls, totalMs, selfMs }) => [
    html`<span style="padding-left:${depth * 18}px">${name}</span>`,
    (calls / count).toFixed(1),
    formatMs(selfMs / count),
    html`${formatMs(totalMs / count)} ${meter(totalMs / mostMs, 'time')}`,
  ]);
  const hint = "Means per frame, from the page's own recorder.";
  return card('Sections', hint, table(['Section', '>Calls', '>Self', '>Total'], rows));
}

export function allocatorsCard({ recording }: Findings): Content {
  const rows = summarizeAllocators(recording).map(
    ({ kind, name, peak, capacity, refusals, fullFrames, suggestedCapacity }) => [
      html`<b>${name}</b> <span class="place">${kind}</span>`,
      html`${formatUse(kind, peak)} ${meter(peak / capacity)}`,
      formatUse(kind, capacity),
      Number.isNaN(suggestedCapacity) ? '–' : peak > 0 || refusals > 0 ? formatUse(kind, suggestedCapacity) : 'unused',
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
