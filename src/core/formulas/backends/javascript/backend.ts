import { ROW_ALIVE } from '../../../pool/rows.js';
import { isLoop, type Operation } from '../../program/graph.js';
import { inputs } from '../../program/inputs.js';
import { OPERATIONS } from '../../program/operations.js';
import type { Program, Step } from '../../program/program.js';
import { registerBits as bits, registerFloats as floats, REGISTER_WORDS } from '../../program/registers.js';
import { BATCH_ROWS, type Backend, type Host, type Job, type Lanes, type Turns } from '../backend.js';
import { allocateSlots } from '../slots.js';
import { CHUNK_ROWS, LOADS, loading, type Pass, storing } from './columns.js';

/** A loop takes as many turns as its busiest lane needs. */
const MOST_LANES_IN_LOOPS = 64;

const picked = /* @__PURE__ */ new Int32Array(BATCH_ROWS);

function runAll(passes: Pass[], n: number, row: number, job: Job): void {
  for (let index = 0; index < passes.length; index++) passes[index](n, row, job);
}

function fill(n: number, to: number, words: Int32Array, index: number): void {
  for (let i = 0; i < n; i++) bits[to + i] = words[index];
}

/** The specification of a program: one step at a time, on a few hundred rows at a time. It needs no `eval`. */
export class JavaScriptBackend implements Backend {
  readonly picked = picked;
  private readonly lanes: number;
  /** By step, where its register starts. */
  private readonly places: number[];
  /** The steps that are the same for every row, and then the others and the stores. */
  private readonly setUp: Pass[];
  private readonly body: Pass[];
  /** By the id of a search, the register of its rows and then that of its gaps. */
  private readonly turnPlaces: number[] = [];

  constructor(
    private readonly program: Program,
    private readonly host: Host,
  ) {
    const { steps, stores, columnTypes } = program;
    const slots = allocateSlots(program);
    let slotCount = Math.max(0, ...slots) + 1;
    const loops = steps.filter(isLoop);
    const room = 2 ** Math.floor(Math.log2(REGISTER_WORDS / (slotCount + 2 * loops.length)));
    this.lanes = Math.min(room, loops.length > 0 ? MOST_LANES_IN_LOOPS : CHUNK_ROWS) | 0;
    this.places = slots.map((slot) => slot * this.lanes);
    for (const { id } of loops) {
      this.turnPlaces[id] = slotCount * this.lanes;
      slotCount += 2;
    }
    this.setUp = this.passesOf(steps.filter(({ varies }) => !varies));
    this.body = this.passesOf(steps.filter(({ varies }) => varies));
    for (const { column, value } of stores) {
      this.body.push(storing(column, columnTypes[column], this.places[value.id]));
    }
  }

  begin(): void {}

  run(job: Job, from: number, to: number): number {
    const { lanes, places, program } = this;
    let count = 0;
    runAll(this.setUp, Math.min(lanes, to - from), from, job);
    for (let row = from, n = 0; row < to; row += n) {
      n = Math.min(lanes - (row % lanes), to - row);
      runAll(this.body, n, row, job);
      if (!program.picks) continue;
      const picks = places[program.picks.id];
      for (let i = 0; i < n; i++)
        if (bits[picks + i] && job.rowStates[row + i] === ROW_ALIVE) picked[count++] = row + i;
    }
    return count;
  }

  private passesOf(steps: Step[]): Pass[] {
    const open: Pass[][] = [[]];
    for (const step of steps) {
      if (isLoop(step)) {
        open.push([]);
        continue;
      }
      const pass = step.kind === 'end' ? this.loop(step.operands[0], open.pop() as Pass[]) : this.pass(step);
      open[open.length - 1].push(pass);
    }
    return open[0];
  }

  private lanesOf({ id, operands }: Step): Lanes {
    return { bits, floats, operands: operands.map((operand) => this.places[operand.id]), result: this.places[id] };
  }

  private loop(search: Step, body: Pass[]): Pass {
    const lanes = this.lanesOf(search);
    const turns: Turns = { bits: new Int32Array(0), floats: new Float32Array(0) };
    const rows = this.turnPlaces[search.id];
    const gaps = rows + this.lanes;
    return (n, row, job) => {
      const end = 2 * n * this.host.search(search, lanes, n, turns);
      for (let turn = 0; turn < end; turn += 2 * n) {
        for (let i = 0; i < n; i++) {
          const other = turns.bits[turn + i];
          bits[lanes.result + i] = other < 0 ? 0 : -1;
          bits[rows + i] = Math.max(other, 0);
          floats[gaps + i] = turns.floats[turn + n + i];
        }
        runAll(body, n, row, job);
      }
    };
  }

  private pass(step: Step): Pass {
    const { kind, detail, operands } = step;
    const lanes = this.lanesOf(step);
    const to = lanes.result;
    const [a, b = detail, c] = lanes.operands;
    const copy =
      (target: number, source: number): Pass =>
      (n) =>
        void bits.copyWithin(target, source, source + n);
    switch (kind) {
      case 'constant': {
        const words = Int32Array.of(detail);
        return (n) => fill(n, to, words, 0);
      }
      case 'input':
        return (n) => fill(n, to, inputs, detail);
      case 'column':
        return loading(detail, this.program.columnTypes[detail], to);
      case 'state':
        return (n, row, { rowStates }) => LOADS.unsigned(n, to, rowStates, row, rowStates);
      case 'row':
        return (n, row) => {
          for (let i = 0; i < n; i++) bits[to + i] = row + i;
        };
      case 'carried':
      case 'after':
        return copy(to, a);
      case 'next':
        return copy(a, b);
      case 'other':
      case 'gap':
        return copy(to, this.turnPlaces[operands[0].id] + (kind === 'gap' ? this.lanes : 0));
    }
    const operation = OPERATIONS[kind as Operation];
    return operation ? (n) => operation(n, to, a, b, c) : (n) => this.host.perform(step, lanes, n);
  }
}
