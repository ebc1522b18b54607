import { lead, type Target } from './harness/target.js';
import type { Result, Runtime } from './harness/workload.js';
import { AREAS } from './workloads/index.js';
import * as survivors from './workloads/survivors/index.js';

const BY_VIEW = 'framemem, by view';

/** Like for like: a real array beside a real array, and an offset beside an offset. */
const allocationTargets = (size: string, workload: string): Target[] => [
  lead(`${size} arrays`, workload, 'new Float32Array', undefined, BY_VIEW),
  lead(`${size} arrays`, workload, '@thi.ng/malloc, by view', 1, BY_VIEW),
  lead(`${size} arrays`, workload, 'typedarray-pool', 1, BY_VIEW),
  lead(`${size} by offset`, workload, '@thi.ng/malloc', 1),
];

/** How many times as long as framemem each peer takes. */
export const LEADS: Target[] = [
  ...survivors.leads,
  ...allocationTargets('64 B', 'alloc-64'),
  ...allocationTargets('1 kB', 'alloc-1k'),
  lead('Particles', 'particles', 'objects, compacted', 12),
  lead('Particles', 'particles', 'object pool', 12),
  lead('Particles', 'particles', 'object pool, fixed slots', 12),
  lead('Particles', 'particles', 'bitECS', 25),
  lead('Particles', 'particles', 'koota', 25),
  lead('Particles', 'particles', 'typed-array loops', 2),
  lead('Particles in 8 mixed pools', 'particles', 'typed-array loops', undefined, 'framemem, 8 mixed pools'),
  lead('Particles without WebAssembly', 'particles', 'typed-array loops', undefined, 'framemem, no WebAssembly'),
  ...AREAS.flatMap(({ leads }) => leads),
  lead('Demo tick', 'demo', 'storage=heap'),
  { ...lead('Demo tick, p99', 'demo', 'storage=heap', 8), metric: 'p99Ms' },
  lead('Block pool', 'blocks', 'hand-written free list'),
  lead('Block pool', 'blocks', '@thi.ng/malloc'),
  lead('Object pool', 'objects', "Pixi's Pool"),
  lead('List', 'list', 'arrays'),
  lead('Text builder', 'text', 'template strings, only on a change'),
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

/** Over the rounds, in each of which both sides ran once. */
export interface Ratio {
  median: number;
  least: number;
  most: number;
}

/** Undefined if either side was not run. */
export function ratioOf(target: Target, runtime: Runtime, results: Result[]): Ratio | undefined {
  const [ours, theirs] = [target.ours, target.theirs].map(([workload, contender]) =>
    results.find(
      (result) => result.runtime === runtime && result.workload === workload && result.contender === contender,
    ),
  );
  if (!ours || !theirs) return undefined;
  const metric = target.metric ?? 'meanMs';
  const ratios = ours.rounds
    .slice(0, theirs.rounds.length)
    .map((timing, round) => theirs.rounds[round][metric] / timing[metric] / (target.per ?? 1))
    .sort((a, b) => a - b);
  return { median: ratios[ratios.length >> 1], least: ratios[0], most: ratios[ratios.length - 1] };
}

export const isMet = ({ atLeast = 0, atMost = Number.POSITIVE_INFINITY }: Target, ratio: number): boolean =>
  ratio >= atLeast && ratio <= atMost;
