import { type Code, call, type Declare, drop, i32, i32x4, type Local, v128, when } from '../../../wasm/index.js';
import type { Operation } from '../../program/graph.js';
import type { Program, Step } from '../../program/program.js';
import { allocateSlots } from '../slots.js';
import { gather, LANES } from './columns.js';
import { type Scope, SIMD_OPERATIONS } from './operations.js';
import { ADDRESSES_AT, CELL_BYTES, INPUTS_AT, STAGE_AT, VECTOR_AT } from './workspace.js';

/** A longer program is written for the least time that an engine takes to compile it. */
export const MAX_TUNED_STEPS = 600;
const MOST_INLINED = 4;

/** The module's first import, which takes a step's id and a count of lanes. */
export const HOST = 0;

/** Whether SIMD code leaves the step to the host. */
export const needsHost = ({ kind, detail }: Step, { sources }: Program): boolean =>
  kind === 'read'
    ? Boolean(sources?.[detail].isRemote)
    : ['rowOf', 'handleOf', 'nearest', 'along', 'effect'].includes(kind);

/** A `select` on a `not` swaps its sides instead. The `not` stays an operand, since a branch may test it. */
function withSwappedSides(step: Step): Step {
  if (step.kind !== 'select' || step.operands[0].kind !== 'not') return step;
  const [mask, ifTrue, ifFalse] = step.operands;
  return { ...step, operands: [mask.operands[0], ifFalse, ifTrue, mask] };
}

/** Sets a step's variables. `value` takes a vector, and its place among those that are being set. */
type Setter = (value: (vector: number, at: number) => Code) => Code;

/** Writes the code of a program's steps. A subclass says which rows are in the lanes. */
export abstract class StepWriter implements Scope {
  readonly spare: Local;
  readonly inlines: boolean;
  protected readonly prologue: Code[] = [];
  private readonly constants = new Map<string, Local>();
  private readonly addresses: Local[] = [];
  /** By step, a variable for each vector of a block. */
  protected readonly values: Local[][] = [];

  constructor(
    protected readonly program: Program,
    readonly declare: Declare,
  ) {
    this.spare = declare('v128');
    this.inlines = program.steps.filter(({ kind }) => kind === 'remainder').length <= MOST_INLINED;
  }

  /** The value of a `column`, `row` or `state` step, or of one that belongs to a loop. */
  protected abstract leaf(step: Step, vector: number): Code;

  /** Gives variables to `steps`, which are in the order that they run in, and works out those that do not vary. */
  protected allocate(steps: readonly Step[], vectors: number[]): void {
    // Engines take longer to compile a function with many variables, so steps share them.
    const slots = allocateSlots({ ...this.program, steps: steps.map(withSwappedSides) });
    const bySlot: Local[][] = [];
    for (const step of this.program.steps) {
      const shared = step.kind === 'constant' ? this.constant(step.detail) : !step.varies && this.declare('v128');
      bySlot[slots[step.id]] ??= vectors.map(() => shared || this.declare('v128'));
      this.values.push(bySlot[slots[step.id]]);
      if (shared && step.kind !== 'constant') this.prologue.push(this.assignOne(step, [0]));
    }
  }

  /** Goes through memory, or else V8 would build it anew on each turn of a loop. One word fills every lane. */
  readonly constant = (...words: number[]): Local => {
    const stores = words.map((word, lane) => i32.store(VECTOR_AT + 4 * lane, word));
    const load = words.length > 1 ? v128.load(VECTOR_AT) : v128.loadSplat(4, VECTOR_AT);
    const local = this.constants.get(`${words}`) ?? this.early('v128', [stores, load]);
    this.constants.set(`${words}`, local);
    return local;
  };

  /** `value`, by way of memory. That keeps V8 from moving the work into a loop that uses it. */
  protected settled(value: Code): Code {
    return [v128.store(VECTOR_AT, value), v128.load(VECTOR_AT)];
  }

  /** A variable that is set before the loops. */
  early(type: 'i32' | 'v128', value: Code): Local {
    const local = this.declare(type);
    this.prologue.push(local.set(value));
    return local;
  }

  variable({ id }: Step, vector: number): Local {
    return this.values[id][vector];
  }

  read(step: Step, vector: number): Code {
    return this.variable(step, vector);
  }

  /** 0 is that of the row states, and the columns follow. */
  protected address(index: number): Local {
    this.addresses[index] ??= this.early('i32', i32.load(ADDRESSES_AT + 4 * index));
    return this.addresses[index];
  }

  protected hostAddress(index: number): Local {
    return this.address(1 + this.program.columnTypes.length + index);
  }

  /** The lanes of `step`, as integers. One stands for all four, where they are known to be equal. */
  protected lanesOf(step: Step, vector: number): Code[] {
    return LANES.map((lane) => i32x4.extract_lane(this.read(step, vector), lane));
  }

  /** Has the host do `step`, and stands for what it returns. */
  protected callHost({ id, operands }: Step, vectors: number[]): Code {
    const stage = (operand: Step, index: number): Code =>
      vectors.map((vector, at) =>
        v128.store(STAGE_AT + CELL_BYTES * (1 + index) + 16 * at, this.read(operand, vector)),
      );
    return [operands.map(stage), call(HOST, id, LANES.length * vectors.length)];
  }

  protected assignOne(step: Step, vectors: number[]): Code {
    const { kind, detail, operands } = step;
    const set: Setter = (value) => vectors.map((vector, at) => this.variable(step, vector).set(value(vector, at)));
    const operation = SIMD_OPERATIONS[kind as Operation];
    if (operation) {
      return set((vector) => {
        const [a, b = detail, c] = withSwappedSides(step).operands.map((operand) => this.read(operand, vector));
        return operation(this, a, b, c);
      });
    }
    if (kind === 'input') return set(() => v128.loadSplat(4, INPUTS_AT + 4 * detail));
    if (needsHost(step, this.program)) return this.leaveToHost(step, vectors, set);
    const source = kind === 'read' && this.program.sources?.[detail];
    if (!source) return set((vector) => this.leaf(step, vector));
    return set((vector) => gather(source.type, this.hostAddress(detail), this.lanesOf(operands[0], vector)));
  }

  private leaveToHost(step: Step, vectors: number[], set: Setter): Code {
    const { kind, operands } = step;
    const results = kind === 'effect' ? [] : set((_, at) => v128.load(STAGE_AT + 16 * at));
    const always = [drop(this.callHost(step, vectors)), results];
    if (kind === 'read' || this.program.steps.length > MAX_TUNED_STEPS) return always;
    // The host gives 0 to the lanes that its mask leaves out.
    const masks = vectors.map((vector) => this.read(operands[0], vector));
    return when(
      v128.any_true(masks.reduce((a, b) => v128.or(a, b))),
      always,
      set(() => this.constant(0)),
    );
  }
}
