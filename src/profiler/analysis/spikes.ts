import type { Recording } from '../recording.js';
import { explainSpike, type SpikeCause } from './causes.js';
import { BLOCK_FRAMES, Neighbourhood } from './neighbourhood.js';
import { isMissed, LATE_FACTOR } from './statistics.js';

export interface Spike {
  frame: number;
  startMs: number;
  intervalMs: number;
  /** The median interval of the frames around it, or the budget if that is longer. */
  typicalMs: number;
  cause: SpikeCause;
  /** The cause in a few words, such as "Probable GC". */
  title: string;
  /** The figures behind the cause, as sentences. They may hold a section's name, so treat them as text. */
  evidence: string;
}

/**
 * Finds the missed frames that also took one and a half times as long as those around them, in time order.
 * A page that is slow all the time has missed frames but no spikes.
 */
export function findSpikes(recording: Recording, from = 0, to = recording.frames.count): Spike[] {
  const { frames } = recording;
  const spikes: Spike[] = [];
  for (let block = from; block < to; block += BLOCK_FRAMES) {
    let around: Neighbourhood | undefined;
    for (let frame = block; frame < Math.min(to, block + BLOCK_FRAMES); frame++) {
      if (!isMissed(recording, frame)) continue;
      around ??= new Neighbourhood(recording, block);
      const { typicalMs } = around;
      const intervalMs = frames.intervalMs[frame];
      if (intervalMs <= LATE_FACTOR * typicalMs) continue;
      const startMs = frames.startMs[frame];
      spikes.push({ frame, startMs, intervalMs, typicalMs, ...explainSpike(recording, frame, around) });
    }
  }
  return spikes;
}
