import { and, apply, integer, leaf, type Node, not, or, select } from '../program/graph.js';
import { ARGUMENT_BITS, INDEX_OFFSET, SPAWN_COUNT } from '../program/inputs.js';
import type { Effects } from '../program/program.js';
import { didYouMean, Mistake } from './error.js';
import { FUNCTIONS, randomNumber } from './functions.js';
import { LARGE, literal, numeric, whole } from './numbers.js';
import { BINARY_OPERATORS, type Placed, unary } from './operators.js';
import type { Expression, Statement } from './syntax.js';
import type { Token } from './tokens.js';
import { asNumber, asTruth, type Column, choose, fromColumn, toColumn, truth, type Value } from './values.js';

/** What a formula may name, besides its own locals. */
export interface Surroundings {
  /** Those of another type than a formula can use map to that type's name. */
  readonly columns: ReadonlyMap<string, Column | string>;
  readonly parameters: readonly string[];
  readonly spawns: boolean;
}

export interface Checked extends Effects {
  /** The columns that it uses, in the order of `columnTypes`. */
  readonly columnNames: string[];
}

interface Variable {
  value: Value | undefined;
  /** Why it cannot be assigned. */
  readonly fixedAs?: string;
  /** The rows for which it exists. */
  readonly rows?: Node;
}

interface ColumnState {
  readonly column: Column;
  readonly index: number;
  element: Node;
  isWritten: boolean;
}

function builtIns(spawns: boolean): Map<string, Variable> {
  const index = apply('addIntegers', leaf('row'), leaf('input', INDEX_OFFSET));
  const values = {
    PI: literal(Math.PI),
    'Math.PI': literal(Math.PI),
    Infinity: literal(Number.POSITIVE_INFINITY),
    NaN: literal(Number.NaN),
    true: truth(integer(-1)),
    false: truth(integer(0)),
    ...(spawns && { index: whole(index, LARGE - 1), count: numeric(leaf('input', SPAWN_COUNT)) }),
  };
  return new Map(Object.entries(values).map(([name, value]) => [name, { value, fixedAs: 'built in' }]));
}

/**
 * Resolves names, and turns statements into a graph. Four rows run at once and may disagree on an `if`, so both of its
 * sides are worked out, and an assignment keeps the old value in the rows that did not take its side.
 */
class Checker {
  private readonly builtIns: Map<string, Variable>;
  /** The parameters, then each open block's locals. */
  private readonly scopes: Map<string, Variable>[];
  private readonly usedColumns = new Map<string, ColumnState>();
  private killed: Node | undefined = undefined;
  private randomSites = 0;

  constructor(private readonly surroundings: Surroundings) {
    const parameter = (name: string, index: number): [string, Variable] => [
      name,
      { value: numeric(leaf('input', index), leaf('input', ARGUMENT_BITS + index)), fixedAs: 'a parameter' },
    ];
    this.builtIns = builtIns(surroundings.spawns);
    this.scopes = [new Map(surroundings.parameters.map(parameter))];
  }

  result(): Checked {
    const states = [...this.usedColumns.values()];
    return {
      columnNames: [...this.usedColumns.keys()],
      columnTypes: states.map(({ column }) => column.type),
      stores: states
        .filter(({ isWritten }) => isWritten)
        .map(({ index, element }) => ({ column: index, value: element })),
      picks: this.killed,
    };
  }

  /** `rows` is the mask of the rows that reach the statement. */
  statement(statement: Statement, rows: Node): void {
    switch (statement.kind) {
      case 'block':
        this.scopes.push(this.localsOf(statement.body, rows));
        for (const inner of statement.body) this.statement(inner, rows);
        this.scopes.pop();
        break;
      case 'declare':
        this.variable(statement.name.text, statement.name.at).value = this.expression(statement.value);
        break;
      case 'assign': {
        const value = this.placed(statement.value);
        for (const name of statement.names) this.assign(name, value, rows);
        break;
      }
      case 'if': {
        const test = asTruth(this.expression(statement.test));
        this.statement(statement.ifTrue, and(rows, test));
        if (statement.ifFalse) this.statement(statement.ifFalse, and(rows, not(test)));
        break;
      }
      case 'kill':
        this.killed = this.killed ? or(this.killed, rows) : rows;
    }
  }

