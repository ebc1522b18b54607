// Resolves a formula's names and turns its statements into a graph. This file has the statements; expressions.ts has the
// rest.

import type { Rows } from '../../pool/rows.js';
import type { Links } from '../links.js';
import { and, apply, equal, floatOfBits, NEVER, type Node, nodeOf, not } from '../program/graph.js';
import { ARGUMENT_BITS, INDEX_OFFSET, SPAWN_COUNT } from '../program/inputs.js';
import type { Effects } from '../program/program.js';
import { negated } from './arithmetic.js';
import { Mistake } from './error.js';
import { ExpressionChecker, type Helper } from './expressions.js';
import type { Variable } from './flow.js';
import { argument, LARGE, literal, whole } from './numbers.js';
import { type Element, wordsOf } from './reach.js';
import { Scope } from './scope.js';
import type { Expression, FormulaTree, Name, Place, Statement } from './syntax.js';
import {
  asNumber,
  asTruth,
  FALSE,
  fromElement,
  NULL,
  opposite,
  type Placed,
  TRUE,
  type Truth,
  toElement,
  type Value,
} from './values.js';

/** What a formula may name, besides its parameters and locals. */
export interface Surroundings {
  readonly table: Rows;
  readonly uses: Readonly<Record<string, unknown>>;
  readonly spawns: boolean;
  /** A typed function's outside names, within `builtIns()`. */
  readonly scope?: Scope;
}

export interface Checked extends Effects {
  /** The columns that it uses, in the order of `columnTypes`. */
  readonly columnNames: string[];
  readonly links: Links;
  /** By effect, where it was written. */
  readonly places: Place[];
  readonly usesHandles: boolean;
  /** Whether it has a `random()`, even in a branch that is never taken. */
  readonly namesRandom: boolean;
}

/** The body of the formula, or one call of a helper. */
interface Frame {
  readonly helper?: Helper;
  /** The rows that have returned, and with what. */
  readonly returned: Variable;
  readonly result: Variable;
  /** The rows that have left the innermost loop, if there is one. */
  broken?: Variable;
  /** Whether any `return` has no value. */
  returnsNothing?: boolean;
}

type StatementOf<Kind> = Statement & { kind: Kind };

/** The names that need no declaration. */
export function builtIns(spawns: boolean): Scope {
  const index = whole(apply('addIntegers', nodeOf('row'), nodeOf('input', INDEX_OFFSET)), LARGE - 1);
  const count = nodeOf('input', SPAWN_COUNT);
  const values: Record<string, Value> = {
    PI: literal(Math.PI),
    'Math.PI': literal(Math.PI),
    Infinity: literal(Number.POSITIVE_INFINITY),
    NaN: literal(Number.NaN),
    true: TRUE,
    false: FALSE,
    null: NULL,
    ...(spawns && { index, count: argument(count, apply('wrap', count)) }),
  };
  const scope = new Scope();
  for (const [name, value] of Object.entries(values)) scope.define(name, value, 'built in');
  return scope;
}

/** The number at a place among a call's values. */
export const inputValue = (place: number): Value =>
  argument(nodeOf('input', place), nodeOf('input', ARGUMENT_BITS + place));

export function outsideValue(name: string, thing: unknown): Value {
  if (typeof thing === 'boolean') return thing ? TRUE : FALSE;
  return typeof thing === 'number' ? literal(thing) : { kind: 'thing', name, thing };
}

/** The values among which `node` only chooses. */
function choicesOf(node: Node): Node[] {
  const choices = new Set([node]);
  for (const { kind, operands } of choices) if (kind === 'select') choices.add(operands[1]).add(operands[2]);
  return [...choices];
}

class Checker extends ExpressionChecker {
  /** The formula's own comes first. */
  private readonly frames: Frame[] = [];

