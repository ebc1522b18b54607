// A program with loops works on four rows that lie near each other, so that they can share their candidates. Each
// candidate in turn is tested against all four, which keeps every row's loop in sequence.

import { ROW_ABSENT } from '../../../pool/rows.js';
import { QUERY_DISTANCE, RUN_FROM, RUN_LANES, RUN_TO, RUN_WORDS } from '../../../sorted-rows.js';
import {
  type Code,
  call,
  type Declare,
  doWhile,
  f32x4,
  i32,
  i32x4,
  type Local,
  v128,
  type WasmFunction,
  when,
  whileTrue,
} from '../../../wasm/index.js';
import { BYTE_COLUMN } from '../../program/column-types.js';
import { isLoop, NAN_BITS, SEARCH_QUERY } from '../../program/graph.js';
import type { Program, Step } from '../../program/program.js';
import { gather, LANES, scatter } from './columns.js';
import { withStoredNaN } from './nans.js';
import { costOf } from './schedule.js';
import { HOST, StepWriter } from './step-writer.js';
import { BATCH_TURNS, GRID_ARRAYS, RUNS_BYTES, TURN_BYTES } from './workspace.js';

/** A cheaper body runs for every candidate. For a dearer one, those that are near any of the four rows are listed first. */
const LEAST_LISTED_COST = 20;

/** What the steps in a loop's body can read of its turn. */
interface Turn {
  readonly others: Code;
  readonly gaps: Code;
  /** The row, if all lanes have the same one. */
  readonly other?: Code;
}

/** Writes the function that runs a program with loops on a list of rows. */
class SearchWriter extends StepWriter {
  private readonly rows: Local[];
  /** Where the four rows are listed, and the end of that list. */
  private readonly cursor: Local;
  private readonly listEnd: Local;
  private readonly turns = new Map<Step, Turn>();
  /** The place of the list of rows among the host's addresses. */
  private readonly lists: number;

  constructor(program: Program, declare: Declare, from: Code, to: Code) {
    super(program, declare);
    const { steps, sources = [], grids = [] } = program;
    this.lists = sources.length + GRID_ARRAYS.length * grids.length;
    this.rows = LANES.map(() => declare('i32'));
    [this.cursor, this.listEnd] = [from, to].map((index) =>
      this.early('i32', i32.add(this.hostAddress(this.lists), i32.shl(index, 2))),
    );
    this.allocate(steps, [0]);
  }

  /** Past its end, the list repeats its last row. Those lanes count as absent. */
  write(): Code {
    const { program, rows, cursor, spare } = this;
    const store = ({ column, value }: Program['stores'][number]): Code => {
      const [type, stored] = [program.columnTypes[column], this.variable(value, 0)];
      return [
        spare.set(type.kind === 'float' ? withStoredNaN(this, stored) : stored),
        scatter(type, this.address(1 + column), rows, spare),
      ];
    };
    const loop = whileTrue(i32.lt_u(cursor, this.listEnd), [
      rows.map((row, lane) => row.set(i32.load(cursor, 4 * lane))),
      this.steps(0, program.steps.length, 0),
      program.stores.map(store),
      cursor.set(i32.add(cursor, 16)),
    ]);
    return [this.prologue, loop, 0];
  }

  protected leaf({ kind, detail, operands }: Step): Code {
    const { rows, cursor } = this;
    if (kind === 'column') return gather(this.program.columnTypes[detail], this.address(1 + detail), rows);
    if (kind === 'row') return v128.load(cursor);
    if (kind === 'state') {
      const isListed = i32x4.lt_s(this.constant(0, 4, 8, 12), i32x4.splat(i32.sub(this.listEnd, cursor)));
      return v128.bitselect(gather(BYTE_COLUMN, this.address(0), rows), this.constant(ROW_ABSENT), isListed);
    }
    const turn = this.turns.get(operands[0]) as Turn;
    return kind === 'other' ? turn.others : kind === 'gap' ? turn.gaps : this.variable(operands[0], 0);
  }

  protected override lanesOf(step: Step): Code[] {
    const other = step.kind === 'other' && this.turns.get(step.operands[0])?.other;
    return other ? [other] : step.kind === 'row' ? this.rows : super.lanesOf(step, 0);
  }

  private steps(from: number, to: number, depth: number): Code {
    const { steps } = this.program;
    const code: Code[] = [];
    for (let id = from; id < to; id++) {
      const step = steps[id];
      const [first, second] = step.operands.map((operand) => this.variable(operand, 0));
      if (isLoop(step)) {
        id = steps.findIndex(({ kind, operands }) => kind === 'end' && operands[0] === step);
        const loop = step.kind === 'within' ? this.within : this.along;
        code.push(when(v128.any_true(first), loop.call(this, step, id, depth + 1)));
      } else if (step.kind === 'next') code.push(first.set(second));
      else if (step.varies) code.push(this.assignOne(step, [0]));
    }
    return code;
  }

  /** The host lists each lane's rows. */
  private along(search: Step, endId: number, depth: number): Code {
    const [turn, end] = [this.declare('i32'), this.declare('i32')];
    const found = this.variable(search, 0);
    this.turns.set(search, { others: v128.and(v128.load(turn), found), gaps: v128.load(turn, 16) });
    return [
      turn.set(this.hostAddress(this.lists + depth)),
      end.set(i32.add(turn, i32.mul(this.callHost(search, [0]), TURN_BYTES))),
      whileTrue(i32.lt_u(turn, end), [
        found.set(i32x4.lt_s(this.constant(-1), v128.load(turn))),
        this.steps(search.id + 1, endId, depth),
        turn.set(i32.add(turn, TURN_BYTES)),
      ]),
    ];
  }

