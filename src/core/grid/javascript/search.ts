import { NONE } from '../../numbers.js';
import { ROW_ALIVE } from '../../pool/rows.js';
import {
  QUERY_DISTANCE,
  QUERY_END_X,
  QUERY_END_Y,
  QUERY_END_Z,
  QUERY_X,
  QUERY_Y,
  QUERY_Z,
  RUN_FROM,
  RUN_TO,
  RUN_WORDS,
} from '../../sorted-rows.js';
import type { Searching } from '../backend.js';
import type { Slots } from '../slots.js';
import type { Probe } from './probe.js';
import type { Runs } from './runs.js';

/** The searches around a point or a segment. Engines take `** 0.5` for `Math.sqrt`, whose result Node 24 would box. */
export class Search implements Searching {
  constructor(
    private readonly slots: Slots,
    private readonly probe: Probe,
    private readonly runs: Runs,
  ) {}

  /** As `SortedRows.around`. */
  around(): number {
    this.probe.aimAtQuery();
    this.runs.listAround();
    return this.runs.length;
  }

  within(): number {
    this.around();
    return this.collect(this.isWithin);
  }

  along(): number {
    const { probe } = this;
    const { header } = this.slots;
    const dx = header[QUERY_END_X] - header[QUERY_X];
    const dy = header[QUERY_END_Y] - header[QUERY_Y];
    const dz = header[QUERY_END_Z] - header[QUERY_Z];
    const lengthSquared = dx * dx + dy * dy + dz * dz;
    if (!(lengthSquared < Number.POSITIVE_INFINITY)) return lengthSquared > 0 ? NONE : 0;
    // A circle that holds the whole segment.
    probe.aimAtQuery();
    probe.x += dx / 2;
    probe.y += dy / 2;
    probe.z += dz / 2;
    probe.radius = (Math.abs(dx) + Math.abs(dy) + Math.abs(dz)) / 2;
    this.runs.listAround();
    return this.rank(this.collect(this.isTouched));
  }

  nearestFirst(shell: number): number {
    return this.rank(this.collectShell(shell));
  }

  nearest(skippedRow: number): number {
    const { rows, found } = this.slots;
    let best: number = NONE;
    for (let shell = 0, count = 0; best === NONE && count !== NONE; shell++) {
      count = this.collectShell(shell);
      for (let index = 0; index < count; index++) {
        const slot = found[index];
        if (rows[slot] !== skippedRow && (best === NONE || this.comesBefore(slot, best))) best = slot;
      }
    }
    return best;
  }

  /** The first shell ends half a cell from the point, and each other twice as far as the one before. */
  private collectShell(shell: number): number {
    const { probe } = this;
    const { keys, found } = this.slots;
    let takesRest = false;
    for (let each = 0; each <= shell; each++) {
      if (takesRest) return NONE;
      takesRest = this.aimAtShell(each);
    }
    const outer = probe.distance;
    if (takesRest) probe.aimAtQuery();
    this.runs.listAround();
    probe.aimAtQuery();
    const reached = this.collect(this.measureGap);
    let count = 0;
    for (let index = 0; index < reached; index++) {
      const gap = keys[found[index]];
      if ((shell === 0 || gap > outer / 2) && (takesRest || gap <= outer)) found[count++] = found[index];
    }
    return count;
  }

  /** Has the probe reach to the end of a shell. Returns whether that is the last, which takes all the rest. */
  private aimAtShell(shell: number): boolean {
    const { probe, slots } = this;
    probe.aimAtQuery();
    probe.distance = (1 << shell) / (2 * slots.ring.cellsPerUnit);
    return !(probe.distance < slots.header[QUERY_DISTANCE]) || this.runs.coversAll();
  }

  /** Lists in `found` those slots of the runs that are alive and pass, and returns their count. */
  private collect(passes: (this: this, slot: number) => boolean): number {
    const { runs, rows, found, table } = this.slots;
    const { rowStates } = table;
    let count = 0;
    for (let run = 0; run < this.runs.length; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO]; slot++) {
        if (passes.call(this, slot) && rowStates[rows[slot]] === ROW_ALIVE) found[count++] = slot;
      }
    }
    return count;
  }

  private comesBefore(slot: number, other: number): boolean {
    const { keys, rows } = this.slots;
    return keys[slot] === keys[other] ? rows[slot] < rows[other] : keys[slot] < keys[other];
  }

  /** Orders the found slots, with a Shell sort, which needs no memory. */
  private rank(count: number): number {
    const { found } = this.slots;
    let step = 1;
    while (step < count >> 3) step = 3 * step + 1;
    for (; step > 0; step = (step / 3) | 0) {
      for (let index = step; index < count; index++) {
        const slot = found[index];
        let place = index;
        for (; place >= step && this.comesBefore(slot, found[place - step]); place -= step) {
          found[place] = found[place - step];
        }
        found[place] = slot;
      }
    }
    return count;
  }

  private isWithin(slot: number): boolean {
    return this.probe.reaches(slot);
  }

  /** Whether the probe reaches a row. If so, the row's key is how far its edge is from the probe. */
  private measureGap(slot: number): boolean {
    const { probe } = this;
    if (!probe.reaches(slot)) return false;
    const { x, y, z, radius: radii } = this.slots.columns;
    const dx = x[slot] - probe.x;
    const dy = y[slot] - probe.y;
    const dz = z ? z[slot] - probe.z : 0;
    const radius = radii ? radii[slot] : 0;
    this.slots.keys[slot] =
      radius === Number.POSITIVE_INFINITY ? -radius : (dx * dx + dy * dy + dz * dz) ** 0.5 - radius;
    return true;
  }

  /** This arithmetic defines `along`. The row's key grows with the way to where it is first touched. */
  private isTouched(slot: number): boolean {
    const { header, keys, columns } = this.slots;
    const x = columns.x[slot];
    const y = columns.y[slot];
    const z = columns.z ? columns.z[slot] : 0;
    const reach = header[QUERY_DISTANCE] + (columns.radius ? columns.radius[slot] : 0);
    const dx = header[QUERY_END_X] - header[QUERY_X];
    const dy = header[QUERY_END_Y] - header[QUERY_Y];
    const dz = header[QUERY_END_Z] - header[QUERY_Z];
    const ax = x - header[QUERY_X];
    const ay = y - header[QUERY_Y];
    const az = z - header[QUERY_Z];
    const bx = x - header[QUERY_END_X];
    const by = y - header[QUERY_END_Y];
    const bz = z - header[QUERY_END_Z];
    const lengthSquared = dx * dx + dy * dy + dz * dz;
    const ahead = ax * dx + ay * dy + az * dz;
    const crossZ = ax * dy - ay * dx;
    const crossX = ay * dz - az * dy;
    const crossY = az * dx - ax * dz;
    const room = reach * reach * lengthSquared - (crossZ * crossZ + crossX * crossX + crossY * crossY);
    const touchesStart = ax * ax + ay * ay + az * az <= reach * reach;
    const touchesEnd = bx * bx + by * by + bz * bz <= reach * reach;
    const touchesSide = room >= 0 && ahead > 0 && ahead < lengthSquared;
    if (!(reach >= 0 && (touchesStart || touchesEnd || touchesSide))) return false;
    const entry = room > 0 ? ahead - room ** 0.5 : ahead;
    keys[slot] = entry > 0 && !touchesStart ? entry : 0;
    return true;
  }
}
