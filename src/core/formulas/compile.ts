import { holdsHandles } from '../pool/handle.js';
import type { Rows } from '../pool/rows.js';
import { check, type Surroundings } from './language/check.js';
import { FormulaError, Mistake } from './language/error.js';
import { parse } from './language/parse.js';
import type { Column } from './language/values.js';
import { columnTypeOf } from './program/column-types.js';
import { MAX_PARAMETERS, RANDOM_KEY } from './program/inputs.js';
import { MAX_STEPS } from './program/program.js';
import { simplify } from './program/simplify.js';
import { RowLoop } from './row-loop.js';

/** A formula's code, which serves every table with the same columns. */
export interface Compiled {
  readonly loop: RowLoop;
  readonly columnNames: readonly string[];
  readonly writtenNames: readonly string[];
  readonly usesRandom: boolean;
}

/** A game that builds new text without end must not fill the heap. */
const MAX_CACHED = 512;

/** The least recently used comes first. */
const cache = /* @__PURE__ */ new Map<string, Compiled>();

function requireParameters(owner: string, table: Rows, parameters: readonly string[]): void {
  if (!Array.isArray(parameters) || parameters.some((name) => typeof name !== 'string')) {
    throw new TypeError(`${owner} needs an array of parameter names before the text, such as ['dt'] or [].`);
  }
  if (parameters.length > MAX_PARAMETERS) {
    throw new RangeError(`${owner} can have at most ${MAX_PARAMETERS} parameters, not ${parameters.length}.`);
  }
  for (const [index, name] of parameters.entries()) {
    if (Object.hasOwn(table.columns, name))
      throw new TypeError(`${owner}: "${name}" is both a parameter and a column.`);
    if (parameters.indexOf(name) < index) throw new TypeError(`${owner} has two parameters named "${name}".`);
  }
}

/** A formula reads all of its columns first, so it would miss its own write through the other name. */
function requireDistinctColumns(owner: string, { columns }: Rows, { columnNames, writtenNames }: Compiled): void {
  for (const name of writtenNames) {
    const twin = columnNames.find((other) => other !== name && columns[other] === columns[name]);
    if (twin) throw new TypeError(`${owner}: "${name}" and "${twin}" are the same array. Use one of the names.`);
  }
}

function describeColumns({ columns }: Rows): Surroundings['columns'] {
  const describe = (name: string): Column | string => {
    const array = columns[name];
    const type = columnTypeOf(array);
    return type ? { name, type, holdsHandles: holdsHandles(array) } : array?.constructor.name;
  };
  return new Map(Object.keys(columns).map((name) => [name, describe(name)]));
}

function runStages(text: string, surroundings: Surroundings): Compiled {
  const checked = check(parse(text), surroundings);
  const program = simplify(checked);
  const { steps, stores } = program;
  const { columnNames } = checked;
  const size = steps.length + columnNames.length;
  if (size > MAX_STEPS)
    throw new Mistake(0, `A formula can have at most ${MAX_STEPS} operations, not ${size}. Split it.`);
  return {
    loop: new RowLoop('A formula', program),
    columnNames,
    writtenNames: stores.map(({ column }) => columnNames[column]),
    usesRandom: steps.some(({ kind, detail }) => kind === 'input' && detail === RANDOM_KEY),
  };
}

/** Parses, checks and simplifies a formula, unless that was done before. Throws `FormulaError` for a mistake in it. */
export function compile(
  owner: string,
  table: Rows,
  parameters: readonly string[],
  text: string,
  spawns: boolean,
): Compiled {
  requireParameters(owner, table, parameters);
  if (typeof text !== 'string') throw new TypeError(`${owner} needs the formula as a string, such as 'x += vx * dt'.`);
  const columns = describeColumns(table);
  const key = JSON.stringify([spawns, parameters, [...columns]]) + text;
  try {
    const compiled = cache.get(key) ?? runStages(text, { columns, parameters, spawns });
    cache.delete(key);
    cache.set(key, compiled);
    if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value as string);
    requireDistinctColumns(owner, table, compiled);
    return compiled;
  } catch (error) {
    throw error instanceof Mistake ? new FormulaError(owner, text, error) : error;
  }
}
