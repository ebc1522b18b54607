import { budgetMs, type Recording } from '../recording.js';
import { sectionTotals } from './sections.js';
import { LATE_FACTOR, median, percentile } from './statistics.js';

/** Frames share a neighbourhood in blocks of this many. It reaches one block further on each side. */
const BLOCK_FRAMES = 30;
/** Sections are compared with this many ordinary frames, which is enough for a median and keeps it cheap. */
const SECTION_SAMPLES = 5;

const scratch = new Float64Array(3 * BLOCK_FRAMES);

export const blockOf = (frame: number): number => frame - (frame % BLOCK_FRAMES);

/** The median interval around a block, or the budget if that is longer. */
export function typicalIntervalMs(recording: Recording, block: number): number {
  const { intervalMs, hidden, count } = recording.frames;
  const end = Math.min(count, block + 2 * BLOCK_FRAMES);
  let visible = 0;
  for (let frame = Math.max(0, block - BLOCK_FRAMES); frame < end; frame++) {
    if (!hidden[frame]) scratch[visible++] = intervalMs[frame];
  }
  return Math.max(budgetMs(recording), percentile(scratch.subarray(0, visible).sort(), visible, 50));
}

/** What is usual around a block of frames. */
export class Neighbourhood {
  readonly typicalMs: number;
  /** NaN if no ordinary frame's growth is known. */
  readonly typicalGrowthBytes: number;
  /** The share of ordinary frames with a GC mark. */
  readonly gcShare: number;
  private readonly ordinary: number[] = [];
  private sectionSamples: Map<string, number>[] | undefined;

  constructor(
    private readonly recording: Recording,
    readonly block: number,
  ) {
    const { frames } = recording;
    this.typicalMs = typicalIntervalMs(recording, block);
    const limitMs = LATE_FACTOR * this.typicalMs;
    const end = Math.min(frames.count, block + 2 * BLOCK_FRAMES);
    for (let frame = Math.max(0, block - BLOCK_FRAMES); frame < end; frame++) {
      if (!frames.hidden[frame] && frames.intervalMs[frame] <= limitMs) this.ordinary.push(frame);
    }
    this.typicalGrowthBytes = median(this.ordinary.map((frame) => frames.heapGrowthBytes[frame]));
    this.gcShare = this.ordinary.filter((frame) => frames.gc[frame]).length / this.ordinary.length;
  }

  /** A section's usual time in a frame, without the sections inside it. */
  typicalSelfMs(path: string): number {
    const stride = Math.ceil(this.ordinary.length / SECTION_SAMPLES);
    this.sectionSamples ??= this.ordinary
      .filter((_, index) => index % stride === 0)
      .map((frame) => new Map(sectionTotals(this.recording, frame, frame + 1).map((it) => [it.path, it.selfMs])));
    return median(this.sectionSamples.map((sample) => sample.get(path) ?? 0));
  }
}
