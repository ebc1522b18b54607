// Runs in the report, where it is inlined as it is. It may import only types.
import type uPlot from 'uplot';
import type { ChartData, Series, Track } from './chart-data.js';

type Plot = typeof uPlot;
type Format = (value: number) => string;

const FONT = '12px system-ui, sans-serif';
const AXIS_WIDTH = 68;
const NARROWEST_SECONDS = 0.05;
const MOMENT_STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

const cssColor = (name: string): string => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

function axis(format: Format, more: uPlot.Axis): uPlot.Axis {
  const grid = { stroke: () => cssColor('rule'), width: 1 };
  const values = (_: uPlot, splits: number[]): string[] =>
    splits.map((it) => (it === null ? '' : format(it).replace(/\.0+ /, ' ')));
  return { font: FONT, stroke: () => cssColor('muted'), grid, ticks: { show: false }, values, ...more };
}

function seriesOf(Plot: Plot, { label, color, shape }: Series, format: Format): uPlot.Series {
  const stroke = (): string => cssColor(color);
  const base = {
    label,
    stroke,
    points: { show: false },
    value: (_: uPlot, it: number) => (it === null ? '–' : format(it)),
  };
  if (shape === 'points') return { ...base, paths: () => null, points: { show: true, size: 7, fill: stroke } };
  if (shape === 'bars')
    return { ...base, width: 0, fill: stroke, paths: Plot.paths.bars?.({ size: [0.9, 40, 2], align: 1 }) };
  const fill = shape === 'area' ? (): string => `${stroke()}30` : undefined;
  return { ...base, width: 1.25, fill, paths: Plot.paths.stepped?.({ align: 1 }) };
}

/** A dashed line across the chart at a value of one scale, with a label if it is upright. */
function drawRule(plot: uPlot, scale: 'x' | 'y', value: number, label = ''): void {
  const { ctx, bbox } = plot;
  const at = plot.valToPos(value, scale, true);
  const [x, y, width, height] = scale === 'x' ? [at, bbox.top, 0, bbox.height] : [bbox.left, at, bbox.width, 0];
  if (x < bbox.left || x > bbox.left + bbox.width || y < bbox.top) return;
  ctx.save();
  Object.assign(ctx, {
    strokeStyle: cssColor('muted'),
    fillStyle: cssColor('muted'),
    textAlign: 'left',
    textBaseline: 'top',
  });
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([4 * devicePixelRatio, 4 * devicePixelRatio]);
  ctx.stroke(new Path2D(`M${x} ${y}l${width} ${height}`));
  ctx.fillText(label, x + 4 * devicePixelRatio, y);
  ctx.restore();
}

function mount(Plot: Plot, id: string, options: Omit<uPlot.Options, 'width'>, data: unknown[]): uPlot {
  const parent = document.getElementById(id) as HTMLElement;
  const plot = new Plot({ ...options, width: parent.clientWidth }, data as uPlot.AlignedData, parent);
  new ResizeObserver(() => plot.setSize({ width: parent.clientWidth, height: options.height })).observe(parent);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plot.redraw());
  return plot;
}

