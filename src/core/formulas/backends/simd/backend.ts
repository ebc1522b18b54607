import { WORKSPACE_BYTES } from '../../../arena/region.js';
import type { TypedArray } from '../../../typed-arrays.js';
import { inputs } from '../../program/inputs.js';
import { BATCH_ROWS, type Backend, type Job } from '../backend.js';
import { ADDRESSES_AT, INPUTS_AT, PICKED_AT } from './workspace.js';

export interface LoopExports {
  run(from: number, plainEnd: number, end: number): number;
  warmUp?(): void;
}

/** A program's loop over one memory. */
export class SimdBackend implements Backend {
  readonly picked: Int32Array;
  private readonly workspace: Int32Array;
  /** The row states and the columns of the last call. An array's own getters are slow. */
  private readonly located: TypedArray[] = [];

  /** `addresses` has a place for the row states and for each column, and then holds the host's. */
  constructor(
    private readonly exports: LoopExports,
    private readonly buffer: ArrayBuffer,
    private readonly addresses: Int32Array,
  ) {
    exports.warmUp?.();
    this.workspace = new Int32Array(buffer, 0, WORKSPACE_BYTES / 4);
    this.picked = new Int32Array(buffer, PICKED_AT, BATCH_ROWS);
  }

  /** Finds the arrays' addresses. False if one lies outside this memory, where its offset would address something else. */
  reaches({ columns, rowStates }: Job): boolean {
    let isReached = this.locate(0, rowStates);
    for (let index = 0; index < columns.length; index++) isReached &&= this.locate(1 + index, columns[index]);
    return isReached;
  }

  begin(): void {
    this.workspace.set(inputs, INPUTS_AT >> 2);
    this.workspace.set(this.addresses, ADDRESSES_AT >> 2);
  }

  run(job: Job, from: number, to: number): number {
    return this.exports.run(from, job.hasAbsentRows ? from : to, to);
  }

  private locate(index: number, array: TypedArray): boolean {
    if (this.located[index] === array) return true;
    if (array.buffer !== this.buffer) return false;
    this.located[index] = array;
    this.addresses[index] = array.byteOffset;
    return true;
  }
}
