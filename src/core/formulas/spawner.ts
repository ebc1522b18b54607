import { callApart } from '../call-apart.js';
import { badCount } from '../errors.js';
import { isCount } from '../numbers.js';
import { requireRows } from '../pool/require-rows.js';
import { ROW_ABSENT, type Rows } from '../pool/rows.js';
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
import { floatInputs, SPAWN_COUNT } from './program/inputs.js';
import type { Rule } from './rule.js';
import { type FormulaSource, fromFunction } from './source.js';
import { fromText } from './text.js';
import type { AnyRow, FormulaRow } from './typed/rows.js';

/** A table that can add rows, as a `Pool` and a view of an entity pool can. */
export interface SpawnableRows<Of extends Schema = Schema> extends Rows<Of> {
  /** A new row, or `NONE` and one refusal when the table is full. It may run any code. */
  trySpawn(): number;
  /** The first of `count` new adjacent rows. A table that has this runs none of the game's code in it. */
  spawnMany?(count: number): number;
}

/**
 * Spawns `count` rows, or as many as fit, runs a formula on them, and returns how many there were. A shortfall counts as
 * one refusal. A call makes no garbage. A NaN or missing argument is a `RangeError`, and spawns nothing.
 */
export interface Spawner<Parameters extends ParameterList = [], Row = AnyRow>
  extends CompiledFormula<TypedFormula<Row, Parameters>> {
  (count: number, ...values: Arguments<Parameters>): number;
}

class Spawning {
  /** The values of each call that is under way. An observer may call any formula, even this one. */
  private readonly kept: Float64Array[] = [];
  private depth = 0;

  constructor(
    private readonly table: SpawnableRows,
    private readonly formula: Formula,
  ) {}

  /** Runs with the arguments in `argumentValues`. */
  spawn(count: number): number {
    const { table, formula } = this;
    if (!isCount(count)) throw badCount(formula.owner, 'count', count);
    const rule = formula.begin();
    const { effects } = rule.compiled.host;
    const start = effects.begin();
    try {
      return table.spawnMany ? this.spawnTogether(count, rule) : this.spawnOneByOne(count, rule);
    } finally {
      effects.finish(start);
    }
  }

  private spawnTogether(count: number, rule: Rule): number {
    const { table } = this;
    const made = Math.min(count, table.capacity - table.count);
    const first = table.spawnMany?.(made) as number;
    // Fails, and so counts the refusal.
    if (made < count) table.trySpawn();
    floatInputs[SPAWN_COUNT] = count;
    rule.run(first, first + made, 0);
    return made;
  }

  private spawnOneByOne(count: number, rule: Rule): number {
    const { table, kept, depth } = this;
    const { values } = rule;
    const { host } = rule.compiled;
    if (kept[depth]?.length !== values.length) kept[depth] = values.slice();
    const own = kept[depth];
    own.set(values);
    host.hold(depth);
    this.depth++;
    try {
      for (let made = 0; made < count; made++) {
        const row = table.trySpawn();
        if (row < 0) return made;
        rule.accept(own);
        host.resume(depth);
        floatInputs[SPAWN_COUNT] = count;
        // An observer may have removed it again.
        const isPresent = row >= table.firstRow && row < table.endRow && table.rowStates[row] !== ROW_ABSENT;
        if (isPresent) rule.run(row, row + 1, made);
      }
      return count;
    } finally {
      this.depth--;
    }
  }
}

function spawnerOf(
  table: SpawnableRows,
  source: FormulaSource,
  options: FormulaOptions | undefined,
): Spawner<number[]> {
  requireRows('compileSpawner()', table);
  if (!table.trySpawn) {
    throw new TypeError(`compileSpawner() needs a table with trySpawn(), and ${table.label} has none.`);
  }
  const formula = new Formula('Spawner', table, source, options);
  const spawning = new Spawning(table, formula);
  const { spawn } = spawning;
  // An array of numbers alone could become one of floats, whose elements are boxed on each call.
  const call = [null] as unknown as [count: number];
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
  const spawner = formula.equip(formula.parameters.length <= FEW_PARAMETERS ? withFew : withAll);
  directCalls.set(spawner, {
    takes: ['count', ...formula.parameters].join(', '),
    takesCount: true,
    call: (count) => spawning.spawn(count),
  });
  return spawner;
}

/**
 * Compiles a rule that gives a new row its first values. Besides what a kernel can use, it has `index()` and `count()`.
 * The function needs framemem's bundler plugin, and is never called itself. Compile at level load; the spawner dies with
 * any table that it uses. Throws `FormulaError` for a mistake.
 */
export function compileSpawner<Of extends Schema, Parameters extends number[]>(
  table: SpawnableRows<Of>,
  formula: (row: FormulaRow<Of>, ...values: Parameters) => void,
  options?: Omit<FormulaOptions, 'uses'>,
): Spawner<Parameters, FormulaRow<Of>>;
/** The same from text, which needs no plugin. There `index` and `count` are names. */
export function compileSpawner<const Parameters extends readonly string[]>(
  table: SpawnableRows,
  parameters: Parameters,
  text: string,
  options?: FormulaOptions,
): Spawner<Parameters>;
export function compileSpawner(
  table: SpawnableRows,
  second: unknown,
  third?: unknown,
  fourth?: FormulaOptions,
): unknown {
  return typeof second === 'function'
    ? spawnerOf(table, fromFunction(second), third as FormulaOptions)
    : spawnerOf(table, fromText(second as string[], third as string, fourth?.uses), fourth);
}

/** For the bundler plugin, which uses it where a file has no text, so that the parser is left out. */
export const _compileSpawner = ((table: SpawnableRows, formula: unknown, options?: FormulaOptions) =>
  spawnerOf(table, fromFunction(formula), options)) as typeof compileSpawner;
