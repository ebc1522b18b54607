import { ROW_ABSENT } from '../../pool/rows.js';
import { type Code, type Declare, f32x4, i32, i32x4, type Local, v128, when, whileTrue } from '../../wasm/index.js';
import { BYTE_COLUMN } from '../program/column-types.js';
import { NAN_BITS } from '../program/graph.js';
import type { Program, Step } from '../program/program.js';
import { loadRows, storeRows } from './simd-columns.js';
import { type Scope, SIMD_OPERATIONS } from './simd-operations.js';
import { PickNotes } from './simd-picks.js';
import { INPUTS_AT, WORDS_AT } from './workspace.js';

const LANES = 4;
/** Up to this many steps for each row, the loop's own cost shows, so one turn does four vectors. */
const SHORT_BODY_STEPS = 12;

/** Writes the function that runs a program on a range of rows. */
export class SimdWriter implements Scope {
  /** What the function expects at `WORDS_AT`. The addresses at the start are left to the caller. */
  readonly words: number[];
  /** Loaded before the loops. V8 would build a `v128.const` anew on each turn. */
  private readonly constants = new Map<number, Local>();
  private readonly prologue: Code[] = [];
  /** By step. */
  private readonly values: Local[] = [];
  /** The address of each column's element at `row`. */
  private readonly cursors: Local[];
  private readonly rowStates: Local;
  private readonly laneNumbers: Local;
  private readonly notes: PickNotes;

  constructor(
    private readonly program: Program,
    readonly declare: Declare,
    private readonly row: Local,
  ) {
    this.words = new Array(1 + program.columnTypes.length).fill(0);
    this.rowStates = this.early('i32', i32.load(WORDS_AT));
    this.cursors = program.columnTypes.map(({ bytes }, column) =>
      this.early('i32', i32.add(i32.load(WORDS_AT + 4 * (1 + column)), i32.mul(row, bytes))),
    );
    this.laneNumbers = this.early('v128', v128.load(WORDS_AT + 4 * this.words.length));
    this.words.push(0, 1, 2, 3);
    this.notes = new PickNotes(this);
    for (const step of program.steps) {
      if (step.kind === 'constant') this.values.push(this.constant(step.detail));
      else this.values.push(step.varies ? declare('v128') : this.early('v128', this.compute(step, 0)));
    }
  }

  /** Rows before `plainEnd` are all present, and go in whole blocks. The rest go four at a time, under a mask. */
  write(plainEnd: Code, end: Code): Code {
    const { row, program } = this;
    const vectors = program.steps.filter((step) => step.varies).length <= SHORT_BODY_STEPS ? 4 : 1;
    const present = this.declare('v128');
    const inRange = i32x4.lt_s(this.rowNumbers(0), i32x4.splat(end));
    const absent = i32x4.eq(loadRows(BYTE_COLUMN, i32.add(this.rowStates, row), 0), this.constant(ROW_ABSENT));
    const blocksEnd = this.early('i32', i32.sub(plainEnd, LANES * vectors - 1));
    const loops = [
      whileTrue(i32.lt_s(row, blocksEnd), [this.block(vectors), this.advance(vectors)]),
      whileTrue(i32.lt_s(row, end), [
        when(v128.any_true(present.tee(v128.andnot(inRange, absent))), this.block(1, present)),
        this.advance(1),
      ]),
    ];
    return [this.prologue, loops, program.picks ? this.notes.list(this.rowStates) : 0];
  }

  readonly constant = (bits: number): Local => {
    const word = bits | 0;
    const local =
      this.constants.get(word) ?? this.early('v128', v128.load32_splat(WORDS_AT + 4 * (this.words.push(word) - 1)));
    this.constants.set(word, local);
    return local;
  };

  /** A variable that is set before the loops. */
  private early(type: 'i32' | 'v128', value: Code): Local {
    const local = this.declare(type);
    this.prologue.push(local.set(value));
    return local;
  }

  private rowNumbers(vector: number): Code {
    return i32x4.add(i32x4.splat(i32.add(this.row, LANES * vector)), this.laneNumbers);
  }

  private load(column: number, vector: number): Code {
    const type = this.program.columnTypes[column];
    return loadRows(type, this.cursors[column], LANES * type.bytes * vector);
  }

  private compute({ kind, detail, operands }: Step, vector: number): Code {
    if (kind === 'constant') return this.constant(detail);
    if (kind === 'input') return v128.load32_splat(INPUTS_AT + 4 * detail);
    if (kind === 'column') return this.load(detail, vector);
    if (kind === 'row') return this.rowNumbers(vector);
    const [a, b = detail, c] = operands.map(({ id }): Code => this.values[id]);
    return SIMD_OPERATIONS[kind](this, a, b, c);
  }

  private store(column: number, vector: number, value: Code, present?: Code): Code {
    const type = this.program.columnTypes[column];
    const stored = this.declare('v128');
    return [
      stored.set(
        type.kind === 'float' ? v128.bitselect(value, this.constant(NAN_BITS), f32x4.eq(value, value)) : value,
      ),
      // Loaded again, since lanes past this column's end may lie in one that was just written.
      present ? stored.set(v128.bitselect(stored, this.load(column, vector), present)) : [],
      storeRows(type, this.cursors[column], LANES * type.bytes * vector, stored),
    ];
  }

  private block(vectors: number, present?: Code): Code {
    const { values, program } = this;
    const { steps, stores, picks } = program;
    const masks = Array.from({ length: vectors }, () => this.declare('v128'));
    const work = masks.map((mask, vector) => [
      steps.filter((step) => step.varies).map((step) => values[step.id].set(this.compute(step, vector))),
      stores.map(({ column, value }) => this.store(column, vector, values[value.id], present)),
      picks ? mask.set(present ? v128.and(values[picks.id], present) : values[picks.id]) : [],
    ]);
    return [work, picks ? this.notes.note(this.row, masks) : []];
  }

  private advance(vectors: number): Code {
    const { row, cursors, program } = this;
    const rows = LANES * vectors;
    return [
      cursors.map((cursor, column) => cursor.set(i32.add(cursor, rows * program.columnTypes[column].bytes))),
      row.set(i32.add(row, rows)),
    ];
  }
}
