import { frameAt, type Recording } from '../../profiler/index.js';
import type { Findings } from '../findings/findings.js';
import { type Content, html } from './markup.js';

/** One value per frame. Null leaves a gap. */
type Column = (number | null)[];

export interface Series {
  label: string;
  /** The name of a CSS variable. */
  color: string;
  shape: 'line' | 'area' | 'bars' | 'points';
  values: Column;
}

export interface Track {
  title: string;
  unit: 'ms' | 'bytes';
  height: number;
  /** The top of the scale, where two tracks have to share one. */
  max?: number;
  budgetMs?: number;
  /** An index into `ChartData.runs`. */
  run: number;
  series: Series[];
}

export interface ChartData {
  runs: { seconds: number[]; markers: { name: string; seconds: number }[] }[];
  tracks: Track[];
  histogram: { binMs: number; bins: number; budgetMs: number; series: Series[] };
}

const BINS = 48;
/** Keeps three refreshes at 60 Hz, which come as 49.99 or 50.01 ms, in one bin. */
const JITTER_MS = 0.15;
const rounded = (value: number): number | null => (Number.isNaN(value) ? null : Math.round(value * 1000) / 1000);

function column({ frames }: Recording, values: ArrayLike<number>): Column {
  return Array.from({ length: frames.count }, (_, frame) => (frames.hidden[frame] ? null : rounded(values[frame])));
}

function sparse(recording: Recording, entries: [frame: number, value: number][]): Column {
  const values: Column = new Array(recording.frames.count).fill(null);
  for (const [frame, value] of entries) if (frame >= 0) values[frame] = rounded((values[frame] ?? 0) + value);
  return values;
}

function tracksOf({ recording, spikes, statistics }: Findings, run: number): Track[] {
  const { frames, gcPauses } = recording;
  const series = (label: string, color: string, shape: Series['shape'], values: Column): Series[] =>
    values.some((value) => value !== null) ? [{ label, color, shape, values }] : [];
  const pauses = (gcPauses ?? []).map((it): [number, number] => [frameAt(recording, it.startMs), it.durationMs]);
  const spiked = spikes.map((it): [number, number] => [it.frame, it.intervalMs]);
  const marks = gcPauses ? [] : column(recording, frames.intervalMs).map((ms, frame) => (frames.gc[frame] ? ms : null));
  const time = [
    ...series('Frame', 'blue', 'line', column(recording, frames.intervalMs)),
    ...series('Script', 'teal', 'area', column(recording, frames.workMs)),
    ...series('GC pause', 'orange', 'bars', sparse(recording, pauses)),
    ...series('GC seen', 'orange', 'points', marks),
    ...series('Spike', 'red', 'points', sparse(recording, spiked)),
  ];
  const growth = series('Allocated', 'violet', 'area', column(recording, frames.heapGrowthBytes));
  const heap = series('Heap', 'violet', 'line', column(recording, frames.heapBytes));
  const tracks: Track[] = [
    { title: 'Frame time', unit: 'ms', height: 230, budgetMs: statistics.budgetMs, run, series: time },
    { title: 'Heap bytes allocated per frame', unit: 'bytes', height: 120, run, series: growth },
    { title: 'Heap size', unit: 'bytes', height: 120, run, series: heap },
  ];
  return tracks.filter((track) => track.series.length > 0);
}

function histogramOf(runs: Findings[]): ChartData['histogram'] {
  const { budgetMs } = runs[0].statistics;
  // One long stall would squeeze every other frame into the first bin, so the last bin takes the far tail.
  const reachMs = Math.max(2.5 * budgetMs, ...runs.map(({ statistics: it }) => Math.min(it.worstMs, 3 * it.p99Ms)));
  const binMs = Math.ceil(reachMs / (BINS - 1));
  const series = runs.map(({ recording, statistics }, index): Series => {
    const counts = new Array<number>(BINS).fill(0);
    for (const ms of column(recording, recording.frames.intervalMs)) {
      if (ms !== null) counts[Math.min(BINS - 1, Math.floor((ms + JITTER_MS) / binMs))]++;
    }
    const values = counts.map((count) => (count > 0 ? (100 * count) / statistics.frames : null));
    const [label, color] =
      runs.length === 1 ? ['Frames', 'blue'] : index === 0 ? ['Before', 'orange'] : ['After', 'blue'];
    return { label, color, shape: 'bars', values };
  });
  return { binMs, bins: BINS, budgetMs, series };
}

/** Both runs' tracks in pairs that share a scale, so that heights compare by eye. */
function pairedTracks(before: Track[], after: Track[]): Track[] {
  return before.flatMap((first) => {
    const second = after.find(({ title }) => title === first.title);
    if (!second || first.title === 'Heap size') return [];
    const values = [...first.series, ...second.series].flatMap((it) => it.values);
    const max = values.reduce<number>((most, value) => Math.max(most, value ?? 0), 0);
    const height = Math.min(first.height, 170);
    return [first, second].map((it) => ({ ...it, max, height, title: `${it.title}, ${it.run ? 'after' : 'before'}` }));
  });
}

/** What the charts of one recording, or of two, are drawn from. */
export function chartData(...runs: Findings[]): ChartData {
  const [first, second] = runs.map(tracksOf);
  return {
    runs: runs.map(({ recording: { frames, markers } }) => {
      // One run is on the page's clock, as in the HUD. Two start together.
      const zeroMs = second ? frames.startMs[0] : 0;
      const toSeconds = (ms: number): number => Math.round((ms - zeroMs) * 10) / 10_000;
      return {
        seconds: Array.from(frames.startMs.subarray(0, frames.count), toSeconds),
        markers: markers.map(({ name, atMs }) => ({ name, seconds: toSeconds(atMs) })),
      };
    }),
    tracks: second ? pairedTracks(first, second) : first,
    histogram: histogramOf(runs),
  };
}

export const TIMELINE_CARD: Content = html`<section>
<div class="zoom"><button data-zoom="0.5">Zoom in</button><button data-zoom="2">Zoom out</button><button data-pan="-0.5" aria-label="Earlier">←</button><button data-pan="0.5" aria-label="Later">→</button><button data-zoom="Infinity">Reset</button></div>
<h2>Timeline</h2><p class="hint">Drag across a chart to zoom, and double-click to go back. The dashed line is one refresh.</p>
<div id="timeline"></div></section>`;

export const HISTOGRAM_CARD: Content = html`<section><h2>Histogram of frame times</h2>
<p class="hint">The share of frames, on a logarithmic scale so that a single slow one shows. Very short ones are the browser catching up after a stall.</p><div id="histogram"></div></section>`;
