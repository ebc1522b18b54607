import { budgetMs, type Recording } from '../recording.js';
import { sectionTotals } from './sections.js';
import { LATE_FACTOR, median } from './statistics.js';

/** Frames share a neighbourhood in blocks of this many. It reaches one block further on each side. */
export const BLOCK_FRAMES = 30;
/** Sections are compared with this many ordinary frames, which is enough for a median and keeps it cheap. */
const SECTION_SAMPLES = 5;

/** What is usual around a block of frames. */
export class Neighbourhood {
  readonly typicalMs: number;
  /** NaN if no ordinary frame's growth is known. */
  readonly typicalGrowthBytes: number;
  /** The share of ordinary frames with a GC mark. */
  readonly gcShare: number;
  private readonly ordinary: number[];
  private sectionSamples: Map<string, number>[] | undefined;

  constructor(
    private readonly recording: Recording,
    block: number,
  ) {
    const { frames } = recording;
    const visible: number[] = [];
    const end = Math.min(frames.count, block + 2 * BLOCK_FRAMES);
    for (let frame = Math.max(0, block - BLOCK_FRAMES); frame < end; frame++) {
      if (!frames.hidden[frame]) visible.push(frame);
    }
    this.typicalMs = Math.max(budgetMs(recording), median(visible.map((frame) => frames.intervalMs[frame])));
    this.ordinary = visible.filter((frame) => frames.intervalMs[frame] <= LATE_FACTOR * this.typicalMs);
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
