import type { TypedArray } from '../../../typed-arrays.js';
import { listLengths } from './list-loops.js';
import { type Loop, registerFloats } from './registers.js';

/** As `to` or `a`, stands for the first of the rows at hand. */
export const ROW = -1;
/** In place of a column, or of a list. */
export const NONE = -1;

/** A loop and its arguments. */
export interface Instruction {
  readonly loop: Loop;
  readonly to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  /** The numbers of the columns that `a` and `to` lie in. */
  readonly source: number;
  readonly target: number;
  /** The register of a list, if it works on lanes that were gathered with that. */
  readonly list: number;
}

export const instruction = (
  loop: Loop,
  { to = ROW, a = ROW, b = 0, c = 0, source = NONE, target = NONE, list = NONE }: Partial<Instruction>,
): Instruction => ({ loop, to, a, b, c, source, target, list });

/** Works on the `n` rows from `row` on. Only stores can start at another lane than 0. */
export function perform(instructions: Instruction[], columns: TypedArray[], row: number, n: number, lane = 0): void {
  for (let index = 0; index < instructions.length; index++) {
    const { loop, to, a, b, c, source, target, list } = instructions[index];
    loop(
      list === NONE ? n : listLengths[list],
      to === ROW ? row : to,
      a === ROW ? row : a + lane,
      b,
      c,
      source === NONE ? registerFloats : columns[source],
      target === NONE ? registerFloats : columns[target],
    );
  }
}
