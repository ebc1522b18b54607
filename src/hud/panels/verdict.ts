import { collectsOften, LOW_GARBAGE_BYTES } from '../../profiler/analysis/growth.js';
import type { Statistics } from '../../profiler/analysis/statistics.js';

export interface Verdict {
  level: 'low' | 'high' | 'unknown';
  text: string;
}

const HEAVY: Verdict = { level: 'high', text: 'High garbage' };
const FREQUENT: Verdict = { level: 'high', text: 'Frequent GC' };
const LOW: Verdict = { level: 'low', text: 'Low garbage' };
const UNKNOWN: Verdict = { level: 'unknown', text: 'Heap unknown' };
const WARMING: Verdict = { level: 'unknown', text: 'Warming up' };

function judgeFigures(statistics: Statistics): Verdict {
  const { heapGrowthBytesPerFrame } = statistics;
  if (heapGrowthBytesPerFrame >= LOW_GARBAGE_BYTES) return HEAVY;
  // Growth is known only between collections, so a page is called clean only if those are rare too.
  if (collectsOften(statistics)) return FREQUENT;
  return Number.isNaN(heapGrowthBytesPerFrame) ? UNKNOWN : LOW;
}

/** Loading and unoptimised code make garbage in any game, so while it warms up only good news counts. */
export function judge(statistics: Statistics, warmingUp: boolean): Verdict {
  const verdict = judgeFigures(statistics);
  return warmingUp && verdict !== LOW ? WARMING : verdict;
}
