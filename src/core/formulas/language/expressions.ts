import { nearestName } from '../../options.js';
import type { Rows } from '../../pool/rows.js';
import { directCalls } from '../arguments.js';
import { ALWAYS, and, apply, equal, float, less, NEVER, not, or } from '../program/graph.js';
import { MAX_PARAMETERS } from '../program/inputs.js';
import { MAX_STEPS } from '../program/program.js';
import { didYouMean, Mistake } from './error.js';
import { Flow, type Variable } from './flow.js';
import { FUNCTIONS, randomNumber, requireArguments } from './functions.js';
import { floatOf, LARGE, literal, type Numeric, numeric } from './numbers.js';
import { BINARY_OPERATORS, unary } from './operators.js';
import { OwnColumns } from './own-columns.js';
import { type Element, Reach, wordsOf } from './reach.js';
import { Scope } from './scope.js';
import { type Expression, MAX_DEPTH, type Name, type Place } from './syntax.js';
import {
  asNumber,
  asTruth,
  choose,
  fromElement,
  isOwnRow,
  NULL,
  opposite,
  type Placed,
  type RowValue,
  truth,
  type Value,
} from './values.js';

type ExpressionOf<Kind> = Expression & { kind: Kind };
type Call = Name & { readonly operands: readonly Expression[] };

/** A function that is written in the language, and the names that it can see. Each call is replaced by its body. */
export class Helper {
  constructor(
    readonly tree: ExpressionOf<'function'>,
    readonly scope: Scope,
  ) {}
}

/** One of the language's own functions, which a typed function may have imported under any name. */
export class BuiltIn {
  constructor(readonly builtInName: string) {}
}

/** Helpers that call each other can make a short formula endless. The longest text has fewer parts than this. */
const MAX_PARTS = 60_000;

/** The graph of a power is as large as those of this many other parts. */
const PARTS_OF_POWER = 60;

const SEARCHES = ['within', 'along', 'nearest'];
const ROW_FUNCTIONS = ['kill', 'handle', 'follow', ...SEARCHES];

/** A column of `null`. Only code that never runs can name one, as a loop's does before it has found its first row. */
const NO_ELEMENT: Element = {
  source: { name: '', array: /* @__PURE__ */ new Int32Array(0) },
  index: NEVER,
  exists: NEVER,
};

/** The half of the checker that turns expressions into values. */
export abstract class ExpressionChecker {
  protected readonly flow = new Flow();
  protected readonly reach: Reach;
  protected readonly columns: OwnColumns;
  protected scope = new Scope();
  private parts = 0;
  private depth = 0;
  protected randomSites = 0;

  constructor(protected readonly table: Rows) {
    this.reach = new Reach(table, this.flow);
    this.columns = new OwnColumns(table, this.flow);
  }

  /** Runs a helper's body. It has a value only if every way through it returns one. */
  protected abstract inline(helper: Helper, values: Value[], at: Place): Value | undefined;

  /** Counts a statement or an expression against the limits, until `leave`. */
  protected enter(at: Place): void {
    if (++this.parts > MAX_PARTS)
      throw new Mistake(at, `A formula can have at most ${MAX_STEPS} operations. Split it.`);
    if (++this.depth > 3 * MAX_DEPTH) throw new Mistake(at, `A formula can nest at most ${MAX_DEPTH} deep.`);
  }

  protected leave(): void {
    this.depth--;
  }

  /** Runs `work` in a new scope inside `outer`. */
  protected within<Result>(outer: Scope, work: () => Result): Result {
    const { scope } = this;
    this.scope = new Scope(outer);
    const result = work();
    this.scope = scope;
    return result;
  }

  protected variable({ name, at }: Name): Variable {
    const variable = this.scope.find(name);
    if (variable) return variable;
    const takes = FUNCTIONS.get(name)?.takes;
    if (takes !== undefined) throw new Mistake(at, `"${name}" is a function. Call it: ${name}(${takes}).`);
    const hint = nearestName(name, this.scope.names) ? '' : ' Pass anything else in the option "uses".';
    throw new Mistake(
      at,
      `"${name}" is not a column, a parameter or a local. ${didYouMean(name, this.scope.names)}${hint}`,
    );
  }

  protected expression(expression: Expression): Placed {
    const { at } = expression;
    this.enter(at);
    const value = this.valueOf(expression);
    this.leave();
    return { value, at };
  }

  protected operate(operator: string, a: Placed, b: Placed): Value {
    if (operator === '**') this.parts += PARTS_OF_POWER;
    return BINARY_OPERATORS[operator](a, b);
  }

