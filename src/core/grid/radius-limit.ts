import { isWide, read } from '../containers/elements.js';
import { ROW_ALIVE, type Rows } from '../pool/rows.js';
import type { TypedArray } from '../typed-arrays.js';

/** The square of a distance plus two radii, each up to this, fits a 32-bit float. */
export const LONGEST_TERM = 1e18;

/** Class `n` holds the radii up to 2^n cells. The last holds all the rest, and is never small. */
const CLASSES = 17;

/**
 * Divides rows into small and large. Every search must reach as far as the largest radius in the cells, so one boss
 * would slow them all. Large rows stay out of the cells, and every search tests them instead.
 */
export class RadiusLimit {
  /** No small row's radius is larger. It is finite, and at least 0. */
  largestSmall = 0;
  /** Whether no radius is negative, or above `LONGEST_TERM`. */
  allOrdinary = true;
  private readonly counts = new Int32Array(CLASSES);
  private readonly largest = new Float64Array(CLASSES);

  constructor(private readonly cellSize: number) {}

  /** Draws the line where the large rows and the cells that one search visits are fewest in sum. */
  update(table: Rows, radii: TypedArray): void {
    const { counts, largest, cellSize } = this;
    const { rowStates, firstRow, endRow } = table;
    const wide = isWide(radii);
    counts.fill(0);
    largest.fill(0);
    this.allOrdinary = true;
    let large = 0;
    for (let row = firstRow; row < endRow; row++) {
      const radius = read(radii, wide, row);
      if (rowStates[row] !== ROW_ALIVE) continue;
      if (radius < 0 || radius > LONGEST_TERM) this.allOrdinary = false;
      const sizeClass = radius > cellSize ? 32 - Math.clz32(Math.min(radius / cellSize, 1 << (CLASSES - 2))) : 0;
      if (radius > largest[sizeClass]) largest[sizeClass] = radius;
      counts[sizeClass]++;
      large++;
    }
    let leastCost = Number.POSITIVE_INFINITY;
    for (let sizeClass = 0; sizeClass < CLASSES - 1; sizeClass++) {
      large -= counts[sizeClass];
      const side = 2 + (2 * largest[sizeClass]) / cellSize;
      const cost = large + side * side;
      if (cost >= leastCost || (sizeClass > 0 && counts[sizeClass] === 0)) continue;
      leastCost = cost;
      this.largestSmall = largest[sizeClass];
    }
  }
}
