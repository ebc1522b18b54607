import { type Code, f32x4, i32, type Local, v128, when, whileTrue } from '../../../wasm/index.js';
import { NAN_BITS } from '../../program/graph.js';
import type { Program } from '../../program/program.js';
import { floatStores, nanWitnesses } from '../nans.js';
import type { Scope } from './operations.js';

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

  /** `value`, with the stored NaN in place of any other. */
  replaced(value: Local): Code {
    return v128.bitselect(value, this.scope.constant(NAN_BITS), f32x4.eq(value, value));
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
        v128.store(address, this.replaced(value)),
        address.set(i32.add(address, 16)),
      ]),
    ]);
    return when(v128.any_true(f32x4.ne(this.sum, this.sum)), passes);
  }
}
