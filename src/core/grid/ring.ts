import { MOST_RUNS } from '../sorted-rows.js';
import { stridesFor } from './strides.js';

/** Cells this far from the origin, and all beyond, count as one. Up to here, rounding stays well below `CELL_SLACK`. */
const FARTHEST_CELL = 2 ** 36;

/** The part of a cell by which every search reaches further, so that rounding never hides a row. */
export const CELL_SLACK = 2 ** -11;

/** Adding this rounds a float to a whole number, which the sum's low 32 bits then hold. */
export const ROUNDER = 1.5 * 2 ** 52;

const FEWEST_BUCKET_BITS = 6;

/** A power of two, from 1.25 to 2.5 for each row. */
export const bucketCountFor = (rows: number): number =>
  1 << Math.max(FEWEST_BUCKET_BITS, 32 - Math.clz32(rows + (rows >> 2)));

/**
 * Folds endless space into a ring of buckets. A cell's bucket is `x + y * strideY + z * strideZ`, modulo their count, so
 * a line of cells along x is a stretch of buckets. The strides spread lines, sheets and blobs evenly wherever they lie, and
 * so nothing needs to know the world's bounds.
 */
export class Ring {
  /** Cells are a little wider than asked, so that a search of one cell's size, slack included, ends in the next cell. */
  readonly cellsPerUnit: number;
  /** The coordinate of the farthest cell. */
  readonly farthest: number;
  bucketCount = 0;
  strideY = 0;
  strideZ = 0;
  /** No two cells share a bucket in a square or cube of this many cells a side. A wider search would meet rows twice. */
  span = 0;
  /** A search that reaches more cells than this from its centre tests every row instead. */
  mostCells = 0;

  constructor(
    readonly axes: 2 | 3,
    readonly cellSize: number,
  ) {
    this.cellsPerUnit = 1 / (cellSize * (1 + 2 * CELL_SLACK));
    this.farthest = Math.fround(FARTHEST_CELL * cellSize);
  }

  fitTo(rowCount: number): void {
    const bucketCount = bucketCountFor(rowCount);
    if (bucketCount !== this.bucketCount) this.resize(bucketCount);
    // A line of cells costs about as much as testing four rows. One line may wrap into two runs, and the large rows are
    // one more.
    const mostLines = Math.min(rowCount >> 2, MOST_RUNS - 2);
    let side = 3;
    while (side <= this.span && (this.axes === 3 ? side * side : side) <= mostLines) side += 2;
    this.mostCells = (side - 3) >> 1;
  }

  /** The bucket of the cell that lies some cells from one in `bucket`. */
  beside(bucket: number, x: number, y: number, z: number): number {
    return (bucket + x + Math.imul(y, this.strideY) + Math.imul(z, this.strideZ)) & (this.bucketCount - 1);
  }

  private resize(bucketCount: number): void {
    const { strideY, strideZ, span } = stridesFor(this.axes, bucketCount);
    this.bucketCount = bucketCount;
    this.strideY = strideY;
    this.strideZ = strideZ;
    this.span = span;
  }
}
