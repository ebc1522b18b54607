// What runs a grid: JavaScript, which is the specification, or SIMD code, which gives the same results in the same order.

/** The steps of a rebuild. */
export interface Sorting {
  /** Lists the live rows, and copies their values. Fails if it cannot hold one of those exactly. */
  capture(): boolean;
  /** Notes the largest captured radius of at most `cells` cells, and returns how many are above that. */
  survey(cells: number): number;
  sort(): void;
}

/** Each takes its arguments from the query. The first three list live rows' slots in `Slots.found`, and return the count. */
export interface Searching {
  within(): number;
  /** As `SortedRows.along`. */
  along(): number;
  /** Nearest first, in one of the shells 0, 1, 2… around the point. Returns `NONE` past the last shell. */
  nearestFirst(shell: number): number;
  /** As `SortedRows.nearest`. */
  nearest(skippedRow: number): number;
}

export interface Backend {
  readonly sorter: Sorting;
  readonly search: Searching;
  /** It adds each close pair to the grid's `PairBuffer`. */
  readonly pairSearch: { pairs(): void };
}
