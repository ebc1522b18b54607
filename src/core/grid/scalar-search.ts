import { NONE } from '../numbers.js';
import { ROW_ALIVE } from '../pool/rows.js';
import { hits } from './hits.js';
import { PROBE_DISTANCE, PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';
import { Runs } from './runs.js';
import { SLOT_FIELDS, SLOT_RADIUS, SLOT_X, SLOT_Y, type Slots } from './slots.js';

/** Rows in adjacent slots have nearly the same surroundings, so this many seek their pairs together: one in each lane. */
export const GROUP_SIZE = 4;

// The circles that seek.
const seekerRows = /* @__PURE__ */ new Int32Array(GROUP_SIZE);
const seekerX = /* @__PURE__ */ new Float64Array(GROUP_SIZE);
const seekerY = /* @__PURE__ */ new Float64Array(GROUP_SIZE);
const seekerRadii = /* @__PURE__ */ new Float64Array(GROUP_SIZE);

/** The searches in JavaScript, which define the answers and their order. They add to `hits`. */
export class ScalarSearch {
  readonly runs: Runs;

  constructor(private readonly slots: Slots) {
    this.runs = new Runs(slots);
  }

  /** Pairs the probe, as `row`, with the small rows and with the large ones from the slot `firstLarge` on. */
  seekAround(row: number, firstLarge: number): void {
    this.takeProbe(0, row);
    this.runs.listAround(firstLarge);
    this.testRuns(1);
  }

  /**
   * Pairs a group of small rows with those after them, and returns its end. A row goes alone if the group's buckets are
   * over `widestGroup` apart, for its surroundings would then overlap in the ring.
   */
  seekAfter(slot: number, pairCells: number, widestGroup: number): number {
    const { slots } = this;
    this.takeProbe(0, slots.aimAt(slot));
    const first = slots.buckets.locate();
    let last = first;
    let size = 1;
    if (slot + GROUP_SIZE <= slots.smallCount) {
      for (let lane = 1; lane < GROUP_SIZE; lane++) this.takeProbe(lane, slots.aimAt(slot + lane));
      last = slots.buckets.locate();
      if (last - first <= widestGroup) size = GROUP_SIZE;
      else last = first;
    }
    this.runs.listAfter(slot, first, last, pairCells);
    this.testRuns(size);
    return slot + size;
  }

  /** Looks twice as far each time, until nothing that it has not seen can be nearer. */
  nearest(): number {
    const { runs, slots } = this;
    const { fields } = slots;
    const { hasRadii, table } = slots.capture;
    const { rowStates } = table;
    const maxDistance = probe[PROBE_DISTANCE];
    let nearest: number = NONE;
    let leastGap = Number.POSITIVE_INFINITY;
    for (let distance = 0.5 / slots.buckets.cellsPerUnit; ; distance = Math.min(2 * distance, leastGap)) {
      probe[PROBE_DISTANCE] = Math.min(distance, maxDistance);
      runs.listAround(slots.smallCount);
      const { bounds, length } = runs;
      for (let run = 0; run < length; run += 2) {
        for (let slot = bounds[run], end = bounds[run + 1]; slot < end; slot++) {
          const dx = fields[SLOT_FIELDS * slot + SLOT_X] - probe[PROBE_X];
          const dy = fields[SLOT_FIELDS * slot + SLOT_Y] - probe[PROBE_Y];
          const radius = hasRadii ? fields[SLOT_FIELDS * slot + SLOT_RADIUS] : 0;
          const reach = maxDistance + radius;
          const squared = dx * dx + dy * dy;
          if (!(reach >= 0 && squared <= reach * reach)) continue;
          const gap = radius === Number.POSITIVE_INFINITY ? -radius : Math.sqrt(squared) - radius;
          const row = slots.rowAt(slot);
          const isNearer = gap < leastGap || (gap === leastGap && (nearest === NONE || row < nearest));
          if (!isNearer || rowStates[row] !== ROW_ALIVE) continue;
          nearest = row;
          leastGap = gap;
        }
      }
      if (runs.coversAll || leastGap <= distance || !(distance < maxDistance)) return nearest;
    }
  }

  private takeProbe(lane: number, row: number): void {
    seekerRows[lane] = row;
    seekerX[lane] = probe[PROBE_X];
    seekerY[lane] = probe[PROBE_Y];
    seekerRadii[lane] = probe[PROBE_RADIUS];
  }

  /** This arithmetic defines "within". A group's runs start with its own rows, which meet only the seekers before them. */
  private testRuns(size: number): void {
    const { slots } = this;
    const { fields } = slots;
    const { hasRadii } = slots.capture;
    const { bounds, length, slotCount } = this.runs;
    const distance = probe[PROBE_DISTANCE];
    hits.makeRoom(size * slotCount);
    const seekers = hits.seekers.rows;
    const found = hits.found.rows;
    let { count } = hits;
    let lanes = 0;
    for (let run = 0; run < length; run += 2) {
      for (let slot = bounds[run], end = bounds[run + 1]; slot < end; slot++) {
        const row = slots.rowAt(slot);
        const x = fields[SLOT_FIELDS * slot + SLOT_X];
        const y = fields[SLOT_FIELDS * slot + SLOT_Y];
        const radius = hasRadii ? fields[SLOT_FIELDS * slot + SLOT_RADIUS] : 0;
        if (lanes < size) lanes++;
        for (let lane = 0; lane < lanes; lane++) {
          const dx = x - seekerX[lane];
          const dy = y - seekerY[lane];
          const reach = distance + (seekerRadii[lane] + radius);
          // No branch on a hit: the processor could not predict it.
          seekers[count] = seekerRows[lane];
          found[count] = row;
          count += +(dx * dx + dy * dy <= reach * reach) & +(reach >= 0);
        }
      }
    }
    hits.count = count;
  }
}
