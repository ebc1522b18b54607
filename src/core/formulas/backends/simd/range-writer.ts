import { ROW_ABSENT } from '../../../pool/rows.js';
import {
  type Code,
  type Declare,
  i32,
  i32x4,
  type Local,
  v128,
  type WasmFunction,
  when,
  whileTrue,
} from '../../../wasm/index.js';
import { BYTE_COLUMN } from '../../program/column-types.js';
import type { Program, Step } from '../../program/program.js';
import { type Block, Branch, reloadedColumns } from './branches.js';
import { loadRows, storeRows } from './columns.js';
import { NaNWatch, withStoredNaN } from './nans.js';
import { PickNotes } from './picks.js';
import { schedule } from './schedule.js';
import { MAX_TUNED_STEPS, StepWriter } from './step-writer.js';

const LANES = 4;
/** Each step is written for four vectors in a row, which gives the processor other work while it waits for a result. */
const FOUR_VECTORS = [0, 1, 2, 3];
const ONE_VECTOR = [0];
/** A program this short waits only for memory, and is a tenth faster if each vector is stored before the next is loaded. */
const MAX_STEPS_IN_TURN = 6;

/** Writes the function that runs a program with no loops on a range of rows. */
class RangeWriter extends StepWriter implements Block {
  /** Those of a whole block. */
  readonly vectors: number[];
  readonly cursors: Local[];
  private readonly sections: { steps: readonly Step[]; branch?: Branch }[];
  private readonly reloaded: Set<Step> | undefined;
  private readonly nans = new NaNWatch(this, this.program);
  private readonly notes = new PickNotes(this);
  /** While it writes the code for rows under a mask, that mask. */
  private present: Local | undefined = undefined;

  constructor(
    program: Program,
    declare: Declare,
    private readonly row: Local,
  ) {
    super(program, declare);
    this.vectors = program.steps.length <= MAX_TUNED_STEPS ? FOUR_VECTORS : ONE_VECTOR;
    this.cursors = program.columnTypes.map(({ bytes }, column) =>
      this.early('i32', i32.add(this.address(1 + column), i32.mul(row, bytes))),
    );
    const sections = schedule(program, this.vectors === FOUR_VECTORS);
    const uniforms = program.steps.filter(({ varies }) => !varies);
    const ordered = { ...program, steps: uniforms.concat(...sections.map(({ steps }) => steps)) };
    this.sections = sections.map(({ steps, mask }) => ({ steps, branch: mask && new Branch(ordered, steps, mask) }));
    if (sections.some(({ mask }) => mask)) this.reloaded = new Set(reloadedColumns(program));
    this.allocate(ordered.steps, this.vectors);
  }

  /** Rows before `plainEnd` are all present, and go in whole blocks. The rest go four at a time, under a mask. */
  write(plainEnd: Code, end: Code): Code {
    const { row, program, vectors } = this;
    const present = this.declare('v128');
    const inRange = i32x4.lt_s(this.rowNumbers(0), i32x4.splat(end));
    const absent = i32x4.eq(this.states(0), this.constant(ROW_ABSENT));
    const blocksEnd = this.early('i32', i32.sub(plainEnd, LANES * vectors.length - 1));
    const firstRow = this.early('i32', row);
    const loops = [
      whileTrue(i32.lt_s(row, blocksEnd), [this.block(vectors), this.advance(LANES * vectors.length)]),
      this.nans.replaceBefore(this.cursors, i32.sub(row, firstRow)),
      whileTrue(i32.lt_s(row, end), [
        when(v128.any_true(present.tee(v128.andnot(inRange, absent))), this.block(ONE_VECTOR, present)),
        this.advance(LANES),
      ]),
    ];
    return [this.prologue, loops, program.picks ? this.notes.list(this.address(0)) : 0];
  }

  override read(step: Step, vector: number): Code {
    return this.reloaded?.has(step) ? this.load(step.detail, vector) : this.variable(step, vector);
  }

  assign(steps: readonly Step[], vectors: number[]): Code {
    return steps.map((step) => (this.reloaded?.has(step) ? [] : this.assignOne(step, vectors)));
  }

  protected leaf({ kind, detail }: Step, vector: number): Code {
    if (kind === 'column') return this.load(detail, vector);
    if (kind === 'row') return this.rowNumbers(vector);
    return this.present ? v128.bitselect(this.states(0), this.constant(ROW_ABSENT), this.present) : this.states(vector);
  }

  private rowNumbers(vector: number): Code {
    return i32x4.add(i32x4.splat(i32.add(this.row, LANES * vector)), this.constant(0, 1, 2, 3));
  }

  private states(vector: number): Code {
    return loadRows(BYTE_COLUMN, i32.add(this.address(0), this.row), LANES * vector);
  }

  private load(column: number, vector: number): Code {
    const type = this.program.columnTypes[column];
    return loadRows(type, this.cursors[column], LANES * type.bytes * vector);
  }

  private store(column: number, vector: number, value: Local, present?: Code): Code {
    const type = this.program.columnTypes[column];
    const write = (stored: Code): Code => storeRows(type, this.cursors[column], LANES * type.bytes * vector, stored);
    if (!present) return write(value);
    const blend = this.spare;
    // Loaded again, since lanes past this column's end may lie in one that was just written.
    const old = this.load(column, vector);
    return [
      blend.set(v128.bitselect(type.kind === 'float' ? withStoredNaN(this, value) : value, old, present)),
      write(blend),
    ];
  }

  private block(vectors: number[], present?: Local): Code {
    this.present = present;
    const { values, program, sections } = this;
    const { picks } = program;
    const stored = present ? [] : sections.flatMap(({ branch }) => branch?.storedColumns ?? []);
    const stores = program.stores.filter(({ column }) => !stored.includes(column));
    const masks =
      picks &&
      vectors.map((vector) => (present ? v128.and(values[picks.id][vector], present) : values[picks.id][vector]));
    const work = (some: number[]): Code => [
      sections.map(({ steps, branch }) => (branch && !present ? branch.write(this) : this.assign(steps, some))),
      stores.map(({ column, value }) =>
        some.map((vector) => this.store(column, vector, values[value.id][vector], present)),
      ),
    ];
    const isShort = program.steps.length <= MAX_STEPS_IN_TURN && sections.every(({ branch }) => !branch);
    return [
      isShort ? vectors.map((vector) => work([vector])) : work(vectors),
      present ? [] : this.nans.watch(values),
      masks ? this.notes.note(this.row, masks) : [],
    ];
  }

  private advance(rows: number): Code {
    const { row, cursors, program } = this;
    return [
      cursors.map((cursor, column) => cursor.set(i32.add(cursor, rows * program.columnTypes[column].bytes))),
      row.set(i32.add(row, rows)),
    ];
  }
}

export const rangeLoop = (program: Program): WasmFunction => ({
  parameters: 3,
  returns: 'i32',
  body: (declare, row, plainEnd, end) => new RangeWriter(program, declare, row).write(plainEnd, end),
});
