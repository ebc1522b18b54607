import { LEADS, ratioOf } from '../targets.js';
import { figure, RUNTIME_KEYS, RUNTIME_NAMES } from './tables.js';
import type { Result } from './workload.js';

const WIDTH = 1000;
const PLOT_LEFT = 440;
const TOP = 72;
const ROW_HEIGHT = 30;
const DECADE_WIDTH = 100;
const GRID = [0.01, 0.1, 1, 10, 100, 1000];
const COLORS = { node: '#1f6feb', chromium: '#e08a00' };

const xOf = (ratio: number): number => Math.round(PLOT_LEFT + DECADE_WIDTH * Math.log10(Math.max(ratio / GRID[0], 1)));
const text = (x: number, y: number, content: string, attributes = ''): string =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

/** A bar for each comparison and runtime on a logarithmic axis, as SVG. */
export function drawChart(results: Result[]): string {
  const targets = LEADS.filter((target) => RUNTIME_KEYS.some((runtime) => ratioOf(target, runtime, results)));
  const bottom = TOP + targets.length * ROW_HEIGHT;
  const grid = GRID.flatMap((ratio) => [
    `<path d="M${xOf(ratio)} ${TOP - 4}V${bottom}" stroke="${ratio === 1 ? '#57606a' : '#d8dee4'}"/>`,
    text(xOf(ratio), TOP - 10, `${figure(ratio)}x`, 'text-anchor="middle"'),
  ]);
  const legend = RUNTIME_KEYS.map((runtime, index) =>
    text(16 + 70 * index, 46, `■ ${RUNTIME_NAMES[runtime]}`, `fill="${COLORS[runtime]}"`),
  );
  const rows = targets.flatMap((target, row) => {
    const y = TOP + row * ROW_HEIGHT;
    const bars = RUNTIME_KEYS.flatMap((runtime, index) => {
      const ratio = ratioOf(target, runtime, results)?.median;
      if (ratio === undefined) return [];
      const middle = y + 8 + 12 * index;
      return [
        `<path d="M${xOf(1)} ${middle}H${xOf(ratio)}" stroke="${COLORS[runtime]}" stroke-width="10"/>`,
        text(xOf(Math.max(ratio, 1)) + 6, middle + 4, `${figure(ratio)}x`, 'font-size="11"'),
      ];
    });
    return [text(PLOT_LEFT - 12, y + 18, target.label, 'text-anchor="end"'), ...bars];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 12}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(16, 24, 'How many times as long as framemem each peer takes', 'font-size="16" font-weight="bold"'),
    ...legend,
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
