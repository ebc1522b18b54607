import { collectsOften, type Garbage, LOW_GARBAGE_BYTES } from '../../profiler/analysis/growth.js';

export interface Verdict {
  level: 'low' | 'high' | 'unknown';
  text: string;
}

export const HEAVY: Verdict = { level: 'high', text: 'High garbage' };
const FREQUENT: Verdict = { level: 'high', text: 'Frequent GC' };
export const BURSTS: Verdict = { level: 'high', text: 'Probable bursts' };
const LOW: Verdict = { level: 'low', text: 'Low garbage' };
const UNKNOWN: Verdict = { level: 'unknown', text: 'Heap unknown' };
export const WARMING: Verdict = { level: 'unknown', text: 'Warming up' };

/** Leaving a bad verdict takes better figures than avoiding it, so that a game near a limit does not flip between two. */
function judgeFigures(garbage: Garbage, previous: Verdict | undefined, burstsRecur: boolean): Verdict {
  const { heapGrowthBytesPerFrame } = garbage;
  if (heapGrowthBytesPerFrame >= (previous === HEAVY ? LOW_GARBAGE_BYTES / 2 : LOW_GARBAGE_BYTES)) return HEAVY;
  // Growth is known only between collections, so a page is called clean only if those are rare too.
  if (collectsOften(garbage, previous === FREQUENT ? 0 : 1)) return previous === HEAVY ? HEAVY : FREQUENT;
  if (burstsRecur) return previous?.level === 'high' ? previous : BURSTS;
  return Number.isNaN(heapGrowthBytesPerFrame) ? UNKNOWN : LOW;
}

/** Loading and unoptimised code make garbage in any game, so while it warms up only good news counts. */
export function judge(garbage: Garbage, warmingUp: boolean, previous?: Verdict, burstsRecur = false): Verdict {
  const verdict = judgeFigures(garbage, previous, burstsRecur);
  return warmingUp && verdict !== LOW ? WARMING : verdict;
}
