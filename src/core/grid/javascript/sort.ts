import { isWide } from '../../containers/elements.js';
import { ROW_ALIVE } from '../../pool/rows.js';
import type { TypedArray } from '../../typed-arrays.js';
import type { Sorting } from '../backend.js';
import { LARGE, LARGEST_SMALL_RADIUS, NOT_FINITE, type Slots } from '../slots.js';
import type { Probe } from './probe.js';

export class Sorter implements Sorting {
  /** A store here rounds to 32 bits, as SIMD code does. `Math.fround` would box its result until fully optimised. */
  private readonly limit = new Float32Array(1);

  constructor(
    private readonly slots: Slots,
    private readonly probe: Probe,
  ) {}

  capture(): boolean {
    const { slots } = this;
    const { found } = slots;
    const { rowStates, firstRow, endRow } = slots.table;
    for (let row = firstRow, count = 0; row < endRow; row++) {
      if (rowStates[row] === ROW_ALIVE) found[count++] = row;
    }
    slots.columns = slots.wideColumns;
    this.gatherAll(found);
    return true;
  }

  survey(cells: number): number {
    const { header, ring, columns, count } = this.slots;
    const { limit } = this;
    const radii = columns.radius as TypedArray;
    limit[0] = cells * ring.cellSize;
    header[LARGEST_SMALL_RADIUS] = 0;
    let largeCount = 0;
    for (let index = 0; index < count; index++) {
      if (radii[index] > limit[0]) largeCount++;
      else if (radii[index] > header[LARGEST_SMALL_RADIUS]) header[LARGEST_SMALL_RADIUS] = radii[index];
    }
    return largeCount;
  }

  /** A counting sort. Each bucket is counted two places on and filled through the next, which leaves `starts` right. */
  sort(): void {
    const { starts, rows, ring, count, found: liveRows, runs: buckets } = this.slots;
    const end = ring.bucketCount + NOT_FINITE + 3;
    starts.fill(0, 0, end);
    for (let index = 0; index < count; index++) {
      buckets[index] = this.bucketOf(index);
      starts[buckets[index] + 2]++;
    }
    for (let bucket = 1; bucket < end; bucket++) starts[bucket] += starts[bucket - 1];
    for (let index = 0; index < count; index++) rows[starts[buckets[index] + 1]++] = liveRows[index];
    this.gatherAll(rows);
  }

  private bucketOf(index: number): number {
    const { probe, slots } = this;
    const { bucketCount } = slots.ring;
    probe.aimAt(slots, index);
    if (probe.radius > slots.header[LARGEST_SMALL_RADIUS]) return bucketCount + LARGE;
    // Only a radius of NaN is neither large nor small.
    const isSmall = probe.radius <= slots.header[LARGEST_SMALL_RADIUS];
    return isSmall && probe.isFinite() ? probe.bucket(0) : bucketCount + NOT_FINITE;
  }

  private gatherAll(rows: Int32Array): void {
    const { sources, columns } = this.slots;
    this.gather(sources.x, rows, columns.x);
    this.gather(sources.y, rows, columns.y);
    this.gather(sources.z, rows, columns.z);
    this.gather(sources.radius, rows, columns.radius);
  }

  private gather(source: TypedArray | undefined, rows: Int32Array, target: TypedArray | undefined): void {
    if (!source || !target) return;
    const { count } = this.slots;
    // Two loops, since an access that has seen more than four array types boxes every float.
    if (isWide(source)) for (let index = 0; index < count; index++) target[index] = source[rows[index]];
    else for (let index = 0; index < count; index++) target[index] = source[rows[index]] | 0;
  }
}
