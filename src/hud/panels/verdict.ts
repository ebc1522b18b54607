import type { Statistics } from '../../profiler/analysis/statistics.js';

export interface Verdict {
  level: 'low' | 'high' | 'unknown';
  text: string;
}

/** About a megabyte a second at 60 Hz, and several times what a renderer and the HUD make by themselves. */
export const LOW_GARBAGE_BYTES = 16_000;
/** V8's smallest young generation fills at about this, so even low garbage explains a collection now and then. */
const BYTES_PER_COLLECTION = 1_000_000;

const HEAVY: Verdict = { level: 'high', text: 'High garbage' };
const FREQUENT: Verdict = { level: 'high', text: 'Frequent GC' };
const LOW: Verdict = { level: 'low', text: 'Low garbage' };
const UNKNOWN: Verdict = { level: 'unknown', text: 'Heap unknown' };

/** Whether there were more collections than low garbage would account for. */
export function collectsOften({ heapGrowthBytesPerFrame, frames, gcFrames }: Statistics): boolean {
  const lowBytes = heapGrowthBytesPerFrame < LOW_GARBAGE_BYTES ? heapGrowthBytesPerFrame * frames : 0;
  return gcFrames > 1 + lowBytes / BYTES_PER_COLLECTION;
}

/** Growth is known only between collections, so a page is called clean only if those are rare too. */
export function judge(statistics: Statistics): Verdict {
  const { heapGrowthBytesPerFrame } = statistics;
  if (heapGrowthBytesPerFrame >= LOW_GARBAGE_BYTES) return HEAVY;
  if (collectsOften(statistics)) return FREQUENT;
  return Number.isNaN(heapGrowthBytesPerFrame) ? UNKNOWN : LOW;
}
