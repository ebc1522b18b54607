import { sectionTotals } from '../../profiler/analysis/sections.js';
import { findSpikes } from '../../profiler/analysis/spikes.js';
import { isMissed } from '../../profiler/analysis/statistics.js';
import { formatBytes, formatCount, formatMoment, formatMs, formatUse } from '../../profiler/format.js';
import { type Recording, UNMEASURED } from '../../profiler/recording.js';
import { markersOf } from '../../profiler/search.js';
import { box, element } from '../dom.js';
import type { Source } from '../source.js';

const MAX_ROWS = 24;

const fact = (name: string, value: string): HTMLElement => box('fact', box('', name), box('', value));

function group(title: string, rows: HTMLElement[]): HTMLElement[] {
  if (rows.length === 0) return [];
  const more = rows.length > MAX_ROWS ? [box('muted', `and ${rows.length - MAX_ROWS} more, in the download`)] : [];
  return [box('heading group', title), ...rows.slice(0, MAX_ROWS), ...more];
}

function basics(recording: Recording, row: number): HTMLElement[] {
  const { workMs, ticks, heapGrowthBytes, gc } = recording.frames;
  const growth = Number.isNaN(heapGrowthBytes[row]) ? 'unavailable' : `about ${formatBytes(heapGrowthBytes[row])}`;
  return [
    fact('Work', formatMs(workMs[row])),
    ...(ticks[row] === UNMEASURED ? [] : [fact('Ticks', String(ticks[row]))]),
    fact('Heap growth', growth),
    fact('Collection', recording.gcObservable ? (gc[row] ? 'yes' : 'none seen') : 'unavailable'),
  ];
}

function sections(recording: Recording, row: number): HTMLElement[] {
  return sectionTotals(recording, row, row + 1).map(({ name, depth, calls, totalMs }) => {
    const line = fact(calls > 1 ? `${name} ×${calls}` : name, formatMs(totalMs));
    line.style.paddingLeft = `${12 * depth}px`;
    return line;
  });
}

function allocators(recording: Recording, row: number): HTMLElement[] {
  return recording.allocators
    .filter(({ used }) => used[row] !== UNMEASURED)
    .map(({ kind, name, capacity, used, refusals }) => {
      const refused = refusals[row] > 0 ? `, ${formatCount(refusals[row])} refused` : '';
      return fact(name, `${formatUse(kind, used[row])} of ${formatUse(kind, capacity)}${refused}`);
    });
}

/** Everything that is known about one frame. */
export function describeFrame({ live, droppedFrames }: Source, frame: number): HTMLElement[] {
  const row = frame - droppedFrames;
  if (row < 0) return [box('muted', 'That frame has left the history. A recording keeps every frame.')];
  const { startMs, intervalMs, hidden } = live.frames;
  const state = hidden[row] ? 'tab hidden' : isMissed(live, row) ? 'missed' : 'on time';
  const markers = markersOf(live, row);
  return [
    box(
      'heading',
      `Frame ${formatCount(frame)} at ${formatMoment(startMs[row])}`,
      element('b', {}, `${formatMs(intervalMs[row])}, ${state}`),
    ),
    ...findSpikes(live, row, row + 1).map(({ title, evidence }) =>
      box('cause', element('b', {}, title), box('', evidence)),
    ),
    ...basics(live, row),
    ...group('Sections', sections(live, row)),
    ...group(
      'Markers',
      markers.map(({ name, atMs }) => fact(name, `+${formatMs(atMs - startMs[row])}`)),
    ),
    ...group('Highest use', allocators(live, row)),
  ];
}
