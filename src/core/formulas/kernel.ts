import { callApart } from '../call-apart.js';
import type { Rows } from '../pool/rows.js';
import type { Schema } from '../pool/schema.js';
import {
  type Arguments,
  directCalls,
  FEW_PARAMETERS,
  type OfNumbers,
  type ParameterList,
  passAll,
  passFew,
  type TypedFormula,
} from './arguments.js';
import { type CompiledFormula, Formula, type FormulaOptions } from './formula.js';
import { type FormulaSource, fromFunction } from './source.js';
import { fromText } from './text.js';
import type { AnyRow, FormulaRow } from './typed/rows.js';

/** Runs a formula on every row of its table. A call makes no garbage. A NaN or missing argument is a `RangeError`. */
export interface Kernel<Parameters extends ParameterList = [], Row = AnyRow>
  extends CompiledFormula<TypedFormula<Row, Parameters>> {
  (...values: Arguments<Parameters>): void;
}

function kernelOf(table: Rows, source: FormulaSource, options: FormulaOptions | undefined): Kernel<number[]> {
  const formula = new Formula('Kernel', table, source, options);
  const { runOnAll } = formula;
  const none: [] = [];
  const withFew: OfNumbers<void> = (a, b, c, d) => {
    passFew(a, b, c, d);
    callApart(runOnAll, formula, none);
  };
  const withAll: OfNumbers<void> = (a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) => {
    passAll(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
    callApart(runOnAll, formula, none);
  };
  const kernel = formula.equip(formula.parameters.length <= FEW_PARAMETERS ? withFew : withAll);
  directCalls.set(kernel, {
    takes: formula.parameters.join(', '),
    takesCount: false,
    call: () => formula.runOnAll(),
  });
  return kernel;
}

/**
 * Compiles a rule for one row into a loop over all rows of `table`. The function needs framemem's bundler plugin, and is
 * never called itself. Compile at level load; the kernel dies with any table that it uses. Throws `FormulaError` for a
 * mistake. A formula that calls `random()` takes 64 bytes of the table's arena.
 */
export function compileKernel<Of extends Schema, Parameters extends number[]>(
  table: Rows<Of>,
  formula: (row: FormulaRow<Of>, ...values: Parameters) => void,
  options?: Omit<FormulaOptions, 'uses'>,
): Kernel<Parameters, FormulaRow<Of>>;
/** The same from text, which needs no plugin. */
export function compileKernel<const Parameters extends readonly string[]>(
  table: Rows,
  parameters: Parameters,
  text: string,
  options?: FormulaOptions,
): Kernel<Parameters>;
export function compileKernel(table: Rows, second: unknown, third?: unknown, fourth?: FormulaOptions): unknown {
  return typeof second === 'function'
    ? kernelOf(table, fromFunction(second), third as FormulaOptions)
    : kernelOf(table, fromText(second as string[], third as string, fourth?.uses), fourth);
}

/** For the bundler plugin, which uses it where a file has no text, so that the parser is left out. */
export const _compileKernel = ((table: Rows, formula: unknown, options?: FormulaOptions) =>
  kernelOf(table, fromFunction(formula), options)) as typeof compileKernel;
