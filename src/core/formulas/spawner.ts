import { badCount } from '../errors.js';
import { isCount } from '../numbers.js';
import { requireRows } from '../pool/require-rows.js';
import { ROW_ABSENT, type Rows } from '../pool/rows.js';
import { type Arguments, Formula, type FormulaOptions, give, given } from './formula.js';
import { floatInputs, SPAWN_COUNT } from './program/inputs.js';
import type { BackendName } from './row-loop.js';

/** A table that can add rows, as a `Pool` and a view of an entity pool can. */
export interface SpawnableRows extends Rows {
  /** A new row, or `NONE` and one refusal when the table is full. It may run any code. */
  trySpawn(): number;
  /** The first of `count` new adjacent rows. A table that has this runs none of the game's code in it. */
  spawnMany?(count: number): number;
}

/**
 * Spawns `count` rows, or as many as fit, runs a formula on them, and returns how many there were. A shortfall counts as
 * one refusal. A call makes no garbage. A NaN or missing argument is a `RangeError`, and spawns nothing.
 */
export interface Spawner<Parameters extends readonly string[] = []> {
  (count: number, ...values: Arguments<Parameters>): number;
  /** How it runs. Both ways give the same bits. */
  readonly backend: BackendName;
}

class Spawning {
  /** The arguments of each call that is under way. An observer may call any formula, even this one. */
  private readonly kept = [given.slice()];
  private depth = 0;

  constructor(
    private readonly table: SpawnableRows,
    private readonly formula: Formula,
  ) {}

  /** Runs with the arguments in `given`. */
  spawn(count: number): number {
    const { table, formula } = this;
    if (!isCount(count)) throw badCount(formula.owner, 'count', count);
    formula.accept(given);
    if (!table.spawnMany) return this.spawnOneByOne(count);
    const made = Math.min(count, table.capacity - table.count);
    const first = table.spawnMany(made);
    // Fails, and so counts the refusal.
    if (made < count) table.trySpawn();
    floatInputs[SPAWN_COUNT] = count;
    formula.run(first, first + made, 0);
    return made;
  }

  private spawnOneByOne(count: number): number {
    const { table, formula, kept } = this;
    kept[this.depth] ??= given.slice();
    const values = kept[this.depth++];
    values.set(given);
    try {
      for (let made = 0; made < count; made++) {
        const row = table.trySpawn();
        if (row < 0) return made;
        formula.accept(values);
        floatInputs[SPAWN_COUNT] = count;
        // An observer may have removed it again.
        const isPresent = row >= table.firstRow && row < table.endRow && table.rowStates[row] !== ROW_ABSENT;
        if (isPresent) formula.run(row, row + 1, made);
      }
      return count;
    } finally {
      this.depth--;
    }
  }
}

/**
 * Compiles a rule that gives a new row its first values. Besides what a kernel can name, it has `index`, from 0 in each
 * call, and `count`. Call it at level load; the spawner dies with the table. Throws `FormulaError` for a mistake in `text`.
 */
export function compileSpawner<const Parameters extends readonly string[]>(
  table: SpawnableRows,
  parameters: Parameters,
  text: string,
  options: FormulaOptions = {},
): Spawner<Parameters> {
  requireRows('compileSpawner()', table);
  if (!table.trySpawn)
    throw new TypeError(`compileSpawner() needs a table with trySpawn(), and ${table.label} has none.`);
  const formula = new Formula('Spawner', table, parameters, text, options);
  const spawning = new Spawning(table, formula);
  const spawner: (...values: number[]) => number = (
    count,
    a0,
    a1,
    a2,
    a3,
    a4,
    a5,
    a6,
    a7,
    a8,
    a9,
    a10,
    a11,
    a12,
    a13,
    a14,
    a15,
  ) => {
    give(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15);
    return spawning.spawn(count);
  };
  return Object.assign(spawner, { backend: formula.backend });
}
