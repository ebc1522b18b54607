import { HUD_LIMITS, type HudCost } from '../hud-cost.js';
import { BOUNDS, isMet, LEADS, type Ratio, ratioOf } from '../targets.js';
import { WORKLOADS } from '../workloads/index.js';
import type { Target } from './target.js';
import type { Result, Runtime } from './workload.js';

export const RUNTIME_NAMES: Record<Runtime, string> = { node: 'Node', chromium: 'Chromium' };
export const RUNTIME_KEYS = Object.keys(RUNTIME_NAMES) as Runtime[];

export const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const times = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: value < 100 ? 2 : 3 });

function ratioCell(ratio: Ratio | undefined): string {
  if (!ratio) return 'not run';
  return `${times(ratio.median)}x${ratio.least < ratio.most ? ` (${times(ratio.least)} to ${times(ratio.most)})` : ''}`;
}

function ratioTable(title: string, targets: Target[], results: Result[]): string[] {
  const rows = targets
    .map((target) => ({ target, ratios: RUNTIME_KEYS.map((runtime) => ratioOf(target, runtime, results)) }))
    .filter(({ ratios }) => ratios.some(Boolean))
    .map(({ target, ratios }) => [target.label, ...ratios.map(ratioCell)]);
  return rows.length > 0 ? [table([title, ...Object.values(RUNTIME_NAMES)], rows)] : [];
}

export const ratioTables = (results: Result[]): string[] => [
  ...ratioTable('Work: peer', LEADS, results),
  ...ratioTable('Cost', BOUNDS, results),
];

/** A line for each figure that is not what the project aims at. These are for contributors, and not for the manual. */
export function misses(results: Result[], hud: HudCost[]): string[] {
  const ratios = [...LEADS, ...BOUNDS].flatMap((target) =>
    RUNTIME_KEYS.flatMap((runtime) => {
      const ratio = ratioOf(target, runtime, results)?.median;
      if (ratio === undefined || isMet(target, ratio)) return [];
      const goal = target.atLeast ? `at least ${target.atLeast}x` : `at most ${target.atMost}x`;
      return `${target.label}, in ${RUNTIME_NAMES[runtime]}: ${figure(ratio)}x, not ${goal}`;
    }),
  );
  const costs = hud.flatMap((cost) =>
    (['msPerFrame', 'bytesPerFrame'] as const)
      .filter((key) => cost[key] > HUD_LIMITS[key])
      .map(
        (key) => `The ${cost.setup} HUD's ${cost.phase} ${key}: ${figure(cost[key])}, not at most ${HUD_LIMITS[key]}`,
      ),
  );
  return [...ratios, ...costs];
}

export function detailTable(results: Result[], runtime: Runtime): string {
  const head = ['Tick', 'Contender', 'Mean', 'p50', 'p99', 'Worst', 'First: mean', 'First: worst', 'Heap B', 'GCs'];
  const rows = results
    .filter((result) => result.runtime === runtime)
    .map(({ workload, contender, warm, first, heapBytesPerTick, collections }, index, all) => [
      all[index - 1]?.workload === workload ? '' : WORKLOADS[workload].title,
      contender,
      ...[warm.meanMs, warm.p50Ms, warm.p99Ms, warm.worstMs, first.meanMs, first.worstMs].map(figure),
      figure(Math.round(heapBytesPerTick)),
      String(collections),
    ]);
  return table(head, rows);
}

export function hudTable(costs: HudCost[]): string {
  const rows = costs.map(({ setup, phase, msPerFrame, scriptMsPerFrame, bytesPerFrame }) => [
    setup,
    phase,
    figure(msPerFrame),
    figure(scriptMsPerFrame),
    figure(bytesPerFrame),
  ]);
  return table(['HUD', '600 frames', 'Main-thread ms', 'Of which script', 'Heap B'], rows);
}
