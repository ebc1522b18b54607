import { WORKSPACE_BYTES } from '../../../arena/region.js';
import type { TypedArray } from '../../../typed-arrays.js';
import { type Code, type Declare, LazyModule, type Local } from '../../../wasm/index.js';
import { inputs } from '../../program/inputs.js';
import type { Program } from '../../program/program.js';
import { BATCH_ROWS, type Backend, type Job } from '../backend.js';
import { ADDRESSES_AT, INPUTS_AT, PICKED_AT } from './workspace.js';
import { SimdWriter } from './writer.js';

interface Exports {
  run(from: number, plainEnd: number, end: number): number;
}

/** A program's loop over one memory. */
export class SimdBackend implements Backend {
  readonly picked: Int32Array;
  private readonly workspace: Int32Array;
  /** The row states and the columns of the last call, and their addresses. An array's own getters are slow. */
  private readonly located: TypedArray[] = [];
  private readonly addresses: number[] = [];

  constructor(
    private readonly exports: Exports,
    private readonly buffer: ArrayBuffer,
  ) {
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
    const { workspace, addresses } = this;
    workspace.set(inputs, INPUTS_AT >> 2);
    for (let index = 0; index < addresses.length; index++) workspace[(ADDRESSES_AT >> 2) + index] = addresses[index];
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

/** A program as a WebAssembly module, which is compiled once for all memories. */
export class SimdModule {
  private readonly module: LazyModule<Exports>;
  private readonly backends = new WeakMap<WebAssembly.Memory, SimdBackend>();

  constructor(program: Program) {
    const body = (declare: Declare, row: Local, plainEnd: Local, end: Local): Code =>
      new SimdWriter(program, declare, row).write(plainEnd, end);
    this.module = new LazyModule(() => ({ run: { parameters: 3, returns: 'i32', body } }));
  }

  /** `undefined` where the engine refuses the module. */
  over(memory: WebAssembly.Memory): SimdBackend | undefined {
    let backend = this.backends.get(memory);
    if (backend) return backend;
    const exports = this.module.exportsFor(memory);
    backend = exports && new SimdBackend(exports, memory.buffer);
    if (backend) this.backends.set(memory, backend);
    return backend;
  }
}