  /** The grid lists runs of slots, and this tests them as `listWithin` does in JavaScript. */
  private within(search: Step, endId: number, depth: number): Code {
    const { declare, spare } = this;
    const { steps, sources = [], grids = [], searches = [] } = this.program;
    const grid = searches[search.detail];
    const { axes, hasRadius } = grids[grid];
    const [rows, rowStates, ...columns] = GRID_ARRAYS.map((_, index) =>
      this.hostAddress(sources.length + GRID_ARRAYS.length * grid + index),
    );
    const [mask, ownRows, ...query] = search.operands.map((operand) => this.variable(operand, 0));
    const distance = query[QUERY_DISTANCE];
    const list = this.hostAddress(this.lists + depth);
    // A slot is kept as its offset in bytes.
    const [run, runsEnd, slot, slotsEnd, other, turn, turnsEnd] = Array.from({ length: 7 }, () => declare('i32'));
    const [limit, found] = [declare('v128'), this.variable(search, 0)];

    const [ofRows, ...ofSlot] = [rows, ...columns].map((array) => v128.loadSplat(4, i32.add(array, slot)));
    const radius = ofSlot[3];
    const square = query
      .slice(0, axes)
      .map((coordinate, axis) => f32x4.mul(spare.tee(f32x4.sub(ofSlot[axis], coordinate)), spare))
      .reduce((sum, term) => f32x4.add(sum, term));
    const isPositive = (reach: Code): Code => f32x4.le(this.constant(0), reach);
    const isNear = hasRadius
      ? v128.and(f32x4.le(square, f32x4.mul(spare.tee(f32x4.add(limit, radius)), spare)), isPositive(spare))
      : f32x4.le(square, limit);
    const isOwnTable = search.operands[SEARCH_QUERY - 1].kind === 'row';

    // A lane that the run does not serve gets a limit of NaN, which no candidate passes.
    const [laneBits, nan] = [this.constant(1, 2, 4, 8), this.constant(NAN_BITS)];
    const isServed = i32x4.eq(v128.and(v128.loadSplat(4, i32.add(run, 4 * RUN_LANES)), laneBits), laneBits);
    const laneLimit = hasRadius ? distance : v128.bitselect(f32x4.mul(distance, distance), nan, isPositive(distance));
    const isAlive = i32.eqz(i32.load8_u(i32.add(rowStates, other.tee(i32.load(i32.add(rows, slot))))));
    const findRuns = runsEnd.set(
      call(HOST + 1 + grid, query.slice(0, 3), distance, i32x4.bitmask(mask), run.tee(list)),
    );
    const hasRuns = i32.lt_u(run, runsEnd);
    const nextRun = (forEachCandidate: Code): Code => [
      slot.set(i32.shl(i32.load(run, 4 * RUN_FROM), 2)),
      slotsEnd.set(i32.shl(i32.load(run, 4 * RUN_TO), 2)),
      limit.set(this.settled(v128.bitselect(laneLimit, nan, isServed))),
      doWhile(forEachCandidate, i32.lt_u(slot.tee(i32.add(slot, 4)), slotsEnd)),
      run.set(i32.add(run, 4 * RUN_WORDS)),
    ];

    const gaps = hasRadius ? f32x4.sub(f32x4.sqrt(square), radius) : square;
    this.turns.set(search, { other, others: i32x4.splat(other), gaps });
    const body = this.steps(search.id + 1, endId, depth);
    const visit = (lanes: Code): Code =>
      when(isAlive, [found.set(isOwnTable ? v128.andnot(lanes, i32x4.eq(ofRows, ownRows)) : lanes), body]);
    if (costOf(steps.slice(search.id + 1, endId)) < LEAST_LISTED_COST)
      return [findRuns, whileTrue(hasRuns, nextRun(visit(isNear)))];

    // Every candidate is written, and only a near one is kept, so the processor has no branch to mispredict.
    const keep = [
      v128.store(turnsEnd, found.tee(isNear)),
      i32.store(turnsEnd, slot, 16),
      turnsEnd.set(i32.add(turnsEnd, i32.mul(v128.any_true(found), TURN_BYTES))),
    ];
    const batch = [
      turn.set(turnsEnd.tee(i32.add(list, RUNS_BYTES))),
      doWhile(nextRun(keep), i32.and(hasRuns, i32.lt_u(i32.sub(turnsEnd, turn), BATCH_TURNS * TURN_BYTES))),
      whileTrue(i32.lt_u(turn, turnsEnd), [
        slot.set(i32.load(turn, 16)),
        visit(v128.load(turn)),
        turn.set(i32.add(turn, TURN_BYTES)),
      ]),
    ];
    return [findRuns, whileTrue(hasRuns, batch)];
  }
}

export const searchLoop = (program: Program): WasmFunction => ({
  parameters: 3,
  returns: 'i32',
  body: (declare, from, _plainEnd, to) => new SearchWriter(program, declare, from, to).write(),
});
