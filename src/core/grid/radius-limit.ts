import type { Capture } from './capture.js';

/** What reads the radii: `RadiusLimit` itself, or SIMD code. */
export interface Surveyor {
  /** Sets the limit to a number of cells, and returns how many radii are above it. */
  survey(cells: number): number;
}

/** How many cells a search visits, if radii reach `cells` far. */
const cellsVisited = (cells: number): number => (2 + 2 * cells) * (2 + 2 * cells);

/**
 * Divides rows into small and large. Every search must reach as far as the largest radius in the cells, so one boss
 * would slow them all. Large rows stay out of the cells, and every search tests them instead.
 */
export class RadiusLimit implements Surveyor {
  largeCount = 0;

  /** `largestSmall` holds one float, which SIMD code writes too. It is finite, at least 0, and no small radius is larger. */
  constructor(
    private readonly capture: Capture,
    readonly cellSize: number,
    readonly largestSmall: Float64Array,
  ) {
    largestSmall[0] = 0;
  }

  /** Draws the line where the large rows and the cells that one search visits are fewest in sum. */
  update(surveyor: Surveyor): void {
    let best = 1;
    let cells = 1;
    this.largeCount = surveyor.survey(best);
    while (cellsVisited(2 * cells) < this.largeCount + cellsVisited(best)) {
      cells *= 2;
      const largeCount = surveyor.survey(cells);
      if (largeCount + cellsVisited(cells) >= this.largeCount + cellsVisited(best)) continue;
      best = cells;
      this.largeCount = largeCount;
    }
    if (best !== cells) surveyor.survey(best);
  }

  survey(cells: number): number {
    const { radii, count } = this.capture;
    const limit = Math.fround(cells * this.cellSize);
    let largestSmall = 0;
    let largeCount = 0;
    for (let index = 0; index < count; index++) {
      const radius = radii[index];
      if (radius > limit) largeCount++;
      else if (radius > largestSmall) largestSmall = radius;
    }
    this.largestSmall[0] = largestSmall;
    return largeCount;
  }
}
