import { HUD_LIMITS, type HudCost } from '../hud-cost.js';
import { BOUNDS, isMet, LEADS, ratioOf } from '../targets.js';
import { WORKLOADS } from '../workloads/index.js';
import type { Target } from './target.js';
import type { Result, Runtime } from './workload.js';

export const RUNTIME_NAMES: Record<Runtime, string> = { node: 'Node', chromium: 'Chromium' };
export const RUNTIME_KEYS = Object.keys(RUNTIME_NAMES) as Runtime[];

const MISSED = ' **missed**';

export const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function targetRows(targets: Target[], results: Result[]): string[][] {
  return targets.flatMap((target) => {
    const ratios = RUNTIME_KEYS.map((runtime) => ratioOf(target, runtime, results));
    if (ratios.every((ratio) => ratio === undefined)) return [];
    const goal = target.atLeast ? `≥ ${target.atLeast}x` : target.atMost ? `≤ ${target.atMost}x` : 'none';
    const cells = ratios.map((ratio) =>
      ratio === undefined ? 'not run' : `${figure(ratio)}x${isMet(target, ratio) ? '' : MISSED}`,
    );
    return [[target.label, goal, ...cells]];
  });
}

export const ratioTable = (results: Result[]): string =>
  table(['Comparison', 'Target', ...Object.values(RUNTIME_NAMES)], targetRows([...LEADS, ...BOUNDS], results));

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
  const within = (value: number, limit: number): string => `${figure(value)}${value > limit ? MISSED : ''}`;
  const rows = costs.map(({ setup, phase, msPerFrame, scriptMsPerFrame, bytesPerFrame }) => [
    setup,
    phase,
    within(msPerFrame, HUD_LIMITS.msPerFrame),
    figure(scriptMsPerFrame),
    within(bytesPerFrame, HUD_LIMITS.bytesPerFrame),
  ]);
  return table(['HUD', '600 frames', 'Main-thread ms', 'Of which script', 'Heap B'], rows);
}
