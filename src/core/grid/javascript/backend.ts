import { sortRange } from '../../containers/sort.js';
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
import type { Backend } from '../backend.js';
import type { PairBuffer } from '../pair-buffer.js';
import { LARGE, NOWHERE, type Slots } from '../slots.js';
import { Probe } from './probe.js';
import { Runs } from './runs.js';
import { Sorter } from './sort.js';

/** SIMD code seeks pairs for this many adjacent slots at once. That decides their order, so this code does the same. */
const GROUP_SIZE = 4;

/** A grid in plain JavaScript. It defines the answers and their order. */
export class JavaScriptBackend implements Backend {
  private readonly probe: Probe;
  private readonly runs: Runs;
  private readonly sorter: Sorter;

  constructor(
    private readonly slots: Slots,
    private readonly pairBuffer: PairBuffer,
  ) {
    this.probe = new Probe(slots);
    this.runs = new Runs(slots, this.probe);
    this.sorter = new Sorter(slots, this.probe);
  }

  capture(): boolean {
    this.sorter.capture();
    return true;
  }

  survey(cells: number): number {
    return this.sorter.survey(cells);
  }

  sort(): void {
    this.sorter.sort();
  }

  /** As `SortedRows.around`. */
  around(): number {
    this.probe.aimAtQuery();
    this.runs.listAround();
    return this.runs.length;
  }

  within(): number {
    this.around();
    return this.keep(this.listLiveSlots(), this.isWithin);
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
    return this.rank(this.keep(this.listLiveSlots(), this.isTouched));
  }

  /** The first shell ends half a cell from the point, and each other twice as far as the one before. */
  nearestFirst(shell: number): number {
    const { probe, slots } = this;
    const { keys, found } = slots;
    if (shell > 0 && this.aimAtShell(shell - 1)) return NONE;
    const takesRest = this.aimAtShell(shell);
    const outer = probe.distance;
    if (takesRest) probe.aimAtQuery();
    this.runs.listAround();
    probe.aimAtQuery();
    const reached = this.keep(this.listLiveSlots(), this.measureGap);
    let count = 0;
    for (let index = 0; index < reached; index++) {
      const gap = keys[found[index]];
      if ((shell === 0 || gap > outer / 2) && (takesRest || gap <= outer)) found[count++] = found[index];
    }
    return this.rank(count);
  }

  nearest(skippedRow: number): number {
    const { rows, found } = this.slots;
    for (let shell = 0, count = 0; count !== NONE; shell++) {
      count = this.nearestFirst(shell);
      for (let index = 0; index < count; index++) if (rows[found[index]] !== skippedRow) return found[index];
    }
    return NONE;
  }

  /** Small rows go in groups, if the ring is large enough for that. Each other row seeks the slots before it. */
  pairs(): void {
    const { slots } = this;
    this.probe.aimAtQuery();
    const cells = this.runs.cellsApart();
    const grouped = cells > 0 ? slots.startOf(LARGE) : 0;
    let slot = 0;
    while (slot < grouped) slot += this.pairGroup(slot, grouped, cells);
    for (; slot < slots.startOf(NOWHERE); slot++) this.seek(slots, slot, slot);
  }

  /** Each row of another grid seeks this grid's. */
  pairsWith(seekers: Slots): void {
    this.probe.aimAtQuery();
    for (let slot = 0; slot < seekers.count; slot++) this.seek(seekers, slot, this.slots.count);
  }

  private seek(seekers: Slots, seeker: number, before: number): void {
    const { probe } = this;
    const { runs, rows } = this.slots;
    probe.aimAt(seekers, seeker);
    this.runs.listAround();
    for (let run = 0; run < this.runs.length; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO] && slot < before; slot++) {
        if (probe.reaches(slot)) this.pairBuffer.add(seekers.rows[seeker], rows[slot]);
      }
    }
  }

  /** Pairs the rows from `group` on with those after them. Returns how many rows it took. */
  private pairGroup(group: number, end: number, cells: number): number {
    const { probe, slots } = this;
    const { runs, rows, ring } = slots;
    const first = this.bucketOf(group);
    const spread = group + GROUP_SIZE <= end ? this.bucketOf(group + GROUP_SIZE - 1) - first : ring.span;
    // A row goes alone if the surroundings of four would overlap in the ring.
    const size = spread <= ring.span - (2 * cells + 1) ? GROUP_SIZE : 1;
    this.runs.listAfter(group, first, size === 1 ? 0 : spread, cells);
    // The first slots are the group's own, and each of them meets only those before it.
    let met = 0;
    for (let run = 0; run < this.runs.length; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO]; slot++) {
        if (met < size) met++;
        probe.aimAt(slots, slot);
        for (let seeker = group; seeker < group + met; seeker++) {
          if (probe.reaches(seeker)) this.pairBuffer.add(rows[seeker], rows[slot]);
        }
      }
    }
    return size;
  }

  private bucketOf(slot: number): number {
    this.probe.aimAt(this.slots, slot);
    return this.probe.bucket(0);
  }

  /** Has the probe reach to the end of a shell. Returns whether that is the last, which takes all the rest. */
  private aimAtShell(shell: number): boolean {
    const { probe, slots } = this;
    probe.aimAtQuery();
    probe.distance = (1 << shell) / (2 * slots.ring.cellsPerUnit);
    return !(probe.distance < slots.header[QUERY_DISTANCE]) || this.runs.coversAll();
  }

  /** Lists in `found` the slots of the runs whose rows are alive, and returns their count. */
  private listLiveSlots(): number {
    const { runs, rows, found } = this.slots;
    const { rowStates } = this.slots.table;
    let count = 0;
    for (let run = 0; run < this.runs.length; run += RUN_WORDS) {
      for (let slot = runs[run + RUN_FROM]; slot < runs[run + RUN_TO]; slot++) {
        if (rowStates[rows[slot]] === ROW_ALIVE) found[count++] = slot;
      }
    }
    return count;
  }

  /** Keeps those of the first `count` in `found` that pass, and returns how many they are. */
  private keep(count: number, passes: (this: this, slot: number) => boolean): number {
    const { found } = this.slots;
    let kept = 0;
    for (let index = 0; index < count; index++) if (passes.call(this, found[index])) found[kept++] = found[index];
    return kept;
  }

  /** Orders the found slots by their keys, and equal keys by row. */
  private rank(count: number): number {
    const { found, rows, keys } = this.slots;
    sortRange(found, 0, count, rows);
    sortRange(found, 0, count, keys);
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
      radius === Number.POSITIVE_INFINITY ? -radius : Math.sqrt(dx * dx + dy * dy + dz * dz) - radius;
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
    const entry = room > 0 ? ahead - Math.sqrt(room) : ahead;
    keys[slot] = entry > 0 && !touchesStart ? entry : 0;
    return true;
  }
}
