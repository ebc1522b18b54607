import { claim } from '../arena/claim.js';
import type { Lifetime } from '../arena/lifetime.js';
import { isWide, read } from '../containers/elements.js';
import { ROW_ALIVE, type Rows } from '../pool/rows.js';
import type { TypedArray } from '../typed-arrays.js';
import { Buckets, bucketCountFor } from './buckets.js';
import { PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';
import { RadiusLimit } from './radius-limit.js';

export interface Places {
  readonly x: TypedArray;
  readonly y: TypedArray;
  readonly radius: TypedArray | undefined;
}

/** SIMD code writes four elements at a time, and so a little past the last. */
const SPARE_ELEMENTS = 8;

/**
 * A copy of a table's live rows, sorted by bucket and then by row. A place in that order is a slot. The large rows
 * come last, in a bucket of their own after the ring's.
 */
export class Slots {
  count = 0;
  readonly lifetime: Lifetime;
  readonly buckets: Buckets;
  readonly radiusLimit: RadiusLimit;
  /** Each bucket's first slot. */
  readonly starts: Int32Array;
  readonly rows: Int32Array;
  readonly x: Float32Array | Float64Array;
  readonly y: Float32Array | Float64Array;
  /** Empty without a radius column. */
  readonly radii: Float32Array | Float64Array;
  /** One bucket number for each row, for the length of one call. */
  readonly scratch: Int32Array;

  constructor(
    label: string,
    readonly table: Rows,
    readonly places: Places,
    cellSize: number,
  ) {
    const allFloat32 = Object.values(places).every((column) => !column || column instanceof Float32Array);
    const floats = allFloat32 ? Float32Array : Float64Array;
    const length = table.capacity + SPARE_ELEMENTS;
    const { lifetime, views } = claim(table.arena, label, [
      [Int32Array, bucketCountFor(table.capacity) + SPARE_ELEMENTS],
      [Int32Array, length],
      [Int32Array, length],
      [floats, length],
      [floats, length],
      [floats, places.radius ? length : 0],
    ]);
    [this.starts, this.rows, this.scratch, this.x, this.y, this.radii] = views;
    this.lifetime = lifetime;
    this.buckets = new Buckets(cellSize);
    this.radiusLimit = new RadiusLimit(cellSize);
  }

  /** Also the first large row's slot. */
  get smallCount(): number {
    return this.starts[this.buckets.count];
  }

  /** Puts the probe at a slot's circle. */
  aimAt(slot: number): void {
    probe[PROBE_X] = this.x[slot];
    probe[PROBE_Y] = this.y[slot];
    probe[PROBE_RADIUS] = this.radii.length > 0 ? this.radii[slot] : 0;
  }

  /** Decides where rows will go, for either kind of sort. */
  plan(): void {
    this.buckets.resizeFor(this.table.liveCount);
    if (this.places.radius) this.radiusLimit.update(this.table, this.places.radius);
  }

  /** A counting sort. */
  sort(): void {
    const { starts, buckets } = this;
    starts.fill(0, 0, buckets.count + 1);
    const liveCount = this.countRows();
    let end = 0;
    for (let bucket = 0; bucket <= buckets.count; bucket++) {
      end += starts[bucket];
      starts[bucket] = end;
    }
    this.count = end;
    this.placeRows(liveCount);
  }

  /** Counts each bucket's rows. Notes the bucket of each live row, or -1 for one at NaN, and returns how many live. */
  private countRows(): number {
    const { starts, scratch, buckets } = this;
    const { rowStates, firstRow, endRow } = this.table;
    const { x, y, radius } = this.places;
    const { largestSmall } = this.radiusLimit;
    const wideX = isWide(x);
    const wideY = isWide(y);
    const wideRadius = isWide(radius ?? x);
    let liveCount = 0;
    for (let row = firstRow; row < endRow; row++) {
      if (rowStates[row] !== ROW_ALIVE) continue;
      const rowX = read(x, wideX, row);
      const rowY = read(y, wideY, row);
      const rowRadius = radius ? read(radius, wideRadius, row) : 0;
      if (Number.isNaN(rowX) || Number.isNaN(rowY) || Number.isNaN(rowRadius)) scratch[liveCount++] = -1;
      else {
        probe[PROBE_X] = rowX;
        probe[PROBE_Y] = rowY;
        const bucket = rowRadius > largestSmall ? buckets.count : buckets.locate();
        scratch[liveCount++] = bucket;
        starts[bucket]++;
      }
    }
    return liveCount;
  }

  /** Fills each bucket from its end, which leaves `starts` at the beginnings. */
  private placeRows(liveCount: number): void {
    const { starts, scratch, rows, x: slotX, y: slotY, radii } = this;
    const { rowStates, firstRow, endRow } = this.table;
    const { x, y, radius } = this.places;
    const wideX = isWide(x);
    const wideY = isWide(y);
    const wideRadius = isWide(radius ?? x);
    for (let row = endRow - 1, unplaced = liveCount; row >= firstRow; row--) {
      if (rowStates[row] !== ROW_ALIVE) continue;
      const bucket = scratch[--unplaced];
      if (bucket < 0) continue;
      const slot = --starts[bucket];
      rows[slot] = row;
      slotX[slot] = read(x, wideX, row);
      slotY[slot] = read(y, wideY, row);
      if (radius) radii[slot] = read(radius, wideRadius, row);
    }
  }
}
