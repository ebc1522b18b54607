import type { Statistics } from '../../profiler/analysis/statistics.js';

export interface Verdict {
  level: 'low' | 'high' | 'unknown';
  text: string;
}

/** About a megabyte a second at 60 Hz, and several times what a renderer and the HUD make by themselves. */
export const LOW_GARBAGE_BYTES = 16_000;
/** One collection in a few seconds happens on the quietest page. */
export const FEW_COLLECTIONS = 1;

const HEAVY: Verdict = { level: 'high', text: 'High garbage' };
const FREQUENT: Verdict = { level: 'high', text: 'Frequent GC' };
const LOW: Verdict = { level: 'low', text: 'Low garbage' };
const UNKNOWN: Verdict = { level: 'unknown', text: 'Heap unknown' };

/** Growth is known only between collections, so a page is called clean only if those are rare too. */
export function judge({ heapGrowthBytesPerFrame, gcFrames }: Statistics): Verdict {
  if (heapGrowthBytesPerFrame >= LOW_GARBAGE_BYTES) return HEAVY;
  if (gcFrames > FEW_COLLECTIONS) return FREQUENT;
  return Number.isNaN(heapGrowthBytesPerFrame) ? UNKNOWN : LOW;
}
