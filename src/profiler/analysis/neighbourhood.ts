import type { Recording } from '../recording.js';
import { usualPaceUs } from './pace.js';
import { type SectionTotal, sectionTotals } from './sections.js';
import { percentile, sortedValues } from './statistics.js';

const NEIGHBOUR_FRAMES = 60;
/** An ordinary frame takes less than this many times the typical interval. */
const ORDINARY_FACTOR = 1.45;
/** Sections are compared with this many frames, which is enough for a median and keeps it cheap. */
const SECTION_SAMPLES = 5;

const medianOrZero = (values: number[]): number => values.sort((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;

/** What was usual before a frame. Each figure but `typicalMs` is worked out only if a cause asks for it. */
export class Neighbourhood {
  readonly typicalMs: number;
  private readonly from: number;
  private readonly to: number;
  private sectionSamples: SectionTotal[][] | undefined = undefined;

  constructor(
    private readonly recording: Recording,
    frame: number,
  ) {
    this.from = Math.max(0, frame - NEIGHBOUR_FRAMES);
    this.to = Math.min(recording.frames.count, this.from + NEIGHBOUR_FRAMES);
    this.typicalMs = usualPaceUs(recording, frame) / 1000;
  }

  /** NaN if no frame's growth is known. */
  get typicalGrowthBytes(): number {
    const { frames } = this.recording;
    return percentile(sortedValues(frames, frames.heapGrowthBytes, this.from, this.to), 50);
  }

  /** The usual time in the game's own code. */
  get typicalWorkMs(): number {
    const { workMs } = this.recording.frames;
    const times = this.sampleFrames().map((frame) => workMs[frame] || 0);
    return medianOrZero(times);
  }

  /** The share of ordinary frames with a GC mark. */
  get gcShare(): number {
    let ordinary = 0;
    let marked = 0;
    for (let frame = this.from; frame < this.to; frame++) {
      if (!this.isOrdinary(frame)) continue;
      ordinary++;
      marked += this.recording.frames.gc[frame];
    }
    return marked / Math.max(1, ordinary);
  }

  /** A section's usual time in a frame, without the sections inside it. */
  typicalSelfMs(path: string): number {
    this.sectionSamples ??= this.sampleFrames().map((frame) => sectionTotals(this.recording, frame, frame + 1));
    const times = this.sectionSamples.map((totals) => totals.find((total) => total.path === path)?.selfMs ?? 0);
    return medianOrZero(times);
  }

  private isOrdinary(frame: number): boolean {
    const { hidden, intervalMs } = this.recording.frames;
    return !hidden[frame] && intervalMs[frame] < ORDINARY_FACTOR * this.typicalMs;
  }

  /** Ordinary frames, spread evenly. */
  private sampleFrames(): number[] {
    const stride = Math.ceil((this.to - this.from) / SECTION_SAMPLES);
    const picked: number[] = [];
    for (let frame = this.from; frame < this.to; frame++) {
      if (!this.isOrdinary(frame)) continue;
      picked.push(frame);
      frame += stride - 1;
    }
    return picked;
  }
}
