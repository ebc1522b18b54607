import { isWide, read } from '../containers/elements.js';
import { ROW_ALIVE, type Rows } from '../pool/rows.js';
import type { TypedArray } from '../typed-arrays.js';
import { PROBE_RADIUS, PROBE_X, PROBE_Y, probe } from './probe.js';

export interface Places {
  readonly x: TypedArray;
  readonly y: TypedArray;
  readonly radius: TypedArray | undefined;
}

export type Floats = Float32Array | Float64Array;

/** A copy of the rows that were alive at the last rebuild, in their order. */
export class Capture {
  count = 0;
  readonly hasRadii: boolean;

  /** `radii` is empty without a radius column. */
  constructor(
    readonly table: Rows,
    readonly places: Places,
    readonly rows: Int32Array,
    readonly x: Floats,
    readonly y: Floats,
    readonly radii: Floats,
  ) {
    this.hasRadii = places.radius !== undefined;
  }

  take(): void {
    const { rows, x, y, radii, places } = this;
    const { rowStates, firstRow, endRow } = this.table;
    const wideX = isWide(places.x);
    const wideY = isWide(places.y);
    const wideRadius = isWide(places.radius ?? x);
    let count = 0;
    for (let row = firstRow; row < endRow; row++) {
      if (rowStates[row] !== ROW_ALIVE) continue;
      x[count] = read(places.x, wideX, row);
      y[count] = read(places.y, wideY, row);
      if (places.radius) radii[count] = read(places.radius, wideRadius, row);
      rows[count++] = row;
    }
    this.count = count;
  }

  /** Puts the probe at a captured circle. */
  aimAt(index: number): void {
    probe[PROBE_X] = this.x[index];
    probe[PROBE_Y] = this.y[index];
    probe[PROBE_RADIUS] = this.hasRadii ? this.radii[index] : 0;
  }
}
