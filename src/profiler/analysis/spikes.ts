import { toMicroseconds } from '../format.js';
import type { Recording } from '../recording.js';
import { withinFrames } from '../search.js';
import { explainSpike, type SpikeCause } from './causes.js';
import { Neighbourhood } from './neighbourhood.js';
import { recentPaceUs, usualPaceUs } from './pace.js';
import { LATE_FACTOR, lateLimitMs } from './statistics.js';

export interface Spike {
  frame: number;
  startMs: number;
  intervalMs: number;
  /** The usual interval of the frames before it, or the budget if that is longer. */
  typicalMs: number;
  cause: SpikeCause;
  /** The cause in a few words, such as "Probable GC". */
  title: string;
  /** The figures behind the cause, as sentences. They may hold a section's name, so treat them as text. */
  evidence: string;
}

/** Three refreshes are exactly 1.5 times two. Without this allowance, the clock's jitter would decide that case. */
const JITTER_US = 333;

/** The frames of `findSpikes`, without the cost of their causes. */
export function spikeFrames(recording: Recording, from: number, to: number): number[] {
  const { hidden, intervalMs } = recording.frames;
  const lateMs = lateLimitMs(recording);
  const found: number[] = [];
  for (let frame = from; frame < to; frame++) {
    if (hidden[frame] || intervalMs[frame] <= lateMs) continue;
    const slowestPaceUs = (toMicroseconds(intervalMs[frame]) + JITTER_US) / LATE_FACTOR;
    // The first test is the cheap one, and settles nearly every frame of a page that is always slow.
    if (recentPaceUs(recording, frame) < slowestPaceUs && usualPaceUs(recording, frame) < slowestPaceUs) {
      found.push(frame);
    }
  }
  return found;
}

/**
 * Finds the missed frames that also took one and a half times as long as those before them, in time order.
 * A page that is slow all the time has missed frames but no spikes.
 */
export function findSpikes(recording: Recording, from = 0, to = recording.frames.count): Spike[] {
  const { startMs, intervalMs } = recording.frames;
  return spikeFrames(recording, withinFrames(recording, from), withinFrames(recording, to)).map((frame) => {
    const around = new Neighbourhood(recording, frame);
    const explanation = explainSpike(recording, frame, around);
    return {
      frame,
      startMs: startMs[frame],
      intervalMs: intervalMs[frame],
      typicalMs: around.typicalMs,
      ...explanation,
    };
  });
}
