import type { Lifetime } from '../arena/lifetime.js';
import { SavedWords } from '../arena/saved-words.js';
import { hashOf } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import { requireRows } from '../pool/require-rows.js';
import type { Rows } from '../pool/rows.js';
import { argumentValues } from './arguments.js';
import { type Compiled, compile } from './compile.js';
import { FormulaError, Mistake } from './language/error.js';
import type { FormulaTree } from './language/syntax.js';
import {
  ARGUMENT_BITS,
  floatInputs,
  INDEX_OFFSET,
  indexOfNaN,
  inputs,
  RANDOM_KEY,
  RANDOM_OFFSET,
} from './program/inputs.js';
import type { BackendName } from './row-loop.js';
import { requireSeed, takeSeed } from './seeds.js';

export interface FormulaOptions {
  /** What errors call it. */
  name?: string;
  /** A whole number that chooses what `random()` gives. By default, each formula of an arena has another. */
  seed?: number;
  /** The outside things that the text names: typed arrays, tables, grids, functions, and numbers, which are constants. */
  uses?: Readonly<Record<string, object | number | boolean>>;
}

/** A formula as the user gave it. */
export interface FormulaSource {
  /** Errors quote it, and the default seed comes from it. */
  readonly text: string;
  /** Throws a `Mistake`, or a `TypeError` that names `owner`. */
  read(owner: string): FormulaTree;
}

// The words of the random state.
const POSITION = 0;
const KEY = 1;
/** Where the position wraps and the key moves on. Sums with a row's number stay small integers. */
const SEQUENCE_LENGTH = 1 << 29;

/** A compiled formula, bound to one table and its own random state. */
export class Formula {
  /** How errors name it. */
  readonly owner: string;
  readonly backend: BackendName;
  readonly parameters: readonly string[];
  /** Dropped when a lifetime ends, so that a formula which is kept does not keep a level's memory. */
  private compiled: Compiled | undefined;
  /** Those of its tables and of its random state. */
  private readonly lifetimes: Lifetime[];
  private readonly random: SavedWords | undefined = undefined;

  constructor(
    role: 'Kernel' | 'Spawner',
    private readonly table: Rows,
    source: FormulaSource,
    options: FormulaOptions,
  ) {
    requireRows(`compile${role}()`, table);
    const owner = `${role}${options?.name ? ` "${options.name}"` : ''} on ${table.label}`;
    requireKnownOptions(owner, options, ['name', 'seed', 'uses']);
    const { seed, uses = {} } = options;
    if (seed !== undefined) requireSeed(owner, seed);
    try {
      const tree = source.read(owner);
      this.parameters = tree.parameters;
      this.compiled = compile(owner, tree, { table, uses, spawns: role === 'Spawner' });
    } catch (error) {
      throw error instanceof Mistake ? new FormulaError(owner, source.text, error) : error;
    }
    const { loop, columnNames, tables, usesRandom } = this.compiled;
    this.owner = owner;
    this.backend = loop.prepare(table, columnNames);
    this.lifetimes = tables.map(({ lifetime }) => lifetime);
    for (const lifetime of this.lifetimes) lifetime.requireLive();
    if (usesRandom) {
      // Saved bytes know the state by this label, so it leaves out the formula's name.
      this.random = new SavedWords(table.arena, `random() of ${role} on ${table.label}`, 2, table.lifetime);
      const { words, lifetime } = this.random;
      words[KEY] = seed === undefined ? takeSeed(table.arena, lifetime, table.name + source.text) : hashOf(`${seed}`);
      this.lifetimes.push(lifetime);
    }
    this.endWithLifetimes();
  }

  /** Makes `values` the arguments of the next `run`. Throws if the formula cannot run with them. */
  accept(values: Float64Array): Compiled {
    const { compiled, parameters, lifetimes } = this;
    for (let index = 0; index < lifetimes.length; index++) lifetimes[index].requireLive();
    // Whole-array calls, because unoptimised code boxes each float that it reads.
    floatInputs.set(values);
    inputs.set(values, ARGUMENT_BITS);
    const bad = indexOfNaN(parameters.length);
    if (bad >= 0) throw new RangeError(`${this.owner} was given NaN or undefined for "${parameters[bad]}".`);
    (compiled as Compiled).host.requireReady();
    return compiled as Compiled;
  }

  /** Runs with the arguments in `argumentValues`. */
  runOnAll(): void {
    const { effects } = this.accept(argumentValues).host;
    const start = effects.begin();
    try {
      this.run(this.table.firstRow, this.table.endRow, 0);
    } finally {
      effects.finish(start);
    }
  }

  /** Runs on the rows `from..to`, the first of which has the `index` given. Their effects wait in the log. */
  run(from: number, to: number, index: number): void {
    const { loop, columnNames } = this.compiled as Compiled;
    const words = this.random?.words;
    inputs[INDEX_OFFSET] = index - from;
    if (words) {
      inputs[RANDOM_OFFSET] = words[POSITION] - from;
      inputs[RANDOM_KEY] = words[KEY];
    }
    loop.run(this.table, columnNames, from, to);
    if (!words) return;
    const position = words[POSITION] + (to - from);
    words[POSITION] = position % SEQUENCE_LENGTH;
    if (position >= SEQUENCE_LENGTH) words[KEY]++;
  }

  private endWithLifetimes(): void {
    const cancels = this.lifetimes.map((lifetime) =>
      lifetime.onEnd(() => {
        this.compiled = undefined;
        for (const cancel of cancels) cancel();
      }),
    );
  }
}
