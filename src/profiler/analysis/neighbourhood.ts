import { budgetMs, type Recording } from '../recording.js';
import { firstIndex } from '../search.js';
import { type SectionTotal, sectionTotals } from './sections.js';
import { LATE_FACTOR, percentile, sortedValues } from './statistics.js';

/** Frames share a neighbourhood in blocks of this many. It reaches one block further on each side. */
const BLOCK_FRAMES = 30;
/** Sections are compared with this many frames, which is enough for a median and keeps it cheap. */
const SECTION_SAMPLES = 5;

export const blockOf = (frame: number): number => frame - (frame % BLOCK_FRAMES);

/** What is usual around a block of frames. Only `typicalMs` is worked out at once, since most blocks hold no spike. */
export class Neighbourhood {
  /** The median interval, or the budget if that is longer. */
  readonly typicalMs: number;
  private readonly from: number;
  private readonly to: number;
  private sectionSamples: SectionTotal[][] | undefined = undefined;

  constructor(
    private readonly recording: Recording,
    readonly block: number,
  ) {
    this.from = Math.max(0, block - BLOCK_FRAMES);
    this.to = Math.min(recording.frames.count, block + 2 * BLOCK_FRAMES);
    this.typicalMs = Math.max(budgetMs(recording), this.median(recording.frames.intervalMs));
  }

  /** NaN if no frame's growth is known. */
  get typicalGrowthBytes(): number {
    return this.median(this.recording.frames.heapGrowthBytes);
  }

  /** The share of ordinary frames with a GC mark. */
  get gcShare(): number {
    const { gc, hidden, intervalMs } = this.recording.frames;
    const limitMs = LATE_FACTOR * this.typicalMs;
    const intervals = sortedValues(this.recording.frames, intervalMs, this.from, this.to);
    let marked = 0;
    for (let frame = this.from; frame < this.to; frame++) {
      if (gc[frame] && !hidden[frame] && intervalMs[frame] <= limitMs) marked++;
    }
    return marked / firstIndex(intervals.length, (index) => intervals[index] > limitMs);
  }

  /** A section's usual time in a frame, without the sections inside it. */
  typicalSelfMs(path: string): number {
    this.sectionSamples ??= this.sampleFrames().map((frame) => sectionTotals(this.recording, frame, frame + 1));
    const times = this.sectionSamples.map((totals) => totals.find((total) => total.path === path)?.selfMs ?? 0);
    return percentile(
      times.sort((a, b) => a - b),
      50,
    );
  }

  private median(column: Float64Array): number {
    return percentile(sortedValues(this.recording.frames, column, this.from, this.to), 50);
  }

  /** Ordinary frames, spread evenly. */
  private sampleFrames(): number[] {
    const { hidden, intervalMs } = this.recording.frames;
    const stride = Math.ceil((this.to - this.from) / SECTION_SAMPLES);
    const picked: number[] = [];
    for (let frame = this.from; frame < this.to; frame++) {
      if (hidden[frame] || intervalMs[frame] > LATE_FACTOR * this.typicalMs) continue;
      picked.push(frame);
      frame += stride - 1;
    }
    return picked;
  }
}
