import { findSpikes, pausesIn, type Recording, type Spike } from '../../profiler/index.js';
import { sumOf } from '../lists.js';
import { type Delay, WAITING_FOR_GPU } from '../profile-data.js';

export interface ExplainedSpike extends Pick<Spike, 'frame' | 'startMs' | 'intervalMs' | 'title' | 'evidence'> {
  /** A collection caused it, or probably did. */
  isCollection: boolean;
  /** The function that ran, with its place, or empty. */
  callback: string;
}

/** The recording's spikes. What the trace showed replaces a cause that explains less. */
export function explainSpikes(recording: Recording, delays: Delay[]): ExplainedSpike[] {
  const byFrame = new Map(delays.map((delay) => [delay.frame, delay]));
  return findSpikes(recording).map(({ cause, ...spike }) => {
    const delay = byFrame.get(spike.frame);
    const pausedMs = sumOf(pausesIn(recording, spike.frame), ({ durationMs }) => durationMs);
    const stands =
      !delay || (cause === 'gc' && pausedMs >= delay.extraMs) || (cause === 'slow-section' && !delay.extraMs);
    if (stands) return { ...spike, isCollection: cause === 'gc' || cause === 'probable-gc', callback: '' };
    // The game's own name for the work says more than the callback that it ran in.
    if (cause === 'slow-section' && delay.title !== WAITING_FOR_GPU) {
      return { ...spike, isCollection: false, callback: '', evidence: `${spike.evidence} ${delay.evidence}` };
    }
    const evidence = cause === 'unknown' ? delay.evidence : `${delay.evidence} ${spike.evidence}`;
    return { ...spike, isCollection: false, title: delay.title, callback: delay.callback, evidence };
  });
}
