import type {
  BinaryExpression,
  CallExpression,
  Function as FunctionNode,
  LogicalExpression,
  MemberExpression,
  Node,
} from '@babel/types';
import { didYouMean, Mistake } from '../core/formulas/language/error.js';
import { FUNCTIONS, requireArguments } from '../core/formulas/language/functions.js';
import { BINARY_OPERATORS } from '../core/formulas/language/operators.js';
import type { Expression, Link, Place } from '../core/formulas/language/syntax.js';
import type { Names, OutsidePath } from './names.js';
import { keyOf, withoutTypes } from './nodes.js';
import { refusalOf, refusalOfOperator } from './refusals.js';
import type { SourceFile } from './source-file.js';

const UNARY_OPERATORS = ['-', '+', '!', '~'];
const IN_MATH = [...FUNCTIONS].flatMap(([name, { inMath }]) => (inMath ? name : []));

const isBinary = (node: Node): node is BinaryExpression | LogicalExpression =>
  node.type === 'BinaryExpression' || node.type === 'LogicalExpression';

/** The half of the translator that turns Babel's expressions into the language's. */
export abstract class ExpressionTranslator {
  /** How many functions around the present node have a `this` of their own, the formula included. */
  protected ownThisDepth = 0;

  constructor(
    protected readonly file: SourceFile,
    protected readonly names: Names,
  ) {}

  protected abstract function(node: FunctionNode): Expression;

  protected refuse(node: Node, message = refusalOf(node)): never {
    throw new Mistake(this.file.placeOf(node), message);
  }

  protected expression(wrapped: Node): Expression {
    const node = withoutTypes(wrapped);
    const at = this.file.placeOf(node);
    const path = this.names.outsidePathOf(node);
    if (path) return this.outside(path, at);
    switch (node.type) {
      case 'NumericLiteral':
        return { kind: 'number', at, digits: this.file.textOf(node).replaceAll('_', '') };
      case 'BooleanLiteral':
      case 'NullLiteral':
      case 'Identifier':
        return { kind: 'name', at, name: node.type === 'Identifier' ? node.name : this.file.textOf(node) };
      case 'MemberExpression':
        return this.member(node);
      case 'CallExpression':
        return this.call(node);
      case 'UnaryExpression':
        if (!UNARY_OPERATORS.includes(node.operator)) this.refuse(node, refusalOfOperator(node.operator));
        return { kind: 'unary', at, operator: node.operator, operand: this.expression(node.argument) };
      case 'BinaryExpression':
      case 'LogicalExpression':
        return this.chain(node);
      case 'ConditionalExpression': {
        const [test, ifTrue, ifFalse] = [node.test, node.consequent, node.alternate].map((part) =>
          this.expression(part),
        );
        return { kind: 'choice', at, test, ifTrue, ifFalse };
      }
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
        return this.function(node);
      default:
        return this.refuse(node);
    }
  }

  /** The value of a name or a path from outside. */
  protected outside(path: OutsidePath, at: Place): Expression {
    const name = path.join('');
    if (this.names.isGlobal(path[0])) {
      if (name === 'undefined') throw new Mistake(at, 'Formulas have no "undefined". A missing row is null.');
      if (name === 'NaN' || name === 'Infinity') return { kind: 'name', at, name };
      const constant = /^(Math|Number)\.[A-Z]\w*$/.test(name) && Object(globalThis)[path[0]][path[1].slice(1)];
      if (typeof constant === 'number') return { kind: 'number', at, digits: `${constant}` };
    }
    return { kind: 'name', at, name: this.capture(path, at, false) };
  }

  protected call(node: CallExpression): Expression & { kind: 'call' } {
    const callee = withoutTypes(node.callee);
    const at = this.file.placeOf(callee);
    const name = this.calledName(callee, at, node.arguments.length);
    return { kind: 'call', at, name, operands: node.arguments.map((argument) => this.expression(argument)) };
  }

  private calledName(callee: Node, at: Place, argumentCount: number): string {
    const path = this.names.outsidePathOf(callee);
    if (!path) {
      if (callee.type === 'Identifier') return callee.name;
      return this.refuse(callee, 'Only a function with a name can be called. Put it in a const, or choose with if.');
    }
    const name = path.join('');
    if (!this.names.isGlobal(path[0])) return this.capture(path, at, true);
    if (/^(Number\.)?is(NaN|Finite|Integer)$/.test(name)) {
      throw new Mistake(
        at,
        `Formulas have no ${name}(). Write x !== x, Math.abs(x) < Infinity or x === Math.floor(x).`,
      );
    }
    if (name === 'Number' || name === 'Boolean')
      throw new Mistake(at, `Formulas have no ${name}(). Write +x or x !== 0.`);
    if (path[0] !== 'Math') return this.capture(path, at, true);
    const key = name.slice('Math.'.length);
    if (!IN_MATH.includes(key)) throw new Mistake(at, `Formulas have no ${name}(). ${didYouMean(key, IN_MATH)}`);
    requireArguments({ name, at }, FUNCTIONS.get(key)?.takes ?? '', argumentCount);
    return name;
  }

  private capture(path: OutsidePath, at: Place, isCalled: boolean): string {
    if (this.ownThisDepth > 0 && /(^|\[)this\b(?!\$)/.test(path.join(''))) {
      throw new Mistake(at, 'In a formula, only an arrow function has "this". Write (…) => { … }.');
    }
    return this.names.capture(path, at, isCalled);
  }

  private member(node: MemberExpression): Expression {
    const name = keyOf(node);
    const path = this.names.holderPathOf(node.object);
    const object = path
      ? this.outside(path, this.file.placeOf(withoutTypes(node.object)))
      : this.expression(node.object);
    if (name === undefined)
      return { kind: 'element', at: object.at, array: object, index: this.expression(node.property) };
    if (object.kind === 'element' || object.kind === 'member') {
      this.refuse(
        node.property,
        `An element or a column is a number, and has no "${name}". Keep each property in a typed array.`,
      );
    }
    return { kind: 'member', at: this.file.placeOf(node.property), object, name };
  }

  /** Babel nests a long sum to the left, which would make a deep tree. */
  private chain(node: BinaryExpression | LogicalExpression): Expression {
    const nested: (BinaryExpression | LogicalExpression)[] = [];
    let left: Node = node;
    for (; isBinary(left); left = withoutTypes(left.left)) nested.unshift(left);
    const first = this.expression(left);
    const links = nested.map((part): Link => {
      if (!Object.hasOwn(BINARY_OPERATORS, part.operator)) this.refuse(part, refusalOfOperator(part.operator));
      return { operator: part.operator, operand: this.expression(part.right) };
    });
    return { kind: 'chain', at: first.at, first, links };
  }
}
