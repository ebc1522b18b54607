import { ROW_ABSENT, ROW_ALIVE } from '../../../pool/rows.js';
import { inputs } from '../../program/inputs.js';
import type { Program } from '../../program/program.js';
import { BATCH_ROWS, type Backend, type Job } from '../backend.js';
import { floatStores } from '../nans.js';
import { type Instruction, NONE, perform } from './instruction.js';
import { callInputs } from './leaf-loops.js';
import { listLengths } from './list-loops.js';
import { replaceNaNs } from './nans.js';
import { Plan } from './plan.js';
import { registerBits } from './registers.js';
import { WIDTH } from './wide-loops.js';

const picked = /* @__PURE__ */ new Int32Array(BATCH_ROWS);

/** Runs a program with neither WebAssembly nor `eval`: one pass at a time, on a few hundred rows at a time. */
export class JavaScriptBackend implements Backend {
  readonly picked = picked;
  private readonly inPlace: Plan;
  /** For tables with absent rows, and for the last few rows of the others. */
  private readonly byCopying: Plan;
  private readonly writtenFloats: number[];

  constructor(program: Program) {
    this.inPlace = new Plan(program, true);
    this.byCopying = new Plan(program, false);
    this.writtenFloats = floatStores(program).map(({ column }) => column);
  }

  begin(): void {
    callInputs.set(inputs);
  }

  run(job: Job, from: number, to: number): number {
    const plainEnd = job.hasAbsentRows ? from : to - ((to - from) % WIDTH);
    const found = this.follow(this.byCopying, job, plainEnd, to, this.follow(this.inPlace, job, from, plainEnd, 0));
    replaceNaNs(job, this.writtenFloats, from, to);
    return found;
  }

  /** Adds to the `found` rows in `picked`, and returns their number. */
  private follow(plan: Plan, job: Job, from: number, to: number, found: number): number {
    if (from >= to) return found;
    const { columns, rowStates } = job;
    const { lanes, picks } = plan;
    perform(plan.setUp, columns, from, 1);
    perform(plan.spreads, columns, from, Math.min(lanes, to - from));
    let count = found;
    for (let row = from; row < to; row += lanes) {
      const n = Math.min(lanes, to - row);
      perform(plan.body, columns, row, n);
      if (job.hasAbsentRows) this.storePresent(plan.stores, job, row, n);
      else perform(plan.stores, columns, row, n);
      if (picks !== NONE) count = this.pickLive(picks, rowStates, row, count);
    }
    return count;
  }

  /** Stores each stretch of rows between absent ones. */
  private storePresent(stores: Instruction[], { columns, rowStates }: Job, row: number, n: number): void {
    let start = 0;
    for (let lane = 0; lane <= n; lane++) {
      if (lane < n && rowStates[row + lane] !== ROW_ABSENT) continue;
      if (start < lane) perform(stores, columns, row + start, lane - start, start);
      start = lane + 1;
    }
  }

  private pickLive(list: number, rowStates: Uint8Array, firstRow: number, found: number): number {
    const length = listLengths[list];
    let count = found;
    for (let index = 0; index < length; index++) {
      const row = firstRow + registerBits[list | index];
      if (rowStates[row] === ROW_ALIVE) picked[count++] = row;
    }
    return count;
  }
}
