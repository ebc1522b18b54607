import { MAX_SMALL_INTEGER } from '../../numbers.js';
import { QUERY_DISTANCE, QUERY_X, QUERY_Y, QUERY_Z } from '../../sorted-rows.js';
import { ROUNDER } from '../ring.js';
import type { Slots } from '../slots.js';

/**
 * The circle or sphere that is being placed or searched around. Its floats are fields, and its methods take and return
 * none, because V8 boxes a float that passes between functions. The fields start as floats so that V8 keeps them so.
 */
export class Probe {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  radius = 0.5;
  distance = 0.5;
  /** How far the search's box reaches from the centre. */
  cells = 0.5;

  constructor(private readonly slots: Slots) {}

  /** Becomes the query's point. */
  aimAtQuery(): void {
    const { header } = this.slots;
    this.x = header[QUERY_X];
    this.y = header[QUERY_Y];
    this.z = header[QUERY_Z];
    this.radius = 0;
    this.distance = header[QUERY_DISTANCE];
  }

  /** Becomes a row of this grid or another, and keeps its distance. */
  aimAt({ columns }: Slots, slot: number): void {
    this.x = columns.x[slot];
    this.y = columns.y[slot];
    this.z = columns.z ? columns.z[slot] : 0;
    this.radius = columns.radius ? columns.radius[slot] : 0;
  }

  /** This arithmetic defines "within". */
  reaches(slot: number): boolean {
    const { x, y, z, radius } = this.slots.columns;
    const dx = x[slot] - this.x;
    const dy = y[slot] - this.y;
    const dz = z ? z[slot] - this.z : 0;
    const reach = this.distance + (this.radius + (radius ? radius[slot] : 0));
    return reach >= 0 && dx * dx + dy * dy + dz * dz <= reach * reach;
  }

  isFinite(): boolean {
    return this.x * 0 + this.y * 0 + this.z * 0 === 0;
  }

  /** The bucket of the box's first corner (-1), or of its centre (0). */
  bucket(side: number): number {
    return this.slots.ring.beside(0, this.cell(0, side), this.cell(1, side), this.cell(2, side));
  }

  /** How many cells the box has along an axis. */
  extent(axis: number): number {
    return axis < this.slots.ring.axes ? (this.cell(axis, 1) - this.cell(axis, -1) + 1) & MAX_SMALL_INTEGER : 1;
  }

  /** The low 30 bits of a cell's number, since Chromium boxes larger integers. */
  private cell(axis: number, side: number): number {
    const { farthest, cellsPerUnit } = this.slots.ring;
    let coordinate = axis === 0 ? this.x : axis === 1 ? this.y : this.z;
    if (Math.abs(coordinate) > farthest) coordinate = coordinate > 0 ? farthest : -farthest;
    return (coordinate * cellsPerUnit + (side === 0 ? 0 : side * this.cells) + ROUNDER) & MAX_SMALL_INTEGER;
  }
}
