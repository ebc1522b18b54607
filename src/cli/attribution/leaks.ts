import { groupBy, largestFirst, sumOf } from '../lists.js';
import { type Leak, UNTRACED } from '../profile-data.js';
import { scaled, stackKey, totalWeight, type Weighted } from '../stacks.js';
import type { Passes } from './evidence.js';
import { sourceKey, unnamed } from './function-table.js';

const MAX_LISTED = 20;
/** Objects that merely live for some seconds pass for a small leak beside a real one. */
const LEAST_SHARE = 0.05;
/** If the sampled survivors grew by less than this share of the whole, they are not scaled up to it. */
const SAME_GROWTH = 0.5;

/** Shares a thread's growth among its functions. Buffers go to those whose typed arrays the sampler saw survive. */
export function leaksOf({ growth, survivors, buffers, scripts }: Passes, worker: string): Leak[] {
  const surviving = new Set(survivors.map(({ stack }) => stackKey(stack)));
  const keptBuffers = buffers.bytes.filter(({ stack }) => surviving.has(stackKey(stack)));
  const sampled = totalWeight(survivors);
  const shares: Weighted[] = [
    ...(sampled > SAME_GROWTH * growth.heap ? scaled(survivors, growth.heap / sampled) : survivors),
    ...scaled(keptBuffers, growth.buffers / totalWeight(keptBuffers)),
  ];
  const rest = { stack: [], weight: growth.heap + growth.buffers - totalWeight(shares) };
  return [...shares, rest].map(({ stack, weight }) => ({
    ...(scripts.sourcesOf(stack).at(-1) ?? unnamed(UNTRACED)),
    worker,
    bytesPerSecond: Math.max(0, weight),
  }));
}

/** Adds up each function's leaks, and keeps those that matter. */
export function largestLeaks(leaks: Leak[]): Leak[] {
  const rateOf = ({ bytesPerSecond }: Leak): number => bytesPerSecond;
  const groups = [...groupBy(leaks, (it) => `${it.worker}:${sourceKey(it)}`).values()];
  const totals = groups.map((group) => ({ ...group[0], bytesPerSecond: sumOf(group, rateOf) }));
  const least = LEAST_SHARE * sumOf(leaks, rateOf);
  return largestFirst(totals, rateOf)
    .filter((it) => rateOf(it) > least)
    .slice(0, MAX_LISTED);
}
