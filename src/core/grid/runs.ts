import { CELL_SLACK, ROUNDER } from './buckets.js';
import { PROBE_CELL_X, PROBE_CELL_Y, PROBE_DISTANCE, PROBE_RADIUS, probe } from './probe.js';
import type { Slots } from './slots.js';

/** The ranges of slots that one search must test. No slot is in two of them. */
export class Runs {
  /** The first slot of each run, and its end. */
  bounds = new Int32Array(32);
  /** The bounds in use. */
  length = 0;
  /** The slots in all runs. */
  slotCount = 0;
  /** Whether the last `listAround()` left out no slot. */
  coversAll = false;

  constructor(private readonly slots: Slots) {}

  /** The small rows that may be within the probe's distance, and the large ones from the slot `firstLarge` on. */
  listAround(firstLarge: number): void {
    const { buckets, radiusLimit, starts, smallCount, count } = this.slots;
    const reach = probe[PROBE_DISTANCE] + (probe[PROBE_RADIUS] + radiusLimit.largestSmall[0]);
    const cells = reach * buckets.cellsPerUnit + CELL_SLACK;
    this.length = this.slotCount = 0;
    this.coversAll = 2 * cells + 2 > buckets.span;
    if (this.coversAll) this.add(0, smallCount);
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
        this.addLine(starts[leftBucket], leftBucket + right - left + 1);
      }
    }
    this.add(firstLarge, count);
  }

  /** How many cells apart two small rows within the probe's distance can be, or 0 if the ring is too small for that. */
  pairCells(): number {
    const { buckets, radiusLimit } = this.slots;
    const reach = probe[PROBE_DISTANCE] + 2 * radiusLimit.largestSmall[0];
    const cells = reach > 0 ? Math.floor(reach * buckets.cellsPerUnit + CELL_SLACK) + 1 : 1;
    return 2 * cells + 1 > buckets.span ? 0 : cells | 0;
  }

  /**
   * For small rows from `slot` on, in the buckets `first` to `last`: the half of their surroundings that comes after
   * them, so that each pair is met once.
   */
  listAfter(slot: number, first: number, last: number, pairCells: number): void {
    const { buckets, starts } = this.slots;
    this.length = this.slotCount = 0;
    this.addLine(slot + 1, pairCells === 0 ? buckets.count : last + pairCells + 1);
    for (let down = 1; down <= pairCells; down++) {
      const leftBucket = buckets.beside(first, -pairCells, down);
      this.addLine(starts[leftBucket], leftBucket + (last - first) + 2 * pairCells + 1);
    }
  }

  /** The slots from `from` up to a bucket, which may lie past the end of the ring. */
  private addLine(from: number, endBucket: number): void {
    const { starts, buckets } = this.slots;
    this.add(from, starts[Math.min(endBucket, buckets.count)]);
    if (endBucket > buckets.count) this.add(0, starts[endBucket - buckets.count]);
  }

  private add(from: number, to: number): void {
    const { length } = this;
    if (length === this.bounds.length) this.grow();
    const { bounds } = this;
    bounds[length] = from;
    bounds[length + 1] = to;
    // Drops an empty run, with no branch that the processor could not predict.
    this.length = length + (((from - to) >> 31) & 2);
    this.slotCount += to - from;
  }

  private grow(): void {
    const bounds = new Int32Array(2 * this.length);
    bounds.set(this.bounds);
    this.bounds = bounds;
  }
}