function drawTimeline(
  Plot: Plot,
  formats: Record<Track['unit'] | 'moment', Format>,
  { runs, tracks }: ChartData,
): void {
  const [start] = runs[0].seconds;
  const end = Math.max(start + NARROWEST_SECONDS, ...runs.map(({ seconds }) => seconds[seconds.length - 1]));
  let [from, to] = [start, end];
  // The half millisecond keeps a tick such as 4.35 s from being cut down to 4.34.
  const moment: Format = (seconds) => formats.moment(1000 * seconds + 0.5);
  const show = (middle: number, span: number): void => {
    const width = Math.min(end - start, Math.max(NARROWEST_SECONDS, span));
    from = Math.max(start, Math.min(end - width, middle - width / 2));
    to = from + width;
    for (const plot of plots) plot.setScale('x', { min: from, max: to });
    Object.assign(document.getElementById('timeline')?.dataset ?? {}, { from, to });
  };
  const zoomToSelection = (plot: uPlot): void => {
    const [left, right] = [plot.select.left, plot.select.left + plot.select.width].map((x) => plot.posToVal(x, 'x'));
    if (right > left) show((left + right) / 2, right - left);
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  };
  const plots = tracks.map(({ title, unit, height, max, budgetMs, run, series }) => {
    const { seconds, markers } = runs[run];
    const decorate = (plot: uPlot): void => {
      if (!budgetMs) return;
      drawRule(plot, 'y', budgetMs);
      const visible = markers.filter((it) => it.seconds >= from && it.seconds <= to);
      for (const it of visible.slice(0, 200)) drawRule(plot, 'x', it.seconds, visible.length <= 12 ? it.name : '');
    };
    const top = (most: number): number => 1.08 * Math.max(max ?? most ?? 0, budgetMs ?? 1);
    const options: Omit<uPlot.Options, 'width'> = {
      title,
      height,
      cursor: { y: false, sync: { key: 'time' }, drag: { setScale: false }, bind: { dblclick: () => null } },
      scales: { x: { time: false }, y: { range: (_, __, most) => [0, top(most)] } },
      axes: [
        axis(moment, { size: 28, space: 70, incrs: MOMENT_STEPS }),
        axis(formats[unit], { size: AXIS_WIDTH, space: 26 }),
      ],
      series: [
        { label: 'At', value: (_, it) => (it === null ? '–' : formats.moment(1000 * it)) },
        ...series.map((it) => seriesOf(Plot, it, formats[unit])),
      ],
      hooks: { draw: [decorate], setSelect: [zoomToSelection] },
    };
    return mount(Plot, 'timeline', options, [seconds, ...series.map(({ values }) => values)]);
  });
  show(0, end);
  document.getElementById('timeline')?.addEventListener('dblclick', () => show(0, end));
  document.addEventListener('click', ({ target }) => {
    const { zoom, pan, at, span } = (target as HTMLElement).dataset;
    if (zoom || pan) show((from + to) / 2 + Number(pan ?? 0) * (to - from), Number(zoom ?? 1) * (to - from));
    if (!at) return;
    show(Number(at), Number(span));
    document.getElementById('timeline')?.scrollIntoView({ block: 'center' });
  });
}

function drawHistogram(Plot: Plot, { binMs, bins, budgetMs, series }: ChartData['histogram']): void {
  const percent: Format = (it) => `${+it.toPrecision(2)}%`;
  const lastMs = (bins - 1) * binMs;
  // The last bar takes every slower frame, so it always has a label that says so.
  const ticks = (_: uPlot, __: number, ___: number, ____: number, stepMs: number): number[] => [
    ...Array.from({ length: Math.floor(lastMs / stepMs + 0.2) }, (_, tick) => tick * stepMs),
    lastMs,
  ];
  const range = (ms: number): string => (ms === lastMs ? `${ms} ms or more` : `${ms} to ${ms + binMs} ms`);
  const share = 1 / series.length;
  // Each run's bars take their part of a bin.
  const bars = series.map((it, index) => {
    const x0 = {
      unit: 1,
      values: (plot: uPlot) => Array.from(plot.data[0], (ms) => ms + binMs * (0.05 + 0.9 * share * index)),
    };
    const size = { unit: 1, values: () => [0.9 * share * binMs] };
    return { ...seriesOf(Plot, it, percent), paths: Plot.paths.bars?.({ disp: { x0, size } }) };
  });
  const options: Omit<uPlot.Options, 'width'> = {
    height: 215,
    padding: [8, 24, 0, 0],
    cursor: {
      y: false,
      points: { show: false },
      drag: { x: false },
      dataIdx: (_, __, ___, ms) => Math.max(0, Math.min(bins - 1, Math.floor(ms / binMs))),
    },
    scales: {
      x: { time: false, range: [0, bins * binMs] },
      y: { distr: 3, range: (_, least) => [10 ** Math.floor(Math.log10(least / 1.5)), 100] },
    },
    axes: [
      axis((ms) => (ms === lastMs ? `${ms} ms\nor more` : `${ms} ms`), { size: 44, space: 70, splits: ticks }),
      axis(percent, {
        size: AXIS_WIDTH,
        splits: (_, __, least) => [100, 10, 1, 0.1, 0.01, 0.001].filter((it) => it >= least),
        filter: (_, splits) => splits,
      }),
    ],
    series: [{ label: 'Frame time', value: (_, ms) => (ms === null ? '–' : range(ms)) }, ...bars],
    hooks: { draw: [(plot) => drawRule(plot, 'x', budgetMs)] },
  };
  const starts = Array.from({ length: bins }, (_, bin) => bin * binMs);
  mount(Plot, 'histogram', options, [starts, ...series.map(({ values }) => values)]);
}

export function drawCharts(
  Plot: Plot,
  format: Record<'formatBytes' | 'formatMoment' | 'formatMs', Format>,
  data: ChartData,
): void {
  drawTimeline(Plot, { ms: format.formatMs, bytes: format.formatBytes, moment: format.formatMoment }, data);
  drawHistogram(Plot, data.histogram);
}