  /** As in JavaScript, a local's name is taken from the start of its block, but it has no value until its declaration. */
  private localsOf(body: readonly Statement[], rows: Node): Map<string, Variable> {
    const { columns, parameters } = this.surroundings;
    const locals = new Map<string, Variable>();
    for (const statement of body) {
      if (statement.kind !== 'declare') continue;
      const { text, at } = statement.name;
      if (columns.has(text))
        throw new Mistake(at, `"${text}" is a column. Assign it without const or let, or choose another name.`);
      if (parameters.includes(text)) throw new Mistake(at, `"${text}" is a parameter. Choose another name.`);
      if (locals.has(text)) throw new Mistake(at, `"${text}" is already declared.`);
      locals.set(text, { value: undefined, fixedAs: statement.isConstant ? 'a const' : undefined, rows });
    }
    return locals;
  }

  private variable(name: string, at: number): Variable {
    const variable = this.scopes.findLast((scope) => scope.has(name))?.get(name) ?? this.builtIns.get(name);
    if (variable) return variable;
    if (FUNCTIONS.has(name))
      throw new Mistake(at, `"${name}" is a function. Call it: ${name}(${FUNCTIONS.get(name)?.takes}).`);
    const known = [this.surroundings.columns, ...this.scopes, this.builtIns].flatMap((names) => [...names.keys()]);
    throw new Mistake(at, `"${name}" is not a column, a parameter or a local. ${didYouMean(name, known)}`);
  }

  private currentValue({ value }: Variable, name: string, at: number): Value {
    if (!value) throw new Mistake(at, `"${name}" is used before its declaration.`);
    return value;
  }

  private column(name: string, at: number): ColumnState | undefined {
    const column = this.surroundings.columns.get(name);
    if (column === undefined) return undefined;
    if (typeof column === 'string') {
      throw new Mistake(at, `"${name}" is a ${column}, which 32-bit floats would damage. Make it a Float32Array.`);
    }
    const index = this.usedColumns.size;
    const state = this.usedColumns.get(name) ?? { column, index, element: leaf('column', index), isWritten: false };
    this.usedColumns.set(name, state);
    return state;
  }

  private assign({ text: name, at }: Token, { value, at: valueAt }: Placed, rows: Node): void {
    const state = this.column(name, at);
    if (state) {
      const element = toColumn(state.column, value, valueAt);
      state.element = select(rows, element, state.element);
      state.isWritten = true;
      return;
    }
    const variable = this.variable(name, at);
    const old = this.currentValue(variable, name, at);
    if (variable.fixedAs) throw new Mistake(at, `"${name}" is ${variable.fixedAs}, and cannot be assigned. Use a let.`);
    variable.value = variable.rows === rows ? value : choose(rows, value, old);
  }

  private placed(expression: Expression): Placed {
    return { value: this.expression(expression), at: expression.token.at };
  }

  private expression(expression: Expression): Value {
    const { text, at } = expression.token;
    switch (expression.kind) {
      case 'number':
        return { ...literal(expression.value), isPattern: /^0x/i.test(text) && expression.value > LARGE };
      case 'name': {
        const { name } = expression;
        const state = this.column(name, at);
        return state ? fromColumn(state.column, state.element) : this.currentValue(this.variable(name, at), name, at);
      }
      case 'call':
        return this.call(expression.name, expression.operands, at);
      case 'unary':
        return unary(text, this.placed(expression.operand));
      case 'chain': {
        let left = this.placed(expression.first);
        for (const { operator, operand } of expression.links) {
          left = { value: BINARY_OPERATORS[operator](left, this.placed(operand)), at };
        }
        return left.value;
      }
      case 'choice': {
        const { test, ifTrue, ifFalse } = expression;
        return choose(asTruth(this.expression(test)), this.expression(ifTrue), this.expression(ifFalse));
      }
    }
  }

  private call(written: string, operands: readonly Expression[], at: number): Value {
    const name = written.replace('Math.', '');
    const called = FUNCTIONS.get(name);
    if (name === 'kill') throw new Mistake(at, 'kill() is a statement, and has no value. Write "if (…) kill();".');
    if (!called || (written !== name && !called.inMath)) {
      throw new Mistake(at, `There is no function "${written}". ${didYouMean(name, [...FUNCTIONS.keys()])}`);
    }
    if (operands.length < called.fewest || operands.length > called.most) {
      throw new Mistake(
        at,
        `${name}(${called.takes}) cannot take ${operands.length} argument${operands.length === 1 ? '' : 's'}.`,
      );
    }
    const numbers = operands.map((operand) => asNumber(this.expression(operand), operand.token.at));
    return called.call(numbers, () => randomNumber(this.randomSites++));
  }
}

/** Throws a `Mistake` for a wrong name, or a value that 32-bit floats would damage. */
export function check(formula: Statement, surroundings: Surroundings): Checked {
  const checker = new Checker(surroundings);
  checker.statement(formula, integer(-1));
  return checker.result();
}
