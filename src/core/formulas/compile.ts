// From a formula's tree to a loop that is bound to its table and to all else that it uses.

import type { Rows } from '../pool/rows.js';
import { FormulaHost } from './host/host.js';
import { type Checked, check, type Surroundings } from './language/check.js';
import { Mistake } from './language/error.js';
import type { FormulaTree, Place } from './language/syntax.js';
import { moduleFor } from './modules.js';
import { isLoop, type Node, or } from './program/graph.js';
import { MAX_PARAMETERS, RANDOM_KEY } from './program/inputs.js';
import { arrangeLoops } from './program/loops.js';
import { OPERATIONS } from './program/operations.js';
import { type Effects, MAX_STEPS, type Program, type Step } from './program/program.js';
import { simplify } from './program/simplify.js';
import { RowLoop } from './row-loop.js';

export interface Compiled {
  readonly loop: RowLoop;
  readonly host: FormulaHost;
  readonly columnNames: readonly string[];
  /** Its own, and all others that it reaches. */
  readonly tables: readonly Rows[];
  readonly usesRandom: boolean;
  readonly namesRandom: boolean;
}

/** An engine's time to compile a function grows with the square of the loops in it. */
const MAX_LOOPS = 32;

function requireNames(owner: string, { row, parameters }: FormulaTree, { table, uses }: Surroundings): void {
  if (parameters.length > MAX_PARAMETERS) {
    throw new RangeError(`${owner} can have at most ${MAX_PARAMETERS} parameters, not ${parameters.length}.`);
  }
  const names = [...parameters, ...Object.keys(uses)];
  for (const [index, name] of names.entries()) {
    const role = index < parameters.length ? 'a parameter' : 'in "uses"';
    if (!row && Object.hasOwn(table.columns, name))
      throw new TypeError(`${owner}: "${name}" is both ${role} and a column.`);
    if (names.indexOf(name) < index)
      throw new TypeError(`${owner} has two ${index < parameters.length ? 'parameters' : 'things'} named "${name}".`);
  }
}

/** A formula reads all of its columns first, so it would miss its own write through the other name. */
function requireDistinctColumns(owner: string, { columns }: Rows, names: string[], written: string[]): void {
  for (const name of written) {
    const twin = names.find((other) => other !== name && columns[other] === columns[name]);
    if (twin) throw new TypeError(`${owner}: "${name}" and "${twin}" are the same array. Use one of the names.`);
  }
}

function requireSize({ steps }: Program, { columnNames, links }: Checked, at: Place): void {
  const size = steps.length + columnNames.length + links.sources.length;
  if (size > MAX_STEPS)
    throw new Mistake(at, `A formula can have at most ${MAX_STEPS} operations, not ${size}. Split it.`);
  if (Math.max(steps.filter(isLoop).length, links.grids.length) > MAX_LOOPS) {
    throw new Mistake(at, `A formula can have at most ${MAX_LOOPS} loops or grids. Split it.`);
  }
}

/** `other.hp = other.hp - 1` reads the value from before the call, so of two hits on one row it would keep one. */
function requireNoLostWrites({ steps }: Program, { links, places }: Checked): void {
  for (const { kind, detail, operands } of steps) {
    const effect = links.effects[detail];
    if (kind !== 'effect' || effect.kind !== 'store') continue;
    const [, , index, value] = operands;
    const inputs = new Set<Step>([value]);
    for (const step of inputs) {
      if (step.kind === 'read' && step.operands[0] === index && links.sources[step.detail].array === effect.array) {
        const cause = `This reads "${effect.name}" as it was when the call began, so it would lose other rows' writes`;
        throw new Mistake(places[detail], `${cause}. Use += or -=.`);
      }
      // What only chooses among values is not part of them.
      const parts = step.kind in OPERATIONS ? step.operands.slice(step.kind === 'select' ? 1 : 0) : [];
      for (const part of parts) inputs.add(part);
    }
  }
}

/** If kills are all that a formula does beyond its row, nothing can see when they happen, and picking rows is faster. */
function withPicks(checked: Checked): Effects {
  const { columnTypes, stores, deferred = [], links } = checked;
  const isOwnKill = ({ kind, detail, operands }: Node): boolean =>
    kind === 'effect' && links.effects[detail].kind === 'kill' && operands[2].kind === 'row';
  const reachesOut = links.sources.length + links.searches.length > 0 || checked.usesHandles;
  if (reachesOut || !deferred.every(isOwnKill)) return { columnTypes, stores, deferred };
  // Picks are tested for being alive in any case.
  const masks = deferred.map(({ operands }) => operands[0].operands[0]);
  return { columnTypes, stores, picks: masks.length > 0 ? masks.reduce((a, b) => or(a, b)) : undefined };
}

/** Throws a `Mistake` for one in the formula. */
export function compile(owner: string, tree: FormulaTree, surroundings: Surroundings): Compiled {
  const { table, spawns } = surroundings;
  requireNames(owner, tree, surroundings);
  const checked = check(tree, surroundings);
  const { columnNames, links } = checked;
  const program = arrangeLoops(simplify(withPicks(checked)));
  requireSize(program, checked, tree.body.at);
  requireNoLostWrites(program, checked);
  const written = program.stores.map(({ column }) => columnNames[column]);
  requireDistinctColumns(owner, table, columnNames, written);
  const host = new FormulaHost(
    owner,
    links,
    program,
    written.map((name) => table.columns[name]),
    spawns,
  );
  return {
    loop: new RowLoop(owner, host.program, moduleFor(host.program), host),
    host,
    columnNames,
    tables: links.tables,
    usesRandom: program.steps.some(({ kind, detail }) => kind === 'input' && detail === RANDOM_KEY),
    namesRandom: checked.namesRandom,
  };
}
