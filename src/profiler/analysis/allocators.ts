import { type AllocatorTrack, type Recording, UNMEASURED } from '../recording.js';

export interface AllocatorSummary extends Pick<AllocatorTrack, 'kind' | 'name' | 'capacity'> {
  peak: number;
  refusals: number;
  /** Frames in which it ran out of room. */
  fullFrames: number;
  /** NaN for one that is meant to be full. */
  suggestedCapacity: number;
}

const HEADROOM = 1.25;

/**
 * A history drops its oldest snapshots to make room. A pool that has one row or stays full, and has never refused a
 * row, holds a fixed cast, such as a game's players.
 */
export const isFullByDesign = ({ kind, capacity }: AllocatorTrack, refusals: number, staysFull: boolean): boolean =>
  kind === 'History' || ((capacity === 1 || staysFull) && refusals === 0);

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
  return allocators.map((track) => {
    const { kind, name, capacity, used, refusals: refusalsByFrame } = track;
    let peak = 0;
    let refusals = 0;
    let fullFrames = 0;
    let staysFull = true;
    for (let frame = 0; frame < frames.count; frame++) {
      if (used[frame] === UNMEASURED) continue;
      peak = Math.max(peak, used[frame]);
      refusals += refusalsByFrame[frame];
      if (used[frame] >= capacity) fullFrames++;
      else staysFull = false;
    }
    const figures = { kind, name, capacity, peak, refusals };
    if (isFullByDesign(track, refusals, staysFull && fullFrames > 0))
      return { ...figures, fullFrames: 0, suggestedCapacity: Number.NaN };
    return { ...figures, fullFrames, suggestedCapacity: suggestCapacity(peak, capacity, refusals) };
  });
}
