import { CELL_SLACK, ROUNDER } from './buckets.js';
import { PROBE_CELL_X, PROBE_CELL_Y, PROBE_DISTANCE, PROBE_RADIUS, probe } from './probe.js';
import type { Slots } from './slots.js';

/** The ranges of slots that one search must test. No slot is in two of them. */
export class Runs {
  /** Each run's first slot, and the one after its last. */
  edges = new Int32Array(32);
  /** Twice the number of runs. */
  length = 0;
  /** Whether the last `around()` left out no slot. */
  coversAll = false;

  constructor(private readonly slots: Slots) {}

  /** The small rows that may be within the probe's distance, and the large ones from the slot `firstLarge` on. */
  around(firstLarge: number): void {
    const { buckets, radiusLimit, smallCount, count } = this.slots;
    const reach = probe[PROBE_DISTANCE] + (probe[PROBE_RADIUS] + radiusLimit.largestSmall);
    const cells = reach * buckets.cellsPerUnit + CELL_SLACK;
    this.length = 0;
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
      this.addCells(buckets.beside(bucket, left, top), right - left + 1, bottom - top + 1);
    }
    this.add(firstLarge, count);
  }

  /** How many cells apart two small rows within the probe's distance can be, or 0 if the ring is too small for that. */
  pairCells(): number {
    const { buckets, radiusLimit } = this.slots;
    const reach = probe[PROBE_DISTANCE] + 2 * radiusLimit.largestSmall;
    const cells = reach > 0 ? Math.floor(reach * buckets.cellsPerUnit + CELL_SLACK) + 1 : 1;
    return 2 * cells + 1 > buckets.span ? 0 : cells | 0;
  }

  /** With the probe at a small row: the half of its surroundings that comes after it, so that each pair is met once. */
  after(slot: number, pairCells: number): void {
    const { buckets, smallCount } = this.slots;
    this.length = 0;
    if (pairCells === 0) this.add(0, smallCount);
    else {
      const bucket = buckets.locate();
      this.addCells(bucket, pairCells + 1, 1);
      this.addCells(buckets.beside(bucket, -pairCells, 1), 2 * pairCells + 1, pairCells);
    }
    this.edges[0] = slot + 1;
  }

  private addCells(topLeftBucket: number, width: number, height: number): void {
    const { starts } = this.slots;
    const { count, stride } = this.slots.buckets;
    for (let line = 0, first = topLeftBucket; line < height; line++, first = (first + stride) & (count - 1)) {
      const end = first + width;
      this.add(starts[first], starts[Math.min(end, count)]);
      if (end > count) this.add(0, starts[end - count]);
    }
  }

  private add(from: number, to: number): void {
    if (this.length === this.edges.length) this.grow();
    this.edges[this.length++] = from;
    this.edges[this.length++] = to;
  }

  private grow(): void {
    const edges = new Int32Array(2 * this.length);
    edges.set(this.edges);
    this.edges = edges;
  }
}
