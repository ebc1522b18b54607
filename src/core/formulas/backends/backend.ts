import type { TypedArray } from '../../typed-arrays.js';
import type { Step } from '../program/program.js';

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

/** The same memory, as integers and as floats. */
export interface Words {
  bits: Int32Array;
  floats: Float32Array;
}

/** Moves words to a larger array on the heap. */
export function grow(words: Words, length: number): void {
  const larger = new Int32Array(length);
  larger.set(words.bits);
  words.bits = larger;
  words.floats = new Float32Array(larger.buffer);
}

/** Where a back end has put a step's operands, and wants its result: one word for each lane, from each of these places. */
export interface Lanes extends Words {
  readonly operands: readonly number[];
  readonly result: number;
}

/**
 * What a search found for `n` lanes. Each turn of its loop has `n` rows, with `NONE` for a lane that has no more, and then
 * `n` gaps.
 */
export type Turns = Words;

/** What a program reaches beyond its own row. Both back ends leave that to the same JavaScript. */
export interface Host {
  /** The imports of the program's module. */
  readonly imports: unknown[];
  /** Whether SIMD code can make its searches just now. */
  readonly allowsSimd: boolean;
  /** What SIMD code finds after the columns' addresses. Ask only while it is allowed. */
  addresses(): number[];
  /** Readies the sources for a run on the rows `from..to`. Returns `to`, or for SIMD code the end of its list of rows. */
  begin(isSimd: boolean, from: number, to: number): number;
  /** Does a `read`, `rowOf`, `handleOf`, `nearest` or `effect` for `n` lanes. */
  perform(step: Step, lanes: Lanes, n: number): void;
  /** Does a `within` or an `along` for `n` lanes, and returns the count of turns. */
  search(step: Step, lanes: Lanes, n: number, turns: Turns): number;
}
