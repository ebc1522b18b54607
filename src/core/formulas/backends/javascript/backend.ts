import { ROW_ABSENT, ROW_ALIVE } from '../../../pool/rows.js';
import { inputs } from '../../program/inputs.js';
import type { Program, Step } from '../../program/program.js';
import { BATCH_ROWS, type Backend, type Job } from '../backend.js';
import { allocateSlots } from '../slots.js';
import { type ColumnLoop, LOADS, STORES, UPDATES } from './column-loops.js';
import { LANE_LOOPS, type LaneLoop } from './lane-loops.js';
import { type Pass, planPasses } from './passes.js';
import { overRegisters, REGISTER_WORDS } from './registers.js';

/** Enough to hide the cost of choosing a loop, and few enough for the registers to stay in the first cache. */
const MAX_LANES = 256;
const NO_COLUMN = -1;

/** A loop and its arguments. It is a `ColumnLoop` if there is a column. */
interface Instruction {
  readonly loop: LaneLoop | ColumnLoop;
  readonly column: number;
  readonly to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

const instruction = (loop: Instruction['loop'], column: number, to: number, a = 0, b = 0, c = 0): Instruction => ({
  loop,
  column,
  to,
  a,
  b,
  c,
});

const picked = /* @__PURE__ */ new Int32Array(BATCH_ROWS);

const LOOPS = /* @__PURE__ */ overRegisters((bits) => ({
  /** It comes in halves, because Chromium boxes an integer from 2^30 up. */
  constant(_n: number, to: number, high: number, low: number): void {
    bits[to] = (high << 16) | low;
  },
  input(_n: number, to: number, place: number): void {
    bits[to] = inputs[place];
  },
  spread(n: number, to: number): void {
    for (let i = 1; i < n; i++) bits[to | i] = bits[to];
  },
  numberRows(n: number, to: number, row: number): void {
    for (let i = 0; i < n; i++) bits[to | i] = row + i;
  },
  listPicks(n: number, mask: number, rowStates: Uint8Array, row: number, found: number): number {
    let count = found;
    for (let i = 0; i < n; i++) if (bits[mask | i] !== 0 && rowStates[row + i] === ROW_ALIVE) picked[count++] = row + i;
    return count;
  },
}));

/** Runs a program with neither WebAssembly nor `eval`: one operation at a time, on a few hundred rows at a time. */
export class JavaScriptBackend implements Backend {
  readonly picked = picked;
  private lanes = MAX_LANES;
  /** Works out, in one lane, what is the same for every row. */
  private readonly setUp: Instruction[] = [];
  /** Copies that to the other lanes. */
  private readonly spreads: Instruction[];
  private readonly body: Instruction[] = [];
  private readonly stores: Instruction[];
  private rowRegister: number | undefined = undefined;
  private readonly picksRegister: number | undefined;

  constructor(
    private readonly program: Program,
    hasAbsentRows: boolean,
  ) {
    const { passes, stores, results } = planPasses(program, hasAbsentRows);
    const slots = allocateSlots(passes, results);
    const registerCount = new Set(passes.map(({ step }) => slots[step.id])).size;
    while (this.lanes * registerCount > REGISTER_WORDS) this.lanes >>= 1;
    const registerOf = (step: Step): number => slots[step.id] * this.lanes;
    for (const pass of passes) this.add(pass, registerOf(pass.step), pass.operands.map(registerOf));
    const readByRows = new Set([...passes.flatMap(({ step, operands }) => (step.varies ? operands : [])), ...results]);
    this.spreads = [...readByRows]
      .filter(({ varies }) => !varies)
      .map((step) => instruction(LOOPS.spread, NO_COLUMN, registerOf(step)));
    this.stores = stores.map(({ column, value }) =>
      instruction(STORES[this.kindOf(column)], column, registerOf(value)),
    );
    this.picksRegister = program.picks && registerOf(program.picks);
  }

  begin(job: Job): void {
    this.perform(this.setUp, job, 0, 0, 1);
  }

  run(job: Job, from: number, to: number): number {
    const { lanes, rowRegister, picksRegister } = this;
    this.perform(this.spreads, job, 0, 0, Math.min(lanes, to - from));
    let found = 0;
    for (let row = from; row < to; row += lanes) {
      const n = Math.min(lanes, to - row);
      if (rowRegister !== undefined) LOOPS.numberRows(n, rowRegister, row);
      this.perform(this.body, job, row, 0, n);
      if (job.hasAbsentRows) this.storePresent(job, row, n);
      else this.perform(this.stores, job, row, 0, n);
      if (picksRegister !== undefined) found = LOOPS.listPicks(n, picksRegister, job.rowStates, row, found);
    }
    return found;
  }

  private kindOf(column: number): keyof typeof LOADS {
    const { kind } = this.program.columnTypes[column];
    return kind === 'clamped' ? 'unsigned' : kind;
  }

  private add({ step: { detail, varies }, kind, updates }: Pass, to: number, [a, b = detail, c]: number[]): void {
    const list = varies ? this.body : this.setUp;
    if (kind === 'row') this.rowRegister = to;
    else if (kind === 'column') list.push(instruction(LOADS[this.kindOf(detail)], detail, to));
    else if (kind === 'constant') list.push(instruction(LOOPS.constant, NO_COLUMN, to, detail >>> 16, detail & 0xffff));
    else if (kind === 'input') list.push(instruction(LOOPS.input, NO_COLUMN, to, detail));
    else if (updates === undefined) list.push(instruction(LANE_LOOPS[kind], NO_COLUMN, to, a, b, c));
    else list.push(instruction(UPDATES[kind] as ColumnLoop, updates, to, a, b));
  }

  /** On `n` lanes from `lane` on, where lane 0 is `row`. */
  private perform(instructions: Instruction[], { columns }: Job, row: number, lane: number, n: number): void {
    for (let index = 0; index < instructions.length; index++) {
      const { loop, column, to, a, b, c } = instructions[index];
      if (column === NO_COLUMN) (loop as LaneLoop)(n, to, a, b, c);
      else (loop as ColumnLoop)(n, columns[column], row + lane, to + lane, a, b);
    }
  }

  /** Stores each stretch of rows between absent ones. */
  private storePresent(job: Job, row: number, n: number): void {
    let start = 0;
    for (let lane = 0; lane <= n; lane++) {
      if (lane < n && job.rowStates[row + lane] !== ROW_ABSENT) continue;
      if (start < lane) this.perform(this.stores, job, row, start, lane - start);
      start = lane + 1;
    }
  }
}
