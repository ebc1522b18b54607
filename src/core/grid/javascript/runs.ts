import { RUN_FROM, RUN_LANES, RUN_TO, RUN_WORDS } from '../../sorted-rows.js';
import { CELL_SLACK } from '../ring.js';
import { LARGE, LARGEST_SMALL_RADIUS, NOT_FINITE, type Slots } from '../slots.js';
import type { Probe } from './probe.js';

/** Lists in `Slots.runs` the stretches of slots that one search must test. No slot is in two of them. */
export class Runs {
  /** The integers in use. */
  length = 0;

  constructor(
    private readonly slots: Slots,
    private readonly probe: Probe,
  ) {}

  /** Whether the probe reaches so far that a search tests every row. */
  coversAll(): boolean {
    const { probe, slots } = this;
    const reach = probe.distance + (probe.radius + slots.header[LARGEST_SMALL_RADIUS]);
    probe.cells = Math.abs(reach) * slots.ring.cellsPerUnit + CELL_SLACK;
    return !(probe.cells < slots.ring.mostCells);
  }

  /** The slots that the probe may reach. */
  listAround(): void {
    const { probe, slots } = this;
    const reach = probe.distance + (probe.radius + slots.header[LARGEST_SMALL_RADIUS]);
    this.length = 0;
    if (reach >= 0 && reach * reach === Number.POSITIVE_INFINITY) {
      this.add(0, slots.count);
    } else if (!(reach >= 0 && probe.isFinite())) {
      this.add(slots.startOf(LARGE), slots.startOf(NOT_FINITE));
    } else if (this.coversAll()) {
      this.add(0, slots.startOf(NOT_FINITE));
    } else {
      this.addBox(probe.bucket(-1), probe.extent(0), probe.extent(1), probe.extent(2));
      this.add(slots.startOf(LARGE), slots.startOf(NOT_FINITE));
    }
  }

  /** The half of a group's surroundings that comes after it. It lies in the buckets from `first` to `first + spread`. */
  listAfter(groupEnd: number, first: number, spread: number, cells: number): void {
    const { ring } = this.slots;
    const side = 2 * cells + 1;
    this.length = 0;
    this.addLine(groupEnd, first + spread + cells + 1);
    this.addBox(ring.beside(first, -cells, 1, 0), side + spread, cells, 1);
    if (ring.axes === 3) this.addBox(ring.beside(first, -cells, -cells, 1), side + spread, side, cells);
  }

  /** A box of cells whose first lies in the bucket `corner`. */
  private addBox(corner: number, width: number, height: number, depth: number): void {
    const { ring, starts } = this.slots;
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        const left = ring.beside(corner, 0, y, z);
        this.addLine(starts[left], left + width);
      }
    }
  }

  /** The slots from `from` up to a bucket, which may lie past the end of the ring. */
  private addLine(from: number, endBucket: number): void {
    const { starts, ring } = this.slots;
    const { bucketCount } = ring;
    this.add(from, starts[Math.min(endBucket, bucketCount)]);
    if (endBucket > bucketCount) this.add(0, starts[endBucket - bucketCount]);
  }

  private add(from: number, to: number): void {
    if (from >= to) return;
    const { runs } = this.slots;
    runs[this.length + RUN_FROM] = from;
    runs[this.length + RUN_TO] = to;
    runs[this.length + RUN_LANES] = 1;
    this.length += RUN_WORDS;
  }
}
