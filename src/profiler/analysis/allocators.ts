import { type AllocatorTrack, type Recording, UNMEASURED } from '../recording.js';

export interface AllocatorSummary extends Pick<AllocatorTrack, 'kind' | 'name' | 'capacity'> {
  peak: number;
  refusals: number;
  /** Frames in which it ran out of room. */
  fullFrames: number;
  /** NaN for a history. */
  suggestedCapacity: number;
}

const HEADROOM = 1.25;

/** A history drops its oldest snapshots to make room, so it is meant to be full, whatever its capacity. */
export const isFullByDesign = (kind: AllocatorTrack['kind']): boolean => kind === 'History';

/**
 * A quarter more than the peak, rounded up to two digits. An allocator that refused requests hides its real demand,
 * so it gets twice its capacity.
 */
export function suggestCapacity(peak: number, capacity: number, refusals: number): number {
  const wanted = Math.max(1, Math.ceil(refusals > 0 && Number.isFinite(capacity) ? capacity * 2 : peak * HEADROOM));
  const step = 10 ** Math.max(0, String(wanted).length - 2);
  return Math.ceil(wanted / step) * step;
}

/** Each allocator's figures over the whole recording. */
export function summarizeAllocators({ allocators, frames }: Recording): AllocatorSummary[] {
  return allocators.map(({ kind, name, capacity, used, refusals: refusalsByFrame }) => {
    let peak = 0;
    let refusals = 0;
    let fullFrames = 0;
    for (let frame = 0; frame < frames.count; frame++) {
      if (used[frame] === UNMEASURED) continue;
      peak = Math.max(peak, used[frame]);
      refusals += refusalsByFrame[frame];
      if (used[frame] >= capacity && !isFullByDesign(kind)) fullFrames++;
    }
    const suggestedCapacity = isFullByDesign(kind) ? Number.NaN : suggestCapacity(peak, capacity, refusals);
    return { kind, name, capacity, peak, refusals, fullFrames, suggestedCapacity };
  });
}
