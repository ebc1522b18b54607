import { ROW_ABSENT } from '../../../pool/rows.js';
import { type Code, type Declare, i32, i32x4, type Local, v128, when, whileTrue } from '../../../wasm/index.js';
import { BYTE_COLUMN } from '../../program/column-types.js';
import type { Program, Step } from '../../program/program.js';
import { allocateSlots } from '../slots.js';
import { type Block, Branch, reloadedColumns } from './branches.js';
import { loadRows, storeRows } from './columns.js';
import { NaNWatch } from './nans.js';
import { type Scope, SIMD_OPERATIONS } from './operations.js';
import { PickNotes } from './picks.js';
import { schedule } from './schedule.js';
import { ADDRESSES_AT, INPUTS_AT, SCRATCH_AT } from './workspace.js';

const LANES = 4;
/** Each step is written for four vectors in a row, which gives the processor other work while it waits for a result. */
const FOUR_VECTORS = [0, 1, 2, 3];
const ONE_VECTOR = [0];
/** A program this short waits only for memory, and is a tenth faster if each vector is stored before the next is loaded. */
const MAX_STEPS_IN_TURN = 6;
/** A longer program does one vector at a time, to bound the time that it takes to compile. */
const MAX_STEPS_IN_BLOCKS = 600;

/** A `select` on a `not` swaps its sides instead. The `not` stays an operand, since a branch may test it. */
function withSwappedSides(step: Step): Step {
  if (step.kind !== 'select' || step.operands[0].kind !== 'not') return step;
  const [mask, ifTrue, ifFalse] = step.operands;
  return { ...step, operands: [mask.operands[0], ifFalse, ifTrue, mask] };
}

/** Writes the function that runs a program on a range of rows. */
export class SimdWriter implements Scope, Block {
  private readonly constants = new Map<number, Local>();
  private readonly prologue: Code[] = [];
  /** Those of a whole block. */
  readonly vectors: number[];
  /** By step, for each vector of a block. */
  private readonly values: Local[][] = [];
  readonly spare: Local;
  readonly cursors: Local[];
  private readonly rowStates: Local;
  private readonly laneNumbers: Local;
  private readonly sections: { steps: readonly Step[]; branch?: Branch }[];
  private readonly reloaded: Set<Step>;
  private readonly nans: NaNWatch;
  private readonly notes: PickNotes;

  constructor(
    private readonly program: Program,
    readonly declare: Declare,
    private readonly row: Local,
  ) {
    this.spare = declare('v128');
    this.vectors = program.steps.length <= MAX_STEPS_IN_BLOCKS ? FOUR_VECTORS : ONE_VECTOR;
    this.rowStates = this.early('i32', i32.load(ADDRESSES_AT));
    this.cursors = program.columnTypes.map(({ bytes }, column) =>
      this.early('i32', i32.add(i32.load(ADDRESSES_AT + 4 * (1 + column)), i32.mul(row, bytes))),
    );
    this.laneNumbers = this.early('v128', [v128.store(SCRATCH_AT, v128.const(0, 1, 2, 3)), v128.load(SCRATCH_AT)]);
    this.nans = new NaNWatch(this, program);
    this.notes = new PickNotes(this);
    const sections = schedule(program, this.vectors === FOUR_VECTORS);
    const uniforms = program.steps.filter(({ varies }) => !varies);
    const ordered = { ...program, steps: uniforms.concat(...sections.map(({ steps }) => steps)) };
    this.sections = sections.map(({ steps, mask }) => ({ steps, branch: mask && new Branch(ordered, steps, mask) }));
    this.reloaded = new Set(sections.some(({ mask }) => mask) ? reloadedColumns(program) : []);
    // Engines take longer to compile a function with many variables, so steps share them.
    const slots = allocateSlots({ ...ordered, steps: ordered.steps.map(withSwappedSides) });
    const bySlot: Local[][] = [];
    for (const step of program.steps) {
      const shared = step.varies ? undefined : this.uniform(step);
      bySlot[slots[step.id]] ??= this.vectors.map(() => shared ?? declare('v128'));
      this.values.push(bySlot[slots[step.id]]);
    }
  }

  /** Rows before `plainEnd` are all present, and go in whole blocks. The rest go four at a time, under a mask. */
  write(plainEnd: Code, end: Code): Code {
    const { row, program, vectors } = this;
    const present = this.declare('v128');
    const inRange = i32x4.lt_s(this.rowNumbers(0), i32x4.splat(end));
    const absent = i32x4.eq(loadRows(BYTE_COLUMN, i32.add(this.rowStates, row), 0), this.constant(ROW_ABSENT));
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
    return [this.prologue, loops, program.picks ? this.notes.list(this.rowStates) : 0];
  }

  /** Goes through memory, or else V8 would build it anew on each turn of a loop. */
  readonly constant = (bits: number): Local => {
    const word = bits | 0;
    const local =
      this.constants.get(word) ?? this.early('v128', [i32.store(SCRATCH_AT, word), v128.load32_splat(SCRATCH_AT)]);
    this.constants.set(word, local);
    return local;
  };

  early(type: 'i32' | 'v128', value: Code): Local {
    const local = this.declare(type);
    this.prologue.push(local.set(value));
    return local;
  }

  variable({ id }: Step, vector: number): Local {
    return this.values[id][vector];
  }

  read(step: Step, vector: number): Code {
    return this.reloaded.has(step) ? this.load(step.detail, vector) : this.variable(step, vector);
  }

  assign(steps: readonly Step[], vectors: number[]): Code {
    const code: Code[] = [];
    for (const step of steps) {
      if (this.reloaded.has(step)) continue;
      for (const vector of vectors) code.push(this.variable(step, vector).set(this.compute(step, vector)));
    }
    return code;
  }

  private uniform(step: Step): Local {
    return step.kind === 'constant' ? this.constant(step.detail) : this.early('v128', this.compute(step, 0));
  }

  private rowNumbers(vector: number): Code {
    return i32x4.add(i32x4.splat(i32.add(this.row, LANES * vector)), this.laneNumbers);
  }

  private load(column: number, vector: number): Code {
    const type = this.program.columnTypes[column];
    return loadRows(type, this.cursors[column], LANES * type.bytes * vector);
  }

  private compute(step: Step, vector: number): Code {
    const { kind, detail } = step;
    if (kind === 'constant') return this.constant(detail);
    if (kind === 'input') return v128.load32_splat(INPUTS_AT + 4 * detail);
    if (kind === 'column') return this.load(detail, vector);
    if (kind === 'row') return this.rowNumbers(vector);
    const inputs = withSwappedSides(step).operands.map((operand) => this.read(operand, vector));
    return SIMD_OPERATIONS[kind](this, inputs[0], inputs[1] ?? detail, inputs[2]);
  }

  private store(column: number, vector: number, value: Local, present?: Code): Code {
    const type = this.program.columnTypes[column];
    const write = (stored: Code): Code => storeRows(type, this.cursors[column], LANES * type.bytes * vector, stored);
    if (!present) return write(value);
    const blend = this.spare;
    // Loaded again, since lanes past this column's end may lie in one that was just written.
    const old = this.load(column, vector);
    return [
      blend.set(v128.bitselect(type.kind === 'float' ? this.nans.replaced(value) : value, old, present)),
      write(blend),
    ];
  }

  private block(vectors: number[], present?: Code): Code {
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
