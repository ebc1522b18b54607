import { formatBytes } from '../format.js';
import type { Statistics } from './statistics.js';

/** About a megabyte a second at 60 Hz, and several times what a renderer and the HUD make by themselves. */
export const LOW_GARBAGE_BYTES = 16_000;
/** V8's smallest young generation can fill at this, so even low garbage explains a collection now and then. */
export const BYTES_PER_COLLECTION = 500_000;

export const BETWEEN_COLLECTIONS = 'est., between GCs';

export type Garbage = Pick<Statistics, 'frames' | 'heapGrowthBytesPerFrame' | 'gcFrames'>;

/** Whether there were more collections than low garbage would account for, and `spare` more. */
export function collectsOften({ heapGrowthBytesPerFrame, frames, gcFrames }: Garbage, spare = 1): boolean {
  const lowBytes = heapGrowthBytesPerFrame < LOW_GARBAGE_BYTES ? heapGrowthBytesPerFrame * frames : 0;
  return gcFrames > spare + lowBytes / BYTES_PER_COLLECTION;
}

/** The garbage per frame that a page saw, with a note on how far to trust it or on why there is no figure. */
export function describeGrowth(statistics: Garbage): { figure: string; note: string } {
  const bytes = statistics.heapGrowthBytesPerFrame;
  const often = collectsOften(statistics);
  if (!Number.isNaN(bytes)) return { figure: formatBytes(bytes), note: often ? BETWEEN_COLLECTIONS : 'estimate' };
  if (often) return { figure: 'too fast to read', note: 'GC runs constantly' };
  return { figure: 'unavailable', note: 'no heap readings' };
}
