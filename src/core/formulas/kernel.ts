import { callApart } from '../call-apart.js';
import type { Rows } from '../pool/rows.js';
import {
  type Arguments,
  argumentValues,
  directCalls,
  FEW_PARAMETERS,
  type OfNumbers,
  passAll,
  passFew,
} from './arguments.js';
import { Formula, type FormulaOptions } from './formula.js';
import type { BackendName } from './row-loop.js';
import { fromText } from './text.js';

/** Runs a formula on every row of its table. A call makes no garbage. A NaN or missing argument is a `RangeError`. */
export interface Kernel<Parameters extends readonly string[] = []> {
  (...values: Arguments<Parameters>): void;
  /** How it runs. Both ways give the same bits. */
  readonly backend: BackendName;
}

/**
 * Compiles a rule for one row into a loop over all rows of `table`. Call it at level load; the kernel dies with any table that it uses.
 * Throws `FormulaError` for a mistake in `text`. A formula that calls `random()` takes 64 bytes of the table's arena.
 */
export function compileKernel<const Parameters extends readonly string[]>(
  table: Rows,
  parameters: Parameters,
  text: string,
  options: FormulaOptions = {},
): Kernel<Parameters> {
  const formula = new Formula('Kernel', table, fromText(parameters, text), options);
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
  const kernel = Object.assign(formula.parameters.length <= FEW_PARAMETERS ? withFew : withAll, {
    backend: formula.backend,
  });
  directCalls.set(kernel, {
    takes: formula.parameters.join(', '),
    call(values) {
      for (let index = 0; index < formula.parameters.length; index++) argumentValues[index] = values[index];
      formula.runOnAll();
    },
  });
  return kernel;
}
