import { ROW_ABSENT, ROW_ALIVE } from '../../pool/rows.js';
import type { Operation } from '../program/graph.js';
import { inputs } from '../program/inputs.js';
import type { Program, Step } from '../program/program.js';
import { BATCH_ROWS, type Backend, type Job } from './backend.js';
import { bits, LANE_LOOPS, type LaneLoop, REGISTER_WORDS } from './lane-loops.js';
import { TRANSFERS, type Transfer } from './lane-transfers.js';

/** Enough to hide the cost of choosing a loop, and few enough for the registers to stay in the first cache. */
const MAX_LANES = 256;

interface Instruction {
  readonly loop: LaneLoop;
  readonly to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

interface ColumnCopy {
  readonly transfer: Transfer;
  readonly register: number;
  readonly column: number;
}

const picked = /* @__PURE__ */ new Int32Array(BATCH_ROWS);

const LEAF_LOOPS = {
  /** A constant comes in halves, because Chromium boxes an integer from 2^30 up. */
  constant(_n: number, to: number, high: number, low: number): void {
    bits[to] = (high << 16) | low;
  },
  input(_n: number, to: number, place: number): void {
    bits[to] = inputs[place];
  },
  spread(n: number, to: number): void {
    for (let i = 1; i < n; i++) bits[to | i] = bits[to];
  },
};

/** Gives each step a register's number. One that varies takes a register that an earlier step no longer needs. */
function allocateRegisters({ steps, stores, picks }: Program): number[] {
  const lastReader = new Map<Step, Step | undefined>();
  for (const step of steps) for (const operand of step.operands) lastReader.set(operand, step);
  for (const result of [...stores.map(({ value }) => value), picks]) if (result) lastReader.delete(result);
  const registers: number[] = [];
  const free: number[] = [];
  let count = 0;
  for (const step of steps) {
    for (const operand of new Set(step.operands)) {
      if (operand.varies && lastReader.get(operand) === step) free.push(registers[operand.id]);
    }
    // Leaves are filled before any operation runs.
    const reused = step.varies && step.operands.length > 0 ? free.pop() : undefined;
    registers.push(reused ?? count++);
  }
  return registers;
}

/** Runs a program with neither WebAssembly nor `eval`: one operation at a time, on a few hundred rows at a time. */
export class JavaScriptBackend implements Backend {
  readonly picked = picked;
  private readonly lanes: number;
  /** Works out, in one lane, what is the same for every row. */
  private readonly setUp: Instruction[] = [];
  private readonly spreads: Instruction[] = [];
  private readonly loads: ColumnCopy[] = [];
  private readonly body: Instruction[] = [];
  private readonly stores: ColumnCopy[];
  private readonly rowRegister: number | undefined = undefined;
  private readonly picksRegister: number | undefined;

  constructor(program: Program) {
    const { steps, stores, picks, columnTypes } = program;
    const registers = allocateRegisters(program);
    let lanes = MAX_LANES;
    while (lanes * (Math.max(...registers) + 1) > REGISTER_WORDS) lanes >>= 1;
    const registerOf = ({ id }: Step): number => registers[id] * lanes;
    const readByRows = new Set([
      ...steps.flatMap((step) => (step.varies ? step.operands : [])),
      ...stores.map(({ value }) => value),
      picks,
    ]);
    for (const step of steps) {
      const { kind, detail, operands, varies } = step;
      const to = registerOf(step);
      const instruction = (loop: LaneLoop, a = 0, b = 0, c = 0): Instruction => ({ loop, to, a, b, c });
      if (kind === 'row') this.rowRegister = to;
      else if (kind === 'column') {
        this.loads.push({ transfer: TRANSFERS[columnTypes[detail].kind].load, register: to, column: detail });
      } else if (kind === 'constant') this.setUp.push(instruction(LEAF_LOOPS.constant, detail >>> 16, detail & 0xffff));
      else if (kind === 'input') this.setUp.push(instruction(LEAF_LOOPS.input, detail));
      else {
        const [a, b = detail, c] = operands.map(registerOf);
        (varies ? this.body : this.setUp).push(instruction(LANE_LOOPS[kind satisfies Operation], a, b, c));
      }
      if (!varies && readByRows.has(step)) this.spreads.push(instruction(LEAF_LOOPS.spread));
    }
    this.lanes = lanes;
    this.stores = stores.map(({ column, value }) => ({
      transfer: TRANSFERS[columnTypes[column].kind].store,
      register: registerOf(value),
      column,
    }));
    this.picksRegister = picks && registerOf(picks);
  }

  begin(): void {
    this.perform(this.setUp, 1);
  }

  run(job: Job, from: number, to: number): number {
    const { lanes, rowRegister, picksRegister } = this;
    this.perform(this.spreads, Math.min(lanes, to - from));
    let found = 0;
    for (let row = from; row < to; row += lanes) {
      const n = Math.min(lanes, to - row);
      if (rowRegister !== undefined) for (let i = 0; i < n; i++) bits[rowRegister | i] = row + i;
      this.copy(this.loads, job, row, 0, n);
      this.perform(this.body, n);
      if (job.hasAbsentRows) this.storePresent(job, row, n);
      else this.copy(this.stores, job, row, 0, n);
      if (picksRegister !== undefined) found = this.listPicks(picksRegister, job.rowStates, row, n, found);
    }
    return found;
  }

  private perform(instructions: Instruction[], n: number): void {
    for (let index = 0; index < instructions.length; index++) {
      const { loop, to, a, b, c } = instructions[index];
      loop(n, to, a, b, c);
    }
  }

  private copy(copies: ColumnCopy[], { columns }: Job, row: number, fromLane: number, toLane: number): void {
    for (let index = 0; index < copies.length; index++) {
      const { transfer, register, column } = copies[index];
      transfer(toLane - fromLane, register + fromLane, columns[column], row + fromLane);
    }
  }

  /** Stores each stretch of rows between absent ones. */
  private storePresent(job: Job, row: number, n: number): void {
    let start = 0;
    for (let lane = 0; lane <= n; lane++) {
      if (lane < n && job.rowStates[row + lane] !== ROW_ABSENT) continue;
      if (start < lane) this.copy(this.stores, job, row, start, lane);
      start = lane + 1;
    }
  }

  private listPicks(register: number, rowStates: Uint8Array, row: number, n: number, found: number): number {
    let count = found;
    for (let i = 0; i < n; i++) {
      if (bits[register | i] !== 0 && rowStates[row + i] === ROW_ALIVE) picked[count++] = row + i;
    }
    return count;
  }
}
