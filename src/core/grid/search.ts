import type { List } from '../containers/list.js';
import { NONE } from '../numbers.js';
import { ROW_ALIVE } from '../pool/rows.js';
import { hits } from './hits.js';
import { PROBE_DISTANCE, PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';
import { RUN_WORDS, Runs } from './runs.js';
import { SimdSlots } from './simd/simd-slots.js';
import type { Slots } from './slots.js';

/** The circles around which a search looks. */
type Seekers = Pick<Slots, 'rows' | 'x' | 'y' | 'radii'>;

const probeAsSeeker: Seekers = /* @__PURE__ */ (() => ({
  rows: new Int32Array(1),
  x: probe.subarray(PROBE_X),
  y: probe.subarray(PROBE_Y),
  radii: probe.subarray(PROBE_RADIUS),
}))();

/** Runs are tested once they hold this many slots, which spreads the cost of the calls. */
const SLOTS_PER_BATCH = 256;

/** The queries of one grid. They take their position and distance from `probe`. */
export class Search {
  readonly simd: SimdSlots | undefined;
  private readonly runs: Runs;

  constructor(readonly slots: Slots) {
    this.runs = new Runs(slots);
    this.simd = SimdSlots.over(slots);
  }

  rebuild(): void {
    this.slots.plan();
    if (this.simd) this.simd.sort();
    else this.slots.sort();
  }

  within(rows: List<Int32Array>): number {
    probe[PROBE_RADIUS] = 0;
    hits.clear();
    this.runs.clear();
    this.runs.addAround(0, this.slots.smallCount);
    this.testRuns(probeAsSeeker);
    hits.dropKilled(0, this.slots.table, undefined);
    return hits.deliverRows(rows);
  }

  /** Looks twice as far each time, until nothing that it has not seen can be nearer. */
  nearest(): number {
    const { runs, slots } = this;
    const { x, y, radii, rows } = slots;
    const { rowStates } = slots.table;
    const maxDistance = probe[PROBE_DISTANCE];
    let nearest: number = NONE;
    let leastGap = Number.POSITIVE_INFINITY;
    probe[PROBE_RADIUS] = 0;
    for (let distance = 0.5 / slots.buckets.cellsPerUnit; ; distance = Math.min(2 * distance, leastGap)) {
      probe[PROBE_DISTANCE] = Math.min(distance, maxDistance);
      runs.clear();
      runs.addAround(0, slots.smallCount);
      const { words, length } = runs;
      for (let run = 0; run < length; run += RUN_WORDS) {
        for (let slot = words[run + 1], end = words[run + 2]; slot < end; slot++) {
          const dx = x[slot] - probe[PROBE_X];
          const dy = y[slot] - probe[PROBE_Y];
          const radius = radii.length > 0 ? radii[slot] : 0;
          const reach = maxDistance + radius;
          const squared = dx * dx + dy * dy;
          if (!(reach >= 0 && squared <= reach * reach)) continue;
          const gap = radius === Number.POSITIVE_INFINITY ? -radius : Math.sqrt(squared) - radius;
          const row = rows[slot];
          const isNearer = gap < leastGap || (gap === leastGap && (nearest === NONE || row < nearest));
          if (!isNearer || rowStates[row] !== ROW_ALIVE) continue;
          nearest = row;
          leastGap = gap;
        }
      }
      if (runs.coversAll || leastGap <= distance || !(distance < maxDistance)) return nearest;
    }
  }

  pairs(first: List<Int32Array>, second: List<Int32Array>): number {
    const { runs, slots } = this;
    const { smallCount, count } = slots;
    const pairCells = runs.pairCells();
    const simd = this.simd?.startPairs(pairCells) ? this.simd : undefined;
    hits.clear();
    for (let slot = 0; slot < count; ) {
      const firstHit = hits.count;
      // SIMD code stops at a seeker that it cannot do. JavaScript does that one, and hands back.
      if (simd) slot = simd.findPairs(slot, smallCount);
      for (runs.clear(); slot < count && runs.slotCount < (simd ? 1 : SLOTS_PER_BATCH); slot++) {
        slots.aimAt(slot);
        if (slot < smallCount) runs.addAfter(slot, pairCells);
        else runs.addAround(slot, slot + 1);
      }
      this.finishBatch(slots, firstHit, first, second);
    }
    return hits.deliverPairs(first, second);
  }

  /** Finds its own rows around each row of `other`. */
  pairsWith(other: Search, seekersList: List<Int32Array>, foundList: List<Int32Array>): number {
    const { runs } = this;
    const seekers = other.slots;
    const firstLarge = this.slots.smallCount;
    const simd = other.simd && this.simd?.startPairsWith(other.simd) ? this.simd : undefined;
    hits.clear();
    for (let slot = 0; slot < seekers.count; ) {
      const firstHit = hits.count;
      if (simd) slot = simd.findPairs(slot, seekers.smallCount);
      for (runs.clear(); slot < seekers.count && runs.slotCount < (simd ? 1 : SLOTS_PER_BATCH); slot++) {
        seekers.aimAt(slot);
        runs.addAround(slot, firstLarge);
      }
      this.finishBatch(seekers, firstHit, seekersList, foundList);
    }
    return hits.deliverPairs(seekersList, foundList);
  }

  private finishBatch(
    seekers: Slots,
    firstHit: number,
    seekersList: List<Int32Array>,
    foundList: List<Int32Array>,
  ): void {
    this.testRuns(seekers);
    hits.dropKilled(firstHit, this.slots.table, seekers.table);
    hits.requireRoomIn(seekersList, foundList);
  }

  /** This arithmetic defines "within". */
  private testRuns(seekers: Seekers): void {
    const { x, y, radii, rows } = this.slots;
    const { words, length, slotCount } = this.runs;
    const distance = probe[PROBE_DISTANCE];
    const hasRadii = radii.length > 0;
    hits.makeRoom(slotCount);
    const seekerRows = hits.seekers.rows;
    const foundRows = hits.found.rows;
    let { count } = hits;
    for (let run = 0; run < length; run += RUN_WORDS) {
      const seeker = words[run];
      const seekerRow = seekers.rows[seeker];
      const seekerX = seekers.x[seeker];
      const seekerY = seekers.y[seeker];
      const seekerRadius = seekers.radii.length > 0 ? seekers.radii[seeker] : 0;
      for (let slot = words[run + 1], end = words[run + 2]; slot < end; slot++) {
        const dx = x[slot] - seekerX;
        const dy = y[slot] - seekerY;
        const reach = distance + (hasRadii ? seekerRadius + radii[slot] : seekerRadius);
        // No branch on a hit: the processor could not predict it.
        seekerRows[count] = seekerRow;
        foundRows[count] = rows[slot];
        count += +(dx * dx + dy * dy <= reach * reach) & +(reach >= 0);
      }
    }
    hits.count = count;
  }
}