  /** What `a.b` or `a[b]` names: a column of the own row, or an element outside it. */
  protected locate(expression: ExpressionOf<'member' | 'element'>, object = this.objectOf(expression)): Name | Element {
    const { reach } = this;
    if (expression.kind === 'element') return reach.element(reach.arrayOf(object), this.expression(expression.index));
    const { name, at } = expression;
    const row = this.rowOf(object);
    const { table } = row;
    if (!table) return NO_ELEMENT;
    const names = Object.keys(table.columns);
    if (!names.includes(name))
      throw new Mistake(at, `${table.label} has no column "${name}". ${didYouMean(name, names)}`);
    return isOwnRow(row)
      ? expression
      : { source: { name, array: table.columns[name], table }, index: row.node, exists: ALWAYS };
  }

  /** The search of a `for`. */
  protected loopSearch(search: Expression): ReturnType<Reach['search']> {
    const name = search.kind === 'call' && this.builtInNameOf(search);
    if (search.kind !== 'call' || (name !== 'within' && name !== 'along')) {
      throw new Mistake(search.at, 'A loop goes over within(grid, …) or along(grid, …).');
    }
    const [grid, ...numbers] = this.searchArguments(search, name === 'along' ? ['0', '1'] : [''], 'distance');
    return this.reach.search(
      name,
      grid,
      numbers.map((number) => floatOf(asNumber(number))),
    );
  }

  /** `undefined` for a call that has no value. */
  protected call(call: Call): Value | undefined {
    const { at } = call;
    const written = this.builtInNameOf(call);
    if (!written) return this.callThing(this.thingNamed(call), call);
    if (ROW_FUNCTIONS.includes(written)) return this.callOnRows({ ...call, name: written });
    const name = written.replace('Math.', '');
    const called = FUNCTIONS.get(name);
    if (!called || (written !== name && !called.inMath)) {
      const helpers = this.scope.names.filter((other) => this.scope.find(other)?.value?.kind === 'thing');
      const known = [...FUNCTIONS.keys(), ...ROW_FUNCTIONS, ...helpers];
      throw new Mistake(at, `There is no function "${written}". ${didYouMean(name, known)}`);
    }
    if (name === 'pow') this.parts += PARTS_OF_POWER;
    const others = this.flow.loops.map(({ search }) => apply('other', search));
    return called.call(this.argumentsOf(call, called.takes).map(asNumber), () =>
      randomNumber(this.randomSites++, others),
    );
  }

  private thingNamed({ name }: Name): unknown {
    const value = this.scope.find(name)?.value;
    return value?.kind === 'thing' ? value.thing : undefined;
  }

  /** Nothing if the name is that of a helper or an outside thing. A column or a local may have a function's name. */
  private builtInNameOf(call: Call): string | undefined {
    const thing = this.thingNamed(call);
    if (thing instanceof BuiltIn) return thing.builtInName;
    return this.scope.find(call.name)?.value?.kind === 'thing' ? undefined : call.name;
  }

  private valueOf(expression: Expression): Value {
    const { at } = expression;
    switch (expression.kind) {
      case 'number': {
        const value = Number(expression.digits);
        return { ...literal(value), isPattern: /^0x/i.test(expression.digits) && value > LARGE };
      }
      case 'name': {
        const { value, fixedAs } = this.variable(expression);
        if (fixedAs === 'a column') return this.columns.read(expression);
        if (!value) throw new Mistake(at, `"${expression.name}" is used before its declaration.`);
        return value;
      }
      case 'member':
      case 'element': {
        const object = this.objectOf(expression);
        const isLength = expression.kind === 'member' && object.value.kind === 'thing' && expression.name === 'length';
        if (isLength) return literal(this.reach.arrayOf(object).array.length);
        const place = this.locate(expression, object);
        if (place === NO_ELEMENT) return literal(0);
        return 'source' in place ? fromElement(place.source, this.reach.read(place)) : this.columns.read(place);
      }
      case 'call': {
        const value = this.call(expression);
        if (value) return value;
        throw this.noValue(expression);
      }
      case 'function':
        return { kind: 'thing', name: 'helper', thing: new Helper(expression, this.scope) };
      case 'unary':
        return unary(expression.operator, this.expression(expression.operand));
      case 'chain':
        return this.chain(expression);
      case 'choice': {
        const test = asTruth(this.expression(expression.test));
        const ifTrue = this.flow.under(test, () => this.expression(expression.ifTrue));
        const ifFalse = this.flow.under(opposite(test), () => this.expression(expression.ifFalse));
        return choose(test.node, ifTrue.value, ifFalse.value, at);
      }
    }
  }

  /** For a call with no value where one is needed, as in `hp < 0 && kill()`. */
  private noValue(call: Call): Mistake {
    const { name, at } = call;
    const thing = this.thingNamed(call);
    const cause = thing instanceof Helper ? 'does not always give a value' : 'is a statement, and gives no value';
    const mayLackDirective = at.file && typeof thing === 'function' && !directCalls.has(thing);
    const hint = mayLackDirective ? " A function gives a value only if it starts with 'use formula'." : '';
    return new Mistake(at, `${name}() ${cause}. Call it on its own, or as in "if (…) ${name}(…)".${hint}`);
  }

