import type { Lifetime } from '../arena/lifetime.js';
import type { Rows } from '../pool/rows.js';
import { argumentValues } from './arguments.js';
import { type Compiled, compile } from './compile.js';
import { FormulaError, Mistake } from './language/error.js';
import { ARGUMENT_BITS, floatInputs, INDEX_OFFSET, indexOfNaN, inputs } from './program/inputs.js';
import type { RandomState } from './random-state.js';
import type { BackendName } from './row-loop.js';
import type { FormulaSource, Outside } from './source.js';

/** One version of a formula, compiled. A call keeps to the rule that it began with, even if that is replaced meanwhile. */
export class Rule {
  readonly compiled: Compiled;
  readonly backend: BackendName;
  readonly parameters: readonly string[];
  readonly outside: Outside | undefined;
  /** What a call runs with: its arguments, and then the outside numbers. */
  readonly values: Float64Array;
  /** Those of its tables. */
  readonly lifetimes: Lifetime[];
  readonly needsRandom: boolean;
  /** The formula sets it, if the rule needs it. */
  random: RandomState | undefined = undefined;
  /** Of `values`. */
  private readonly names: readonly string[];

  constructor(
    private readonly owner: string,
    private readonly table: Rows,
    spawns: boolean,
    readonly source: FormulaSource,
  ) {
    try {
      const { tree, outside, ...surroundings } = source.read(owner, spawns);
      this.parameters = tree.parameters;
      this.outside = outside;
      this.compiled = compile(owner, tree, { ...surroundings, table, spawns });
    } catch (error) {
      throw error instanceof Mistake ? new FormulaError(owner, source.text, error) : error;
    }
    const { loop, columnNames, tables, usesRandom, namesRandom } = this.compiled;
    // An outside constant may change and bring a dead `random()` to life. A replay must find the sequence where it was.
    this.needsRandom = this.outside ? namesRandom : usesRandom;
    this.values = this.outside?.values ?? argumentValues;
    this.names = [...this.parameters, ...(this.outside?.names ?? [])];
    this.backend = loop.prepare(table, columnNames);
    this.lifetimes = tables.map(({ lifetime }) => lifetime);
    for (const lifetime of this.lifetimes) lifetime.requireLive();
  }

  /** Makes `values` the inputs of the next `run`. Throws if the rule cannot run with them. */
  accept(values: Float64Array): void {
    const { names, lifetimes } = this;
    for (let index = 0; index < lifetimes.length; index++) lifetimes[index].requireLive();
    this.random?.lifetime.requireLive();
    // Whole-array calls, because unoptimised code boxes each float that it reads.
    floatInputs.set(values);
    inputs.set(values, ARGUMENT_BITS);
    const bad = indexOfNaN(names.length);
    if (bad >= 0) throw new RangeError(`${this.owner} was given NaN or undefined for "${names[bad]}".`);
    this.compiled.host.requireReady();
  }

  /** Runs on the rows `from..to`, the first of which has the `index` given. Their effects wait in the log. */
  run(from: number, to: number, index: number): void {
    const { compiled, random } = this;
    inputs[INDEX_OFFSET] = index - from;
    random?.offer(from);
    compiled.loop.run(this.table, compiled.columnNames, from, to);
    random?.advance(to - from);
  }
}