  check({ row, parameters, body }: FormulaTree, { uses, spawns, scope: outer }: Surroundings): Checked {
    const { flow, reach, columns, table } = this;
    const scope = new Scope(outer ?? builtIns(spawns));
    if (row) scope.define(row, reach.ownRow, 'the row');
    else for (const name of Object.keys(table.columns)) scope.define(name, undefined, 'a column');
    for (const [name, thing] of Object.entries(uses)) scope.define(name, outsideValue(name, thing), 'from outside');
    // In text, where columns are bare names, assigning a parameter is most likely a slip.
    for (const [index, name] of parameters.entries())
      scope.define(name, inputValue(index), row ? undefined : 'a parameter');
    this.scope = scope;
    this.runFrame(body);
    const effects = columns.effects();
    if (table.arena.checked) this.watchForNaN(effects);
    const { links, places, usesHandles } = reach;
    const namesRandom = this.randomSites > 0;
    return { ...effects, deferred: flow.effects, columnNames: columns.names, links, places, usesHandles, namesRandom };
  }

  protected inline(helper: Helper, values: Value[], at: Place): Value | undefined {
    if (this.frames.some((frame) => frame.helper?.tree === helper.tree))
      throw new Mistake(at, 'A helper cannot call itself.');
    const { parameters, body } = helper.tree;
    const { result, returnsNothing } = this.within(helper.scope, () => {
      for (const [index, { name }] of parameters.entries())
        this.scope.variables.set(name, this.flow.declare(values[index]));
      return this.runFrame(body, helper);
    });
    return returnsNothing ? undefined : result.value;
  }

  private runFrame(body: Statement, helper?: Helper): Frame {
    const { flow, frames } = this;
    const frame: Frame = { helper, returned: flow.declare(FALSE), result: flow.declare(undefined) };
    frames.push(frame);
    flow.under(TRUE, () => {
      this.statement(body, frame);
      frame.returnsNothing ||= flow.rows !== NEVER;
    });
    frames.pop();
    return frame;
  }

  private statement(statement: Statement, frame: Frame): void {
    const { flow } = this;
    const run = (inner: Statement | undefined) => (): void => inner && this.statement(inner, frame);
    this.enter(statement.at);
    switch (statement.kind) {
      case 'block':
        this.within(this.scope, () => {
          this.declareLocals(statement.body, frame);
          for (const inner of statement.body) this.statement(inner, frame);
        });
        break;
      case 'const':
      case 'let':
        Object.assign(this.variable(statement), { value: this.expression(statement.value).value, rows: flow.rows });
        break;
      case 'assign':
        this.assignment(statement);
        break;
      case 'call':
        this.call(statement);
        break;
      case 'if':
        flow.branch(asTruth(this.expression(statement.test)), run(statement.ifTrue), run(statement.ifFalse));
        break;
      case 'for':
        this.loop(statement, frame);
        break;
      case 'return':
      case 'break':
      case 'continue':
        this.exit(statement, frame);
    }
    this.leave();
  }

  /** As in JavaScript, a local's name is taken from the start of its block, but only a function has its value there. */
  private declareLocals(body: readonly Statement[], { helper }: Frame): void {
    const { scope, flow } = this;
    for (const statement of body) {
      if (statement.kind !== 'const' && statement.kind !== 'let' && statement.kind !== 'function') continue;
      const { kind, name, at, value } = statement;
      const taken = scope.find(name)?.fixedAs;
      if (!helper && (taken === 'a column' || taken === 'a parameter')) {
        throw new Mistake(at, `"${name}" is ${taken}. Choose another name for a local.`);
      }
      if (scope.variables.has(name)) throw new Mistake(at, `"${name}" is already declared.`);
      const first = kind === 'function' ? this.expression(value).value : undefined;
      scope.variables.set(name, flow.declare(first, kind === 'let' ? undefined : `a ${kind}`));
    }
  }

