// Gives each pass its loop, and each value its place: a register, or the float column that holds it in any case.

import { lastReadersOf, type Program, type Step } from '../../program/program.js';
import { nanWitnesses } from '../nans.js';
import { allocateSlots } from '../slots.js';
import { LOADS, STORES } from './column-loops.js';
import { type Instruction, instruction, NONE, ROW } from './instruction.js';
import { LANE_LOOPS } from './lane-loops.js';
import { LEAF_LOOPS } from './leaf-loops.js';
import { LIST_LOOPS } from './list-loops.js';
import { lower, type PassKind } from './lower.js';
import { type Loop, REGISTER_WORDS } from './registers.js';
import { PAIRED, WIDE_LOOPS } from './wide-loops.js';

type Pass = Step<PassKind>;

/**
 * Enough to hide the cost of choosing a loop. With twice as many, V8 may optimise a loop but not its first turn, which
 * then boxes floats.
 */
const MAX_LANES = 512;

const UPDATES: readonly PassKind[] = ['updateLinear', 'updateScaled', 'updateListed'];

export class Plan {
  /** How many rows the registers hold. */
  readonly lanes: number;
  /** Works out, in one lane, what is the same for every row. */
  readonly setUp: Instruction[] = [];
  /** Copies that to the other lanes, for the loops that read them all. */
  readonly spreads: Instruction[];
  readonly body: Instruction[] = [];
  readonly stores: Instruction[] = [];
  /** The register that lists the picked lanes. */
  readonly picks: number;

  private readonly program: Program<PassKind>;
  private readonly slots: number[];
  private readonly lastReaders: number[];
  /** The columns in which a NaN must be noticed. */
  private readonly watched: number[];
  /** The values that lie in a column, and have not been loaded from it. */
  private readonly columnOf = new Map<Pass, number>();
  /** By pass, the register of the list that its lanes were gathered with. */
  private readonly lists: number[] = [];
  private readonly spread = new Set<Pass>();

  /** With `inPlace`, it works in the columns, and so needs a multiple of `WIDTH` rows, none of them absent. */
  constructor(
    source: Program,
    private readonly inPlace: boolean,
  ) {
    const program = lower(source, inPlace);
    this.program = program;
    this.slots = allocateSlots(program);
    this.lastReaders = lastReadersOf(program);
    const witnesses = nanWitnesses(source);
    this.watched = source.stores.filter(({ value }) => witnesses.includes(value)).map(({ column }) => column);
    const registerCount = new Set(this.slots).size;
    this.lanes = MAX_LANES;
    while (this.lanes * registerCount > REGISTER_WORDS) this.lanes >>= 1;

    for (const pass of program.steps) this.add(pass);
    for (const { column, value } of program.stores) this.store(column, value);
    this.picks = program.picks ? this.registerOf(program.picks) : NONE;
    this.spreads = [...this.spread].map((pass) => instruction(LEAF_LOOPS.spread, { to: this.registerOf(pass) }));
  }

  private registerOf({ id }: Pass): number {
    return this.slots[id] * this.lanes;
  }

  private kindOf(column: number): keyof typeof LOADS {
    const { kind } = this.program.columnTypes[column];
    return kind === 'clamped' ? 'unsigned' : kind;
  }

  /** The register of `pass`, once each of its lanes holds the value. */
  private inRegister(pass: Pass): number {
    const to = this.registerOf(pass);
    const source = this.columnOf.get(pass);
    if (!pass.varies) this.spread.add(pass);
    if (source === undefined) return to;
    this.columnOf.delete(pass);
    const kind = this.kindOf(source);
    this.body.push(instruction(this.inPlace && kind === 'float' ? WIDE_LOOPS.load : LOADS[kind], { to, source }));
    return to;
  }

  private add(pass: Pass): void {
    const { kind, detail, operands } = pass;
    const to = this.registerOf(pass);
    this.lists.push(this.listOf(pass));
    if (kind === 'constant') {
      this.setUp.push(instruction(LEAF_LOOPS.constant, { to, a: detail >>> 16, b: detail & 0xffff }));
    } else if (kind === 'input') this.setUp.push(instruction(LEAF_LOOPS.input, { to, a: detail }));
    else if (kind === 'row') this.body.push(instruction(LEAF_LOOPS.row, { to }));
    else if (kind === 'column') {
      this.columnOf.set(pass, detail);
      if (!this.inPlace || this.kindOf(detail) !== 'float') this.inRegister(pass);
    } else if (!pass.varies) {
      const [a, b = detail, c] = operands.map((operand) => this.registerOf(operand));
      this.setUp.push(instruction(loopOf(kind), { to, a, b, c }));
    } else if (UPDATES.includes(kind)) this.update(pass);
    else this.emit(pass, operands, { to });
  }

  /** What is worked out from gathered lanes has as many, until a merge. */
  private listOf({ kind, operands }: Pass): number {
    if (kind === 'gather') return this.registerOf(operands[1]);
    const lanes = operands.find(({ varies }) => varies);
    return lanes && kind !== 'merge' ? this.lists[lanes.id] : NONE;
  }

  private update(pass: Pass): void {
    const [old, ...operands] = pass.operands;
    if (this.lastReaders[old.id] !== pass.id) this.inRegister(old);
    this.emit(pass, operands, { target: old.detail, c: Number(this.watched.includes(old.detail)) });
    this.columnOf.set(pass, old.detail);
  }

  private emit({ kind, detail, id }: Pass, operands: readonly Pass[], result: Partial<Instruction>): void {
    const isWide = kind in WIDE_LOOPS;
    const source = isWide || kind === 'gather' ? this.columnOf.get(operands[0]) : undefined;
    const [a, b = detail, c = detail] = operands.map((operand, index) => {
      if (index === 0 && source !== undefined) return ROW;
      const isReadOnce = isWide && !operand.varies && !(index === 1 && PAIRED.some((paired) => paired === kind));
      return isReadOnce ? this.registerOf(operand) : this.inRegister(operand);
    });
    const loop = kind === 'gather' && source !== undefined ? LIST_LOOPS.gatherColumn : loopOf(kind);
    this.body.push(instruction(loop, { a, b, c, source, list: this.lists[id], ...result }));
  }

  private storeLoop(column: number): Loop {
    const kind = this.kindOf(column);
    if (!this.inPlace || this.program.columnTypes[column].bytes < 4) return STORES[kind];
    return kind === 'float' ? WIDE_LOOPS.storeFloats : WIDE_LOOPS.storeWords;
  }

  private store(target: number, value: Pass): void {
    if (!UPDATES.includes(value.kind) || value.operands[0].detail !== target) {
      this.stores.push(instruction(this.storeLoop(target), { a: this.inRegister(value), target }));
    } else if (value.kind === 'updateListed' && this.watched.includes(target)) {
      // The rows that it skipped may hold a NaN too.
      this.stores.push(instruction(WIDE_LOOPS.watch, { target }));
    }
  }
}

function loopOf(kind: PassKind): Loop {
  const tables: Record<string, Loop>[] = [LANE_LOOPS, WIDE_LOOPS, LIST_LOOPS];
  return tables.find((loops) => kind in loops)?.[kind] as Loop;
}
