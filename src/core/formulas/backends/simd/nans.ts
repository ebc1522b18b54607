// Every stored NaN must have the same bits. A test before each store is costly, so whole blocks only keep a sum of what
// they store, and a second pass replaces the NaNs in the rare call where that sum is one.

import { type Code, f32x4, i32, type Local, v128, when, whileTrue } from '../../../wasm/index.js';
import { NAN_BITS } from '../../program/graph.js';
import type { Program, Step } from '../../program/program.js';
import type { Scope } from './operations.js';

/** Operations whose result is NaN if an operand is. */
const SPREAD_NAN = ['add', 'subtract', 'multiply', 'divide', 'min', 'max', 'negate', 'abs', 'sqrt'];

/** The stores whose NaNs must be replaced. */
const floatStores = ({ stores, columnTypes }: Program): Program['stores'] =>
  stores.filter(({ column }) => columnTypes[column].kind === 'float');

/** The stored floats to watch for NaN. After `x += vx * dt`, `x` answers for `vx` too. */
function nanWitnesses(program: Program): Step[] {
  const stored = new Set(floatStores(program).map(({ value }) => value));
  const answeredFor = new Set<Step>();
  for (const step of [...program.steps].reverse()) {
    if (!SPREAD_NAN.includes(step.kind) || !(stored.has(step) || answeredFor.has(step))) continue;
    for (const operand of step.operands) answeredFor.add(operand);
  }
  return [...stored].filter((step) => !answeredFor.has(step));
}

/** `value`, with the stored NaN in place of any other. */
export const withStoredNaN = ({ constant }: Scope, value: Local): Code =>
  v128.bitselect(value, constant(NAN_BITS), f32x4.eq(value, value));

/** By halves, so that few additions wait for another. */
function sumOf(terms: Code[]): Code {
  const half = terms.length >> 1;
  return half === 0 ? terms[0] : f32x4.add(sumOf(terms.slice(0, half)), sumOf(terms.slice(half)));
}

/** Whole blocks keep the sum. Rows under a mask are tested as they are stored. */
export class NaNWatch {
  private readonly sum: Local;

  constructor(
    private readonly scope: Scope,
    private readonly program: Program,
  ) {
    this.sum = scope.declare('v128');
  }

  /** Adds a block's stored floats to the sum. `values` has each step's vectors. */
  watch(values: Code[][]): Code {
    const watched = nanWitnesses(this.program).flatMap(({ id }) => values[id]);
    return this.sum.set(sumOf([...watched, this.sum]));
  }

  /** If need be, goes back over the `rows` rows before each written column's cursor. */
  replaceBefore(cursors: Local[], rows: Code): Code {
    const address = this.scope.declare('i32');
    const value = this.scope.declare('v128');
    const passes = floatStores(this.program).map(({ column }) => [
      address.set(i32.sub(cursors[column], i32.mul(rows, 4))),
      whileTrue(i32.lt_u(address, cursors[column]), [
        value.set(v128.load(address)),
        v128.store(address, withStoredNaN(this.scope, value)),
        address.set(i32.add(address, 16)),
      ]),
    ]);
    return when(v128.any_true(f32x4.ne(this.sum, this.sum)), passes);
  }
}
