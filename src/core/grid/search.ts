import type { List } from '../containers/list.js';
import { NONE } from '../numbers.js';
import { ROW_ALIVE } from '../pool/rows.js';
import { hits } from './hits.js';
import { PROBE_DISTANCE, PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';
import { Runs } from './runs.js';
import { SimdSlots } from './simd/simd-slots.js';
import type { Slots } from './slots.js';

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
    this.runs.around(this.slots.smallCount);
    this.testRuns();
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
      runs.around(slots.smallCount);
      const { edges, length } = runs;
      for (let run = 0; run < length; run += 2) {
        for (let slot = edges[run], end = edges[run + 1]; slot < end; slot++) {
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
    const { table, smallCount, count } = slots;
    const pairCells = runs.pairCells();
    const simd = this.simd?.startPairs(pairCells) ? this.simd : undefined;
    hits.clear();
    for (let slot = 0; slot < count; slot++) {
      const from = hits.count;
      // The SIMD code stops at a slot that it cannot do, or when its buffer is full.
      if (simd && slot < smallCount) slot = simd.findPairs(slot, smallCount);
      if (slot < count) {
        this.aimAt(slot);
        if (slot < smallCount) runs.after(slot, pairCells);
        else runs.around(slot + 1);
        this.pairWithRuns(slots.rows[slot]);
      }
      hits.dropKilled(from, table, table);
      hits.requireRoomIn(first, second);
    }
    return hits.deliverPairs(first, second);
  }

  /** Searches `other` around each of its own rows. */
  pairsWith(other: Search, mine: List<Int32Array>, theirs: List<Int32Array>): number {
    const { rows, smallCount, count, table } = this.slots;
    const simd = this.simd && other.simd?.startPairsWith(this.simd) ? other.simd : undefined;
    hits.clear();
    for (let slot = 0; slot < count; slot++) {
      const from = hits.count;
      if (simd && slot < smallCount) slot = simd.findPairs(slot, smallCount);
      if (slot < count) {
        this.aimAt(slot);
        other.runs.around(other.slots.smallCount);
        other.pairWithRuns(rows[slot]);
      }
      hits.dropKilled(from, other.slots.table, table);
      hits.requireRoomIn(mine, theirs);
    }
    return hits.deliverPairs(mine, theirs);
  }

  private aimAt(slot: number): void {
    const { x, y, radii } = this.slots;
    probe[PROBE_X] = x[slot];
    probe[PROBE_Y] = y[slot];
    probe[PROBE_RADIUS] = radii.length > 0 ? radii[slot] : 0;
  }

  private pairWithRuns(seeker: number): void {
    const from = hits.count;
    this.testRuns();
    hits.setSeeker(from, seeker);
  }

  /** This arithmetic defines "within". */
  private testRuns(): void {
    const { x, y, radii, rows } = this.slots;
    const { edges, length } = this.runs;
    const probeX = probe[PROBE_X];
    const probeY = probe[PROBE_Y];
    const probeRadius = probe[PROBE_RADIUS];
    const distance = probe[PROBE_DISTANCE];
    const hasRadii = radii.length > 0;
    hits.makeRoom(this.slots.count);
    const found = hits.found.rows;
    let { count } = hits;
    for (let run = 0; run < length; run += 2) {
      for (let slot = edges[run], end = edges[run + 1]; slot < end; slot++) {
        const dx = x[slot] - probeX;
        const dy = y[slot] - probeY;
        const reach = distance + (hasRadii ? probeRadius + radii[slot] : probeRadius);
        // No branch on a hit: the processor could not predict it.
        found[count] = rows[slot];
        count += +(dx * dx + dy * dy <= reach * reach) & +(reach >= 0);
      }
    }
    hits.count = count;
  }
}
