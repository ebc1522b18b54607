import { CELL_SLACK, ROUNDER } from './buckets.js';
import { PROBE_CELL_X, PROBE_CELL_Y, PROBE_DISTANCE, PROBE_RADIUS, probe } from './probe.js';
import type { Slots } from './slots.js';

/** A run is the slot of its seeker, its first slot, and the one after its last. */
export const RUN_WORDS = 3;

/** The ranges of slots that must be tested against some seekers. No slot is in two runs of one seeker. */
export class Runs {
  words = new Int32Array(16 * RUN_WORDS);
  /** The words in use. */
  length = 0;
  /** The slots in all runs. */
  slotCount = 0;
  /** Whether the last `addAround()` left out no slot. */
  coversAll = false;

  constructor(private readonly slots: Slots) {}

  clear(): void {
    this.length = this.slotCount = 0;
  }

  /** The small rows that may be within the probe's distance, and the large ones from the slot `firstLarge` on. */
  addAround(seeker: number, firstLarge: number): void {
    const { buckets, radiusLimit, smallCount, count } = this.slots;
    const reach = probe[PROBE_DISTANCE] + (probe[PROBE_RADIUS] + radiusLimit.largestSmall);
    const cells = reach * buckets.cellsPerUnit + CELL_SLACK;
    this.coversAll = 2 * cells + 2 > buckets.span;
    if (this.coversAll) this.add(seeker, 0, smallCount);
    else if (reach >= 0) {
      const bucket = buckets.locate();
      const x = probe[PROBE_CELL_X];
      const y = probe[PROBE_CELL_Y];
      const left = (x - cells + ROUNDER - (x + ROUNDER)) | 0;
      const top = (y - cells + ROUNDER - (y + ROUNDER)) | 0;
      const right = (x + cells + ROUNDER - (x + ROUNDER)) | 0;
      const bottom = (y + cells + ROUNDER - (y + ROUNDER)) | 0;
      for (let down = top; down <= bottom; down++) {
        const leftBucket = buckets.beside(bucket, left, down);
        this.addLine(seeker, this.slots.starts[leftBucket], leftBucket + right - left + 1);
      }
    }
    this.add(seeker, firstLarge, count);
  }

  /** How many cells apart two small rows within the probe's distance can be, or 0 if the ring is too small for that. */
  pairCells(): number {
    const { buckets, radiusLimit } = this.slots;
    const reach = probe[PROBE_DISTANCE] + 2 * radiusLimit.largestSmall;
    const cells = reach > 0 ? Math.floor(reach * buckets.cellsPerUnit + CELL_SLACK) + 1 : 1;
    return 2 * cells + 1 > buckets.span ? 0 : cells | 0;
  }

  /** With the probe at a small row: the half of its surroundings that comes after it, so that each pair is met once. */
  addAfter(seeker: number, pairCells: number): void {
    const { buckets, starts } = this.slots;
    if (pairCells === 0) {
      this.addLine(seeker, seeker + 1, buckets.count);
      return;
    }
    const bucket = buckets.locate();
    this.addLine(seeker, seeker + 1, bucket + pairCells + 1);
    for (let down = 1; down <= pairCells; down++) {
      const leftBucket = buckets.beside(bucket, -pairCells, down);
      this.addLine(seeker, starts[leftBucket], leftBucket + 2 * pairCells + 1);
    }
  }

  /** The slots from `from` up to a bucket, which may lie past the end of the ring. */
  private addLine(seeker: number, from: number, endBucket: number): void {
    const { starts, buckets } = this.slots;
    this.add(seeker, from, starts[Math.min(endBucket, buckets.count)]);
    if (endBucket > buckets.count) this.add(seeker, 0, starts[endBucket - buckets.count]);
  }

  private add(seeker: number, from: number, to: number): void {
    const { length } = this;
    if (length === this.words.length) this.grow();
    const { words } = this;
    words[length] = seeker;
    words[length + 1] = from;
    words[length + 2] = to;
    // Drops an empty run, with no branch that the processor could not predict.
    this.length = length + (((from - to) >> 31) & RUN_WORDS);
    this.slotCount += to - from;
  }

  private grow(): void {
    const words = new Int32Array(2 * this.length);
    words.set(this.words);
    this.words = words;
  }
}
