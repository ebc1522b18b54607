import { SavedWords } from '../arena/saved-words.js';
import { hashOf } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import { requireRows } from '../pool/require-rows.js';
import type { Rows } from '../pool/rows.js';
import { argumentValues } from './arguments.js';
import { type Compiled, compile } from './compile.js';
import {
  ARGUMENT_BITS,
  floatInputs,
  INDEX_OFFSET,
  inputs,
  NOT_A_NUMBER,
  RANDOM_KEY,
  RANDOM_OFFSET,
} from './program/inputs.js';
import type { BackendName } from './row-loop.js';
import { requireSeed, takeSeed } from './seeds.js';

export interface FormulaOptions {
  /** A whole number that chooses what `random()` gives. By default it comes from the table's name and the text. */
  seed?: number;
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
  private readonly compiled: Compiled;
  private readonly parameters: readonly string[];
  private readonly random: SavedWords | undefined = undefined;

  constructor(
    role: 'Kernel' | 'Spawner',
    private readonly table: Rows,
    parameters: readonly string[],
    text: string,
    options: FormulaOptions,
  ) {
    requireRows(`compile${role}()`, table);
    const owner = `${role} on ${table.label}`;
    requireKnownOptions(owner, options, ['seed']);
    const { seed } = options;
    if (seed !== undefined) requireSeed(owner, seed);
    this.owner = owner;
    this.compiled = compile(owner, table, parameters, text, role === 'Spawner');
    this.parameters = [...parameters];
    this.backend = this.compiled.loop.prepare(table, this.compiled.columnNames);
    if (!this.compiled.usesRandom) return;
    this.random = new SavedWords(table.arena, `random() of ${owner}`, 2, table.lifetime);
    this.random.words[KEY] =
      seed === undefined ? takeSeed(table.arena, this.random.lifetime, table.name + text) : hashOf(`${seed}`);
  }

  /** Makes `values` the arguments of the next `run`. Throws if the formula cannot run with them. */
  accept(values: Float64Array): void {
    const { table, random, parameters } = this;
    table.lifetime.requireLive();
    random?.lifetime.requireLive();
    // Whole-array calls, because unoptimised code boxes each float that it reads.
    if (values.fill(0, parameters.length).includes(NOT_A_NUMBER)) {
      const name = parameters[values.findIndex(Number.isNaN)];
      throw new RangeError(`${this.owner} was given NaN or undefined for "${name}".`);
    }
    floatInputs.set(values);
    inputs.set(values, ARGUMENT_BITS);
  }

  /** Runs with the arguments in `argumentValues`. */
  runOnAll(): void {
    this.accept(argumentValues);
    this.run(this.table.firstRow, this.table.endRow, 0);
  }

  /** Runs on the rows `from..to`, the first of which has the `index` given. */
  run(from: number, to: number, index: number): void {
    const { loop, columnNames } = this.compiled;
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
}
