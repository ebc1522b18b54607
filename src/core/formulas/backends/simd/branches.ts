// Code that jumps over an `if` in the vectors where no row takes it.
//
// Its results leave through memory and not in variables. Otherwise V8 would work out one vector after another, and the
// processor would wait for each step.

import { type Code, type Declare, i32, type Local, v128, when } from '../../../wasm/index.js';
import { lastReadersOf, type Program, resultsOf, type Step } from '../../program/program.js';
import { isSelectOn } from './schedule.js';
import { CELL_BYTES, CELLS_AT } from './workspace.js';

/** A running average says how many in 1,024 of the last 32 or so blocks took the `if` in their first vector. */
const AVERAGE_BITS = 5;
/** Above this average, mispredicted jumps cost more than the others save, so all four vectors run the body as one. */
const CROWDED = 410;
/** Near enough to that for a few blocks to cross it. */
const FIRST_AVERAGE = 300;

/** What a branch needs of the function that it is in. */
export interface Block {
  readonly vectors: number[];
  /** The address of each column's element at the block's first row. */
  readonly cursors: Local[];
  readonly declare: Declare;
  /** A variable that is set before the loops. */
  early(type: 'i32', value: Code): Local;
  variable(step: Step, vector: number): Local;
  read(step: Step, vector: number): Code;
  assign(steps: readonly Step[], vectors: number[]): Code;
}

/** A `select` whose value is needed after the branch. */
interface Output {
  readonly select: Step;
  /** Its value in a vector that jumps. */
  readonly otherwise: Step;
  /** It is stored in the column that it falls back on, so a vector that jumps has nothing to write. */
  readonly isInPlace: boolean;
}

/**
 * The columns to load wherever they are read, since V8 would put variables on the stack around a branch. One that is
 * copied whole to another is not among them: it might be overwritten first.
 */
export function reloadedColumns(program: Program): Step[] {
  const { steps, columnTypes } = program;
  const results = resultsOf(program);
  return steps.filter(
    (step) => step.kind === 'column' && columnTypes[step.detail].bytes === 4 && !results.includes(step),
  );
}

export class Branch {
  private readonly outputs: Output[];

  /** `program`'s steps are in the order in which they run. */
  constructor(
    program: Program,
    private readonly steps: readonly Step[],
    private readonly mask: Step,
  ) {
    const { stores, columnTypes } = program;
    const lastReaders = lastReadersOf(program);
    const soFar = new Set(program.steps.slice(0, program.steps.indexOf(steps[0]) + steps.length).map(({ id }) => id));
    const isReadLater = ({ id }: Step): boolean => !soFar.has(lastReaders[id]);
    this.outputs = steps.filter(isReadLater).map((select) => {
      // Each assignment in the body falls back on the one before it.
      let otherwise = select;
      while (isSelectOn(mask, otherwise)) otherwise = otherwise.operands[2];
      const { kind, detail } = otherwise;
      const isStored = kind === 'column' && stores.some(({ column, value }) => column === detail && value === select);
      return { select, otherwise, isInPlace: isStored && columnTypes[detail].bytes === 4 && !isReadLater(otherwise) };
    });
  }

  /** The columns that it stores itself. */
  get storedColumns(): number[] {
    return this.outputs.filter(({ isInPlace }) => isInPlace).map(({ otherwise }) => otherwise.detail);
  }

  write(block: Block): Code {
    const { vectors } = block;
    const cells = this.outputs.map(({ select, otherwise, isInPlace }, index) => {
      const [address, offset] = isInPlace ? [block.cursors[otherwise.detail], 0] : [0, CELLS_AT + CELL_BYTES * index];
      const store = (step: Step, vector: number): Code =>
        v128.store(address, block.read(step, vector), offset + 16 * vector);
      return {
        prepare: isInPlace ? [] : vectors.map((vector) => store(otherwise, vector)),
        fill: (some: number[]): Code => some.map((vector) => store(select, vector)),
        fetch: vectors.map((vector) => block.variable(select, vector).set(v128.load(address, offset + 16 * vector))),
      };
    });
    const body = (some: number[]): Code => [block.assign(this.steps, some), cells.map(({ fill }) => fill(some))];
    const isTaken = vectors.map(() => block.declare('i32'));
    const oneByOne = vectors.map((vector) => when(isTaken[vector], body([vector])));
    const average = block.early('i32', FIRST_AVERAGE);
    return [
      cells.map(({ prepare }) => prepare),
      vectors.map((vector) => isTaken[vector].set(v128.any_true(block.read(this.mask, vector)))),
      when(i32.gt_s(average, CROWDED), body(vectors), oneByOne),
      average.set(i32.add(i32.sub(average, i32.shr_u(average, AVERAGE_BITS)), i32.shl(isTaken[0], AVERAGE_BITS))),
      cells.map(({ fetch }) => fetch),
    ];
  }
}
