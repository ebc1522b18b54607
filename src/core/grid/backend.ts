/**
 * What runs a grid: JavaScript, which is the specification, or SIMD code, which gives the same results in the same order.
 * A search takes its arguments from the query in `Slots.header`.
 */
export interface Backend {
  /** Lists the live rows, and copies their values. Fails if it cannot hold one of those exactly. */
  capture(): boolean;
  /** Notes the largest captured radius of at most `cells` cells, and returns how many are above that. */
  survey(cells: number): number;
  sort(): void;

  // These list the slots of live rows in `Slots.found`, and return their count.

  within(): number;
  /** As `SortedRows.along`. */
  along(): number;
  /** Nearest first, in one of the shells 0, 1, 2… around the point. Returns `NONE` past the last shell. */
  nearestFirst(shell: number): number;

  /** As `SortedRows.nearest`. */
  nearest(skippedRow: number): number;
  /** Adds each close pair to the grid's `PairBuffer`. */
  pairs(): void;
}
