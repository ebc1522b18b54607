import { lead, type Target } from './harness/target.js';
import type { Result, Runtime } from './harness/workload.js';
import { AREAS } from './workloads/index.js';
import * as survivors from './workloads/survivors/index.js';

const allocationTargets = (label: string, workload: string, atLeast: number): Target[] => [
  lead(label, workload, 'new Float32Array', atLeast),
  lead(label, workload, '@thi.ng/malloc', 1),
  lead(label, workload, '@thi.ng/malloc, by view', 1, 'framemem, by view'),
  lead(label, workload, 'typedarray-pool', 1),
  { ...lead(label, workload, 'typedarray-pool', 1, 'framemem, by view'), label: `${label}: typedarray-pool, by view` },
];

/** How many times as long as framemem each peer takes. */
export const LEADS: Target[] = [
  ...survivors.leads,
  ...allocationTargets('64 B allocations', 'alloc-64', 12),
  ...allocationTargets('1 kB allocations', 'alloc-1k', 80),
  lead('Particles', 'particles', 'objects, compacted', 12),
  lead('Particles', 'particles', 'object pool', 12),
  lead('Particles', 'particles', 'object pool, fixed slots', 12),
  lead('Particles', 'particles', 'bitECS', 25),
  lead('Particles', 'particles', 'koota', 25),
  lead('Particles', 'particles', 'typed-array loops', 2),
  lead('Particles in 8 mixed pools', 'particles', 'typed-array loops', undefined, 'framemem, 8 mixed pools'),
  lead('Particles without WebAssembly', 'particles', 'typed-array loops', undefined, 'framemem, no WebAssembly'),
  ...AREAS.flatMap(({ leads }) => leads),
  { ...lead('Demo tick, p99', 'demo', 'storage=heap', 8), metric: 'p99Ms' },
  lead('Block pool', 'blocks', '@thi.ng/malloc'),
  lead('Object pool', 'objects', "Pixi's Pool"),
  lead('List', 'list', 'arrays'),
  lead('Text builder', 'text', 'template strings'),
  lead('Short-lived vectors', 'short-lived', 'object literals'),
];

/** Costs that must stay within a bound. */
export const BOUNDS: Target[] = [
  {
    label: 'Particle tick over copying its bytes',
    ours: ['particles', 'copying the bytes'],
    theirs: ['particles', 'framemem'],
    atMost: 3,
  },
  {
    label: 'Time per row at 1,000,000 rows over 10,000',
    ours: ['particles-10k', 'framemem'],
    theirs: ['particles-1m', 'framemem'],
    per: 100,
    atMost: 2,
  },
  {
    label: 'reset() at 100 MB over 1 kB',
    ours: ['reset', '1 kB used'],
    theirs: ['reset', '100 MB used'],
    atMost: 1.25,
  },
  ...AREAS.flatMap(({ bounds }) => bounds),
];

/** Undefined if either side was not run. */
export function ratioOf(target: Target, runtime: Runtime, results: Result[]): number | undefined {
  const [ours, theirs] = [target.ours, target.theirs].map(([workload, contender]) =>
    results.find(
      (result) => result.runtime === runtime && result.workload === workload && result.contender === contender,
    ),
  );
  const metric = target.metric ?? 'meanMs';
  return ours && theirs && theirs.warm[metric] / ours.warm[metric] / (target.per ?? 1);
}

export const isMet = ({ atLeast = 0, atMost = Number.POSITIVE_INFINITY }: Target, ratio: number): boolean =>
  ratio >= atLeast && ratio <= atMost;
