import { WORKSPACE_BYTES } from '../../arena/region.js';
import { type Code, type Declare, LazyModule, type Local } from '../../wasm/index.js';
import { inputs } from '../program/inputs.js';
import type { Program } from '../program/program.js';
import { BATCH_ROWS, type Backend, type Job } from './backend.js';
import { SimdWriter } from './simd-writer.js';
import { COLUMNS_AT, INPUTS_AT, PICKED_AT, ROW_STATES_AT } from './workspace.js';

interface Exports {
  run(from: number, plainEnd: number, end: number): number;
}

/** A program's loop over one memory. */
export class SimdBackend implements Backend {
  readonly picked: Int32Array;
  private readonly workspace: Int32Array;

  constructor(
    private readonly exports: Exports,
    private readonly buffer: ArrayBuffer,
  ) {
    this.workspace = new Int32Array(buffer, 0, WORKSPACE_BYTES / 4);
    this.picked = new Int32Array(buffer, PICKED_AT, BATCH_ROWS);
  }

  /** False if one of the arrays lies outside this memory, where its offset would address something else. */
  reaches({ columns, rowStates }: Job): boolean {
    const { buffer } = this;
    for (let column = 0; column < columns.length; column++) if (columns[column].buffer !== buffer) return false;
    return rowStates.buffer === buffer;
  }

  begin({ columns, rowStates }: Job): void {
    const { workspace } = this;
    workspace.set(inputs, INPUTS_AT >> 2);
    workspace[ROW_STATES_AT >> 2] = rowStates.byteOffset;
    for (let index = 0; index < columns.length; index++)
      workspace[(COLUMNS_AT >> 2) + index] = columns[index].byteOffset;
  }

  run(job: Job, from: number, to: number): number {
    return this.exports.run(from, job.hasAbsentRows ? from : to, to);
  }
}

/** A program as a WebAssembly module, which is compiled once for all memories. */
export class SimdModule {
  private readonly module: LazyModule<Exports>;
  private readonly backends = new WeakMap<WebAssembly.Memory, SimdBackend>();

  constructor(program: Program) {
    const body = (declare: Declare, row: Local, plainEnd: Local, end: Local): Code =>
      new SimdWriter(program, declare, row).write(plainEnd, end);
    this.module = new LazyModule(() => ({ run: { parameters: 3, returns: true, body } }));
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
