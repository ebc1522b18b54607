import { PROBE_CELL_X, PROBE_CELL_Y, PROBE_X, PROBE_Y, probe } from './probe.js';
import { Ring } from './ring.js';

/** Cells this far from the origin, and all beyond, count as one. Up to here, rounding stays well below `CELL_SLACK`. */
const FARTHEST_CELL = 2 ** 40;

/** The part of a cell by which every search reaches further, so that rounding never hides a row. */
export const CELL_SLACK = 2 ** -11;

/** Adding this rounds a float to a whole number, which the sum's low 32 bits then hold. */
export const ROUNDER = 1.5 * 2 ** 52;

/** A ring of cells of one size. */
export class Buckets extends Ring {
  /** Cells are a little wider than asked, so that a search of one cell's size, slack included, ends in the next cell. */
  readonly cellsPerUnit: number;
  /** The coordinate of the farthest cell. */
  readonly farthest: number;

  constructor(cellSize: number) {
    super();
    this.farthest = Math.fround(FARTHEST_CELL * cellSize);
    this.cellsPerUnit = 1 / (cellSize * (1 + 2 * CELL_SLACK));
  }

  /** Measures the probe's position in cells, and returns its bucket. */
  locate(): number {
    const { farthest, cellsPerUnit } = this;
    const x = Math.min(Math.max(probe[PROBE_X], -farthest), farthest) * cellsPerUnit;
    const y = Math.min(Math.max(probe[PROBE_Y], -farthest), farthest) * cellsPerUnit;
    probe[PROBE_CELL_X] = x;
    probe[PROBE_CELL_Y] = y;
    return this.beside(0, (x + ROUNDER) | 0, (y + ROUNDER) | 0);
  }
}
