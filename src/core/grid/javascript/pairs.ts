import { QUERY_DISTANCE, RUN_FROM, RUN_TO, RUN_WORDS } from '../../sorted-rows.js';
import type { PairBuffer } from '../pair-buffer.js';
import { CELL_SLACK } from '../ring.js';
import { LARGE, LARGEST_SMALL_RADIUS, type Slots } from '../slots.js';
import type { Probe } from './probe.js';
import type { Runs } from './runs.js';

/** SIMD code seeks pairs for this many adjacent slots at once. That decides their order, so this code does the same. */
const GROUP_SIZE = 4;

/** The searches for pairs. They add to a `PairBuffer`. */
export class PairSearch {
  constructor(
    private readonly slots: Slots,
    private readonly probe: Probe,
    private readonly runs: Runs,
    private readonly buffer: PairBuffer,
  ) {}

  /** Small rows go in groups, if the ring is large enough for that. Each other row seeks the slots before it. */
  pairs(): void {
    const { slots, probe } = this;
    const { header, ring } = slots;
    // The floats are here, with the loop, since V8 is slow to optimise a short function that runs once a tick.
    probe.distance = header[QUERY_DISTANCE];
    const reach = probe.distance + 2 * header[LARGEST_SMALL_RADIUS];
    const reachInCells = reach > 0 ? reach * ring.cellsPerUnit + CELL_SLACK : 0;
    const grouped = reachInCells < ring.mostCells ? slots.startOf(LARGE) : 0;
    // How many cells apart two small rows of a pair can be.
    const cells = (reachInCells | 0) + 1;
    for (let group = 0; group < grouped; group += GROUP_SIZE) {
      const end = Math.min(group + GROUP_SIZE, grouped);
      const spread = this.bucketOf(end - 1) - this.bucketOf(group);
      // The rows go one by one if the surroundings of all four would overlap in the ring.
      const isWhole = end - group === GROUP_SIZE && spread <= ring.span - (2 * cells + 1);
      if (isWhole) this.pairInside(group);
      if (isWhole) this.pairAfter(group, end, spread, cells);
      else for (let slot = group; slot < end; slot++) this.pairAfter(slot, slot + 1, 0, cells);
    }
    for (let slot = grouped; slot < slots.count; slot++) this.seek(slots, slot, slot);
  }

  /** Each row of another grid seeks this grid's. */
  pairsWith(seekers: Slots): void {
    this.probe.distance = this.slots.header[QUERY_DISTANCE];
    for (let slot = 0; slot < seekers.count; slot++) this.seek(seekers, slot, this.slots.count);
  }

  /** Pairs one row with the slots below `before`. */
  private seek(seekers: Slots, seeker: number, before: number): void {
    const { probe } = this;
    const { runs, rows } = this.slots;
    probe.aimAt(seekers, seeker);
    this.runs.listAround();
    for (let run = 0; run < this.runs.length; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO] && slot < before; slot++) {
        if (probe.reaches(slot)) this.buffer.add(seekers.rows[seeker], rows[slot]);
      }
    }
  }

  /** The six pairs inside a group: each row with the next, in a circle, and then the two across it. */
  private pairInside(group: number): void {
    for (let lane = 0; lane < GROUP_SIZE; lane++) this.meet(group + lane, 1, group + ((lane + 1) % GROUP_SIZE));
    for (let lane = 0; lane < 2; lane++) this.meet(group + lane, 1, group + lane + 2);
  }

  /** Pairs the slots from `group` to `end` with the half of their surroundings that comes after them. */
  private pairAfter(group: number, end: number, spread: number, cells: number): void {
    const { runs } = this.slots;
    this.runs.listAfter(end, this.bucketOf(group), spread, cells);
    for (let run = 0; run < this.runs.length; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO]; slot++) this.meet(group, end - group, slot);
    }
  }

  /** Tests `size` adjacent seekers against one slot. */
  private meet(first: number, size: number, slot: number): void {
    const { probe, slots } = this;
    probe.aimAt(slots, slot);
    for (let seeker = first; seeker < first + size; seeker++) {
      if (probe.reaches(seeker)) this.buffer.add(slots.rows[seeker], slots.rows[slot]);
    }
  }

  private bucketOf(slot: number): number {
    this.probe.aimAt(this.slots, slot);
    return this.probe.bucket(0);
  }
}
