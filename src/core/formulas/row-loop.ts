import { isCount } from '../numbers.js';
import type { Rows } from '../pool/rows.js';
import type { TypedArray } from '../typed-arrays.js';
import type { LazyModule } from '../wasm/index.js';
import { BATCH_ROWS, type Backend, type Host, type Job } from './backends/backend.js';
import { JavaScriptBackend } from './backends/javascript/backend.js';
import { type LoopExports, SimdBackend } from './backends/simd/backend.js';
import type { PickCollector } from './pick-collector.js';
import { columnTypeOf } from './program/column-types.js';
import type { Program } from './program/program.js';

export type BackendName = 'simd' | 'javascript';

const NO_ROWS = /* @__PURE__ */ new Uint8Array(0);

/** Programs share their inputs and their scratch memory, so only one can run at a time. */
let running = false;

/** @internal Runs a program on the rows of any table, with the faster back end that can reach them. */
export class RowLoop {
  private readonly simd = new WeakMap<WebAssembly.Memory, SimdBackend | undefined>();
  private javascript: JavaScriptBackend | undefined = undefined;
  /** Holds arrays only during a call, so that a dead level's memory can be collected. */
  private readonly job: Job;

  /** `owner` names it in errors. */
  constructor(
    private readonly owner: string,
    private readonly program: Program,
    private readonly module: LazyModule<LoopExports>,
    private readonly host?: Host,
  ) {
    this.job = { columns: program.columnTypes.map(() => NO_ROWS), rowStates: NO_ROWS, hasAbsentRows: false };
  }

  /** Compiles what `run` will need for this table. */
  prepare(table: Rows, names: readonly string[]): BackendName {
    try {
      return this.bind(table, names, table.firstRow, table.endRow) instanceof JavaScriptBackend ? 'javascript' : 'simd';
    } finally {
      this.release();
    }
  }

  /**
   * Runs with the current `inputs` on the rows `from..to`. `names` are the table's names for the program's columns.
   * Picked rows go to `collector`, or else are killed.
   */
  run(table: Rows, names: readonly string[], from: number, to: number, collector?: PickCollector): void {
    if (running) throw new Error(`${this.owner} cannot run inside killMany(), which must only mark rows.`);
    running = true;
    try {
      const backend = this.bind(table, names, from, to);
      const end = this.host?.begin(backend instanceof SimdBackend, from, to) ?? to;
      backend.begin(this.job);
      collector?.clear();
      const batchRows = this.program.picks ? BATCH_ROWS : end - from;
      for (let row = from; row < end; row += batchRows) {
        const count = backend.run(this.job, row, Math.min(row + batchRows, end));
        if (collector) collector.take(backend.picked, count);
        else if (count > 0) table.killMany(backend.picked, count);
      }
    } finally {
      running = false;
      this.release();
    }
  }

  /** Users may implement `Rows`, and SIMD code writes through addresses, so nothing that it says is taken on trust. */
  private bind(table: Rows, names: readonly string[], from: number, to: number): Backend {
    const { job, program } = this;
    const { columns, rowStates } = table;
    if (!(isCount(from) && isCount(to) && to <= rowStates.length)) throw this.outOfRange(table, 'rowStates', from, to);
    for (let index = 0; index < job.columns.length; index++) {
      const column: TypedArray | undefined = columns[names[index]];
      if (columnTypeOf(column) !== program.columnTypes[index]) throw this.noSuchColumn(table, names, index);
      if (column.length < to) throw this.outOfRange(table, `column "${names[index]}"`, from, to);
      job.columns[index] = column;
    }
    job.rowStates = rowStates;
    job.hasAbsentRows = table.count < table.endRow - table.firstRow;
    const { wasm } = table.arena.internals;
    const simd = wasm && this.host?.allowsSimd !== false ? this.simdOver(wasm) : undefined;
    if (simd?.reaches(job)) return simd;
    this.javascript ??= new JavaScriptBackend(program, this.host as Host);
    return this.javascript;
  }

  /** `undefined` where the engine refuses the module. */
  private simdOver(memory: WebAssembly.Memory): SimdBackend | undefined {
    const { simd, host, job } = this;
    if (!simd.has(memory)) {
      const exports = this.module.instantiate(memory, host?.imports ?? []);
      const addresses = Int32Array.from([...new Array(1 + job.columns.length), ...(host?.addresses() ?? [])]);
      simd.set(memory, exports && new SimdBackend(exports, memory.buffer, addresses));
    }
    return simd.get(memory);
  }

  private release(): void {
    const { job } = this;
    for (let index = 0; index < job.columns.length; index++) job.columns[index] = NO_ROWS;
    job.rowStates = NO_ROWS;
  }

  private noSuchColumn({ label }: Rows, names: readonly string[], index: number): TypeError {
    const { name } = this.program.columnTypes[index];
    return new TypeError(`${this.owner} needs a ${name} column, and ${label} has none named "${names[index]}".`);
  }

  private outOfRange({ label }: Rows, array: string, from: number, to: number): RangeError {
    return new RangeError(`${this.owner}: the rows ${from}..${to} of ${label} do not lie within its ${array}.`);
  }
}
