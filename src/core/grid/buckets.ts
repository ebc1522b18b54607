import { PROBE_CELL_X, PROBE_CELL_Y, PROBE_X, PROBE_Y, probe } from './probe.js';

/** Cells this far from the origin, and all beyond, count as one. Up to here, rounding stays well below `CELL_SLACK`. */
const FARTHEST_CELL = 2 ** 40;

/** The part of a cell by which every search reaches further, so that rounding never hides a row. */
export const CELL_SLACK = 2 ** -11;

/** Adding this rounds a float to a whole number, which the sum's low 32 bits then hold. */
export const ROUNDER = 1.5 * 2 ** 52;

const FEWEST_BUCKET_BITS = 6;
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;
const STRIDES_TRIED = 16;

/** A power of two, from 1.25 to 2.5 for each row. */
export const bucketCountFor = (rows: number): number =>
  1 << Math.max(FEWEST_BUCKET_BITS, 32 - Math.clz32(rows + (rows >> 2)));

/**
 * Folds an endless plane of cells into a ring of buckets. A cell's bucket is `x + y * stride`, modulo their count, so
 * cells that lie side by side stay so. A stride near the golden section of the ring spreads lines, strips and blobs
 * evenly wherever they lie, and so nothing needs to know the world's bounds.
 */
export class Buckets {
  count = 0;
  stride = 0;
  /** No two cells share a bucket in a square of this many cells a side. A search of more would meet rows twice. */
  span = 0;
  /** Cells are a little wider than asked, so that a search of one cell's size, slack included, ends in the next cell. */
  readonly cellsPerUnit: number;
  /** The coordinate of the farthest cell. */
  readonly farthest: number;

  constructor(cellSize: number) {
    this.farthest = Math.fround(FARTHEST_CELL * cellSize);
    this.cellsPerUnit = 1 / (cellSize * (1 + 2 * CELL_SLACK));
  }

  resizeFor(rows: number): void {
    const count = bucketCountFor(rows);
    if (count === this.count) return;
    this.count = count;
    this.span = 0;
    const firstStride = ((count * GOLDEN_SECTION) | 1) - STRIDES_TRIED;
    for (let stride = firstStride; stride < firstStride + 2 * STRIDES_TRIED; stride += 2) {
      const span = this.spanOf(stride);
      if (span <= this.span) continue;
      this.span = span;
      this.stride = stride;
    }
  }

  /** Measures the probe's position in cells, and returns its bucket. */
  locate(): number {
    const { farthest, cellsPerUnit } = this;
    const x = Math.min(Math.max(probe[PROBE_X], -farthest), farthest) * cellsPerUnit;
    const y = Math.min(Math.max(probe[PROBE_Y], -farthest), farthest) * cellsPerUnit;
    probe[PROBE_CELL_X] = x;
    probe[PROBE_CELL_Y] = y;
    return (((x + ROUNDER) | 0) + Math.imul(y + ROUNDER, this.stride)) & (this.count - 1);
  }

  /** The bucket of the cell that is `right` and `down` from one in `bucket`. */
  beside(bucket: number, right: number, down: number): number {
    return (bucket + right + Math.imul(down, this.stride)) & (this.count - 1);
  }

  /** Grows a square until two of its lines of cells would overlap in the ring. */
  private spanOf(stride: number): number {
    const { count } = this;
    let leastGap = count;
    for (let side = 1; ; side++) {
      const offset = Math.imul(side, stride) & (count - 1);
      leastGap = Math.min(leastGap, offset, count - offset);
      if (leastGap <= side) return side;
    }
  }
}