  private chain({ first, links, at }: ExpressionOf<'chain'>): Value {
    let left = this.expression(first);
    for (const { operator, operand } of links) {
      const work = (): Placed => this.expression(operand);
      const test = operator === '&&' ? asTruth(left) : operator === '||' && opposite(asTruth(left));
      left = { value: this.operate(operator, left, test ? this.flow.under(test, work) : work()), at };
    }
    return left.value;
  }

  private objectOf(expression: ExpressionOf<'member' | 'element'>): Placed {
    return this.expression(expression.kind === 'member' ? expression.object : expression.array);
  }

  private rowOf({ value, at }: Placed): RowValue {
    if (value.kind === 'thing')
      throw new Mistake(at, `"${value.name}" is from outside, and is no row. Pass its numbers.`);
    if (value.kind !== 'row') throw new Mistake(at, 'This must be a row, as a loop, follow() and nearest() give.');
    if (!this.flow.isTested(value.exists)) throw new Mistake(at, 'This row may be null. Test it first, with if or &&.');
    return value;
  }

  private argumentsOf(call: Call, takes: string): Placed[] {
    requireArguments(call, takes, call.operands.length);
    return call.operands.map((operand) => this.expression(operand));
  }

  /** A grid, its axes for each of `suffixes`, and the `rest`. */
  private searchArguments(call: Call, suffixes: string[], rest: string): Placed[] {
    const [grid] = call.operands;
    const axes = ['x', 'y', 'z'].slice(0, grid ? this.reach.axesOf(this.expression(grid)) : 2);
    return this.argumentsOf(
      call,
      ['grid', ...suffixes.flatMap((end) => axes.map((axis) => axis + end)), rest].join(', '),
    );
  }

  private callThing(thing: unknown, call: Call): Value | undefined {
    const { name, at } = call;
    if (thing instanceof Helper) {
      const placed = this.argumentsOf(call, thing.tree.parameters.map((parameter) => parameter.name).join(', '));
      return this.inline(
        thing,
        placed.map(({ value }) => value),
        at,
      );
    }
    if (typeof thing !== 'function') throw new Mistake(at, `"${name}" is not a function.`);
    // A spawner takes a count besides its parameters.
    if (call.operands.length > MAX_PARAMETERS + 1)
      throw new Mistake(at, `A call can have at most ${MAX_PARAMETERS + 1} arguments.`);
    const placed = this.argumentsOf(call, directCalls.get(thing)?.takes ?? '…');
    const truths = placed.map(({ value }) => value.kind === 'truth');
    this.reach.defer({ kind: 'call', callee: thing as () => void, truths }, at, ALWAYS, NEVER, placed.flatMap(wordsOf));
    return undefined;
  }

  private callOnRows(call: Call): Value | undefined {
    const { reach } = this;
    const { name, at } = call;
    if (name === 'nearest') return this.nearest(call);
    if (SEARCHES.includes(name)) throw new Mistake(at, `Write for (const other of ${name}(…)).`);
    const [first, second] = this.argumentsOf(call, name === 'follow' ? 'table, handle' : '[row]');
    if (name === 'follow') return reach.follow(first, second);
    const row = first ? this.rowOf(first) : reach.ownRow;
    if (name === 'handle') return reach.handleOf(row);
    if (row.table) reach.defer({ kind: 'kill', table: row.table }, at, ALWAYS, row.node);
    return undefined;
  }

  private nearest(call: Call): Value {
    const { flow, reach } = this;
    const { at } = call;
    const [grid, ...rest] = this.searchArguments(call, [''], '[maxDistance], [accept]');
    const [accept] = rest.splice(reach.axesOf(grid) + 1);
    const numbers = rest.map((number) => floatOf(asNumber(number)));
    numbers[reach.axesOf(grid)] ??= float(Number.POSITIVE_INFINITY);
    if (!accept) return reach.search('nearest', grid, numbers).found;

    const helper = Object(accept.value).thing;
    const { node, found } = reach.search('within', grid, numbers);
    const [best, bestGap] = [flow.declare(NULL), flow.declare(numeric(float(0)))];
    flow.repeat(node, at, () => {
      const [gap, old, oldGap] = [apply('gap', node), best.value as RowValue, (bestGap.value as Numeric).node];
      const isNearer = or(less(gap, oldGap), and(equal(gap, oldGap), apply('lessUnsigned', found.node, old.node)));
      const value = helper instanceof Helper && this.inline(helper, [found], at);
      if (!value) throw new Mistake(accept.at, 'accept must be a helper that gives true or false for a row.');
      flow.under(truth(and(asTruth({ value, at }).node, or(not(old.exists), isNearer))), () => {
        flow.assign(best, found, at);
        flow.assign(bestGap, numeric(gap), at);
      });
    });
    return best.value as RowValue;
  }
}
