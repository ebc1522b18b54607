import type { TypedArray } from '../../typed-arrays.js';

/** The rows and arrays of one call. */
export interface Job {
  /** In the order of the program's `columnTypes`. */
  readonly columns: TypedArray[];
  rowStates: Uint8Array;
  /** Some rows of the range are absent, and must keep their values. */
  hasAbsentRows: boolean;
}

/** The most rows in one `run` of a program that picks rows, which bounds their list. */
export const BATCH_ROWS = 4096;

export interface Backend {
  /** Where `run` lists the live rows that it picked, in ascending order. */
  readonly picked: Int32Array;
  /** Takes in `inputs`, for the runs that follow. */
  begin(job: Job): void;
  /** Runs the program on the rows `from..to`, and returns how many it picked. */
  run(job: Job, from: number, to: number): number;
}
