import { budgetMs, type Recording } from '../recording.js';
import { withinFrames } from '../search.js';
import { explainSpike, type SpikeCause } from './causes.js';
import { blockOf, Neighbourhood } from './neighbourhood.js';
import { LATE_FACTOR } from './statistics.js';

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

/** The frames of `findSpikes`, without the cost of their causes. */
export function spikeFrames(recording: Recording, from: number, to: number): number[] {
  const { hidden, intervalMs } = recording.frames;
  const lateMs = LATE_FACTOR * budgetMs(recording);
  const found: number[] = [];
  let block = -1;
  let limitMs = 0;
  for (let frame = from; frame < to; frame++) {
    if (hidden[frame] || intervalMs[frame] <= lateMs) continue;
    if (blockOf(frame) !== block) {
      block = blockOf(frame);
      limitMs = LATE_FACTOR * new Neighbourhood(recording, block).typicalMs;
    }
    if (intervalMs[frame] > limitMs) found.push(frame);
  }
  return found;
}

/**
 * Finds the missed frames that also took one and a half times as long as those around them, in time order.
 * A page that is slow all the time has missed frames but no spikes.
 */
export function findSpikes(recording: Recording, from = 0, to = recording.frames.count): Spike[] {
  const { startMs, intervalMs } = recording.frames;
  let around: Neighbourhood | undefined;
  return spikeFrames(recording, withinFrames(recording, from), withinFrames(recording, to)).map((frame) => {
    if (around?.block !== blockOf(frame)) around = new Neighbourhood(recording, blockOf(frame));
    const { typicalMs } = around;
    const explanation = explainSpike(recording, frame, around);
    return { frame, startMs: startMs[frame], intervalMs: intervalMs[frame], typicalMs, ...explanation };
  });
}
