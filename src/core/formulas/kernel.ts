import type { Rows } from '../pool/rows.js';
import { type Arguments, Formula, type FormulaOptions, type Give, give } from './formula.js';
import type { BackendName } from './row-loop.js';

/** Runs a formula on every row of its table. A call makes no garbage. A NaN or missing argument is a `RangeError`. */
export interface Kernel<Parameters extends readonly string[] = []> {
  (...values: Arguments<Parameters>): void;
  /** How it runs. Both ways give the same bits. */
  readonly backend: BackendName;
}

/**
 * Compiles a rule for one row into a loop over all rows of `table`. Call it at level load; the kernel dies with the table.
 * Throws `FormulaError` for a mistake in `text`. A formula that calls `random()` takes 64 bytes of the table's arena.
 */
export function compileKernel<const Parameters extends readonly string[]>(
  table: Rows,
  parameters: Parameters,
  text: string,
  options: FormulaOptions = {},
): Kernel<Parameters> {
  const formula = new Formula('Kernel', table, parameters, text, options);
  const kernel: Give = (a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15) => {
    give(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15);
    formula.runOnAll();
  };
  return Object.assign(kernel, { backend: formula.backend });
}