  private exit({ kind, value, at }: StatementOf<'return' | 'break' | 'continue'>, frame: Frame): void {
    const { flow } = this;
    if (kind !== 'return' && !frame.broken) throw new Mistake(at, `"${kind}" must be in a loop.`);
    // `() => kill()` returns a call that has no value.
    const result = value && (value.kind === 'call' ? this.call(value) : this.expression(value).value);
    if (result && !frame.helper) throw new Mistake(at, 'Only a helper can return a value.');
    if (result) flow.assign(frame.result, result, at);
    else frame.returnsNothing ||= kind === 'return';
    // Outside a loop, the mask alone keeps a row from going on.
    if (frame.broken && kind !== 'continue') flow.assign(kind === 'break' ? frame.broken : frame.returned, TRUE, at);
    flow.rows = NEVER;
  }

  private loop({ name, at, search, body }: StatementOf<'for'>, frame: Frame): void {
    const { flow } = this;
    const { returned, broken: outer } = frame;
    const { node, found } = this.loopSearch(search);
    const [broken, returnedBefore] = [flow.declare(FALSE), returned.value];
    const leaveOut = ({ value }: Variable): void => flow.narrow(opposite(value as Truth));
    frame.broken = broken;
    flow.repeat(node, at, () => {
      leaveOut(broken);
      leaveOut(returned);
      this.within(this.scope, () => {
        this.scope.variables.set(name, flow.declare(found, 'a const'));
        this.statement(body, frame);
      });
    });
    frame.broken = outer;
    if (returned.value !== returnedBefore) leaveOut(returned);
  }

  private assignment({ targets, operator, value: expression }: StatementOf<'assign'>): void {
    const places = targets.map((target) => this.target(target));
    const old = operator && !('source' in places[0]) ? this.expression(targets[0]) : undefined;
    const given = this.expression(expression);
    const placed = old ? { value: this.operate(operator as string, old, given), at: given.at } : given;
    for (const [index, place] of places.entries()) {
      const { at } = targets[index];
      if ('source' in place) this.writeLater(place, operator, placed, at);
      else if ('value' in place) this.flow.assign(place, placed.value, at);
      else this.columns.write(place, placed);
    }
  }

  private target(target: Expression) {
    const { at } = target;
    if (target.kind === 'member' || target.kind === 'element') return this.locate(target);
    if (target.kind !== 'name') throw new Mistake(at, 'This cannot be assigned.');
    const variable = this.variable(target);
    if (variable.fixedAs === 'a column') return target;
    const { fixedAs = this.expression(target).value.kind === 'thing' && 'fixed when the formula is compiled' } =
      variable;
    if (fixedAs) throw new Mistake(at, `"${target.name}" is ${fixedAs}, and cannot be assigned. Use a let.`);
    return variable;
  }

  private writeLater(
    { source, index, exists }: Element,
    operator: string | undefined,
    placed: Placed,
    at: Place,
  ): void {
    if (operator && operator !== '+' && operator !== '-') {
      throw new Mistake(at, `"${source.name}" is written after all rows have run, so only with =, += or -=.`);
    }
    // Both only throw, for a value that the array cannot hold.
    if (operator) asNumber({ value: fromElement(source, NEVER), at });
    toElement(source.array, placed);
    const value = operator === '-' ? negated(asNumber(placed)) : placed.value;
    this.reach.defer({ kind: operator ? 'add' : 'store', ...source }, at, exists, index, wordsOf({ value, at }));
  }

  /** A NaN that was there before is not this formula's, and one that it names is no mistake. */
  private watchForNaN({ columnTypes, stores }: Pick<Effects, 'columnTypes' | 'stores'>): void {
    const isNumber = (node: Node): Node => equal(node, node);
    for (const { column, value } of stores.filter(({ column }) => columnTypes[column].kind === 'float')) {
      if (choicesOf(value).some(({ kind, detail }) => kind === 'constant' && Number.isNaN(floatOfBits(detail))))
        continue;
      const { name, at } = this.columns.written.get(this.columns.names[column]) as Name;
      this.reach.defer({ kind: 'nan', name }, at, and(isNumber(nodeOf('column', column)), not(isNumber(value))), NEVER);
    }
  }
}

/** Throws a `Mistake` for a wrong name or type. */
export const check = (tree: FormulaTree, surroundings: Surroundings): Checked =>
  new Checker(surroundings.table).check(tree, surroundings);
