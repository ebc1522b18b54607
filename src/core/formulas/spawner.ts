import { callApart } from '../call-apart.js';
import { badCount } from '../errors.js';
import { isCount } from '../numbers.js';
import { requireRows } from '../pool/require-rows.js';
import { ROW_ABSENT, type Rows } from '../pool/rows.js';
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
import { floatInputs, SPAWN_COUNT } from './program/inputs.js';
import type { BackendName } from './row-loop.js';
import { fromText } from './text.js';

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
  private readonly kept = [argumentValues.slice()];
  private depth = 0;

  constructor(
    private readonly table: SpawnableRows,
    private readonly formula: Formula,
  ) {}

  spawn(count: number, values: Float64Array): number {
    const { table, formula } = this;
    if (!isCount(count)) throw badCount(formula.owner, 'count', count);
    const { effects } = formula.accept(values).host;
    const start = effects.begin();
    try {
      return table.spawnMany ? this.spawnTogether(count) : this.spawnOneByOne(count, values);
    } finally {
      effects.finish(start);
    }
  }

  private spawnTogether(count: number): number {
    const { table, formula } = this;
    const made = Math.min(count, table.capacity - table.count);
    const first = table.spawnMany?.(made) as number;
    // Fails, and so counts the refusal.
    if (made < count) table.trySpawn();
    floatInputs[SPAWN_COUNT] = count;
    formula.run(first, first + made, 0);
    return made;
  }

  private spawnOneByOne(count: number, values: Float64Array): number {
    const { table, formula, kept } = this;
    kept[this.depth] ??= values.slice();
    const own = kept[this.depth++];
    own.set(values);
    try {
      for (let made = 0; made < count; made++) {
        const row = table.trySpawn();
        if (row < 0) return made;
        formula.accept(own);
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
  if (!table.trySpawn) {
    throw new TypeError(`compileSpawner() needs a table with trySpawn(), and ${table.label} has none.`);
  }
  const formula = new Formula('Spawner', table, fromText(parameters, text), options);
  const spawning = new Spawning(table, formula);
  const { spawn } = spawning;
  // An array of numbers alone could become one of floats, whose elements are boxed on each call.
  const call: [count: number, values: Float64Array] = [0, argumentValues];
  const withFew: OfNumbers<number> = (count, a, b, c, d) => {
    passFew(a, b, c, d);
    call[0] = count;
    return callApart(spawn, spawning, call);
  };
  const withAll: OfNumbers<number> = (count, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) => {
    passAll(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
    call[0] = count;
    return callApart(spawn, spawning, call);
  };
  const spawner = Object.assign(formula.parameters.length <= FEW_PARAMETERS ? withFew : withAll, {
    backend: formula.backend,
  });
  directCalls.set(spawner, {
    takes: ['count', ...formula.parameters].join(', '),
    call(values) {
      for (let index = 0; index < formula.parameters.length; index++) argumentValues[index] = values[1 + index];
      // Only a count that will be refused goes as a float, which is boxed.
      const count = values[0] | 0;
      if (count === values[0]) spawning.spawn(count, argumentValues);
      else spawning.spawn(values[0], argumentValues);
    },
  });
  return spawner;
}
