// Turns a function of Babel's into the language's tree, or refuses it. This file has the statements; expressions.ts has
// the rest.

import type { NodePath } from '@babel/traverse';
import type {
  AssignmentExpression,
  ForOfStatement,
  Function as FunctionNode,
  Node,
  ObjectPattern,
  VariableDeclaration,
} from '@babel/types';
import type { Expression, Name, Place, Statement } from '../core/formulas/language/syntax.js';
import type { FunctionTree } from '../core/formulas/typed/packing.js';
import { ExpressionTranslator } from './expressions.js';
import { type FoundCapture, type LocalKind, memberOf, Names } from './names.js';
import { keyOf, withoutTypes } from './nodes.js';
import { ONE_LOOP, refusalOfOperator } from './refusals.js';
import type { SourceFile } from './source-file.js';

export interface Translation extends FunctionTree {
  readonly captures: FoundCapture[];
}

type Local = [name: string, kind: LocalKind];

/** What does nothing when the code runs. */
const IDLE = ['EmptyStatement', 'TSTypeAliasDeclaration', 'TSInterfaceDeclaration', 'TSDeclareFunction'];

/** The names that a parameter or a declaration binds. Any other shape is refused when it is translated. */
function boundNames(target: Node): string[] {
  if (target.type === 'Identifier') return [target.name];
  if (target.type !== 'ObjectPattern') return [];
  return target.properties.flatMap((property) =>
    property.type === 'ObjectProperty' ? boundNames(property.value) : [],
  );
}

function localsOf(statement: Node): Local[] {
  if (statement.type === 'FunctionDeclaration' && statement.id) return [[statement.id.name, 'function']];
  if (statement.type !== 'VariableDeclaration') return [];
  const kind = statement.kind === 'const' ? 'const' : 'let';
  return statement.declarations.flatMap(({ id }) => boundNames(id).map((name): Local => [name, kind]));
}

/** Whether an expression is written for what it does, as the body of `(row) => row.x += 1` is. */
function isAction(wrapped: Node): boolean {
  const node = withoutTypes(wrapped);
  if (node.type === 'UnaryExpression') return node.operator === 'void';
  return node.type === 'AssignmentExpression' || node.type === 'UpdateExpression';
}

class Translator extends ExpressionTranslator {
  private temporaries = 0;

  translate(node: FunctionNode): Translation {
    const { parameters, body } = this.function(node, true);
    return { parameters, body, captures: [...this.names.captures.values()] };
  }

  protected function(node: FunctionNode, isOutermost = false): Expression & { kind: 'function' } {
    if (node.async || node.generator) this.refuse(node, 'A formula runs at once. Remove "async" or "*".');
    if (node.type === 'FunctionExpression' && node.id && !isOutermost)
      this.refuse(node.id, 'Remove this name, or write an arrow function.');
    const at = this.file.placeOf(node);
    const written = node.params.filter((parameter) => !(parameter.type === 'Identifier' && parameter.name === 'this'));
    const ownThis = node.type === 'ArrowFunctionExpression' ? 0 : 1;
    this.ownThisDepth += ownThis;
    const { names: parameters, body } = this.withBound(written, 'let', () => {
      const { body } = node;
      if (body.type === 'BlockStatement') return this.statement(body);
      return isAction(body) ? this.action(body) : { kind: 'return', at, value: this.expression(body) };
    });
    this.ownThisDepth -= ownThis;
    return { kind: 'function', at, parameters, body };
  }

  /** Translates a body in which parameters, or a loop's variable, are in scope. One that is a pattern is unpacked first. */
  private withBound(
    targets: Node[],
    kind: LocalKind,
    translateBody: () => Statement,
  ): { names: Name[]; body: Statement } {
    const locals = targets.flatMap((target) =>
      boundNames(target).map((name): Local => [name, target.type === 'Identifier' ? kind : 'unpacked']),
    );
    return this.names.within(locals, () => {
      const unpacking: Statement[] = [];
      const names = targets.map((target): Name => {
        const at = this.file.placeOf(target);
        if (target.type === 'Identifier') return { name: target.name, at };
        if (target.type !== 'ObjectPattern') return this.refuse(target);
        const whole = this.temporary(at);
        unpacking.push(
          ...this.unpack(target, 'const', (name, place) => ({ kind: 'member', at: place, object: whole, name })),
        );
        return { name: whole.name, at };
      });
      const body = translateBody();
      return { names, body: unpacking.length > 0 ? { kind: 'block', at: body.at, body: [...unpacking, body] } : body };
    });
  }

  /** A name that no code can have. */
  private temporary(at: Place): Expression & Name {
    return { kind: 'name', at, name: `{${++this.temporaries}}` };
  }

  private unpack(
    pattern: ObjectPattern,
    kind: 'const' | 'let',
    read: (key: string, at: Place) => Expression,
  ): Statement[] {
    return pattern.properties.map((property) => {
      if (property.type !== 'ObjectProperty') return this.refuse(property);
      const key = keyOf(property) ?? this.refuse(property.key, 'Write the name itself here.');
      if (property.value.type !== 'Identifier') return this.refuse(property.value);
      const at = this.file.placeOf(property);
      return { kind, at, name: property.value.name, value: read(key, at) };
    });
  }

  private statement(node: Node): Statement {
    const at = this.file.placeOf(node);
    switch (node.type) {
      case 'BlockStatement': {
        const body = this.names.within(node.body.flatMap(localsOf), () =>
          node.body.flatMap((inner) => this.inBlock(inner)),
        );
        return { kind: 'block', at, body };
      }
      case 'EmptyStatement':
        return { kind: 'block', at, body: [] };
      case 'ExpressionStatement':
        return this.action(node.expression);
      case 'IfStatement': {
        const [test, ifTrue] = [this.expression(node.test), this.statement(node.consequent)];
        return { kind: 'if', at, test, ifTrue, ifFalse: node.alternate ? this.statement(node.alternate) : undefined };
      }
      case 'ForOfStatement':
        return this.loop(node);
      case 'ReturnStatement':
        return { kind: 'return', at, value: node.argument ? this.expression(node.argument) : undefined };
      case 'BreakStatement':
        return { kind: 'break', at };
      case 'ContinueStatement':
        return { kind: 'continue', at };
      case 'VariableDeclaration':
        return this.refuse(node, 'Formulas have no "var". Use let or const.');
      default:
        return this.refuse(node);
    }
  }

  private inBlock(node: Node): Statement[] {
    if (IDLE.includes(node.type)) return [];
    if (node.type === 'VariableDeclaration' && node.kind !== 'var') return this.declarations(node);
    if (node.type !== 'FunctionDeclaration' || !node.id) return [this.statement(node)];
    return [{ kind: 'function', at: this.file.placeOf(node.id), name: node.id.name, value: this.function(node) }];
  }

  private declarations(node: VariableDeclaration): Statement[] {
    const { kind } = node;
    if (kind !== 'const' && kind !== 'let') return this.refuse(node, `Formulas have no "${kind}". Use let or const.`);
    return node.declarations.flatMap(({ id, init }): Statement[] => {
      const at = this.file.placeOf(id);
      if (!init) return this.refuse(id, 'Give this a first value, such as 0 or null.');
      if (id.type === 'Identifier') return [{ kind, at, name: id.name, value: this.expression(init) }];
      if (id.type !== 'ObjectPattern') return this.refuse(id);
      const path = this.names.holderPathOf(init);
      if (path) return this.unpack(id, kind, (key, place) => this.outside([...path, memberOf(key)], place));
      const object = this.temporary(at);
      const columns = this.unpack(id, kind, (name, place) => ({ kind: 'member', at: place, object, name }));
      return [{ kind: 'const', at, name: object.name, value: this.expression(init) }, ...columns];
    });
  }

  private loop(node: ForOfStatement): Statement {
    const { left } = node;
    const right = withoutTypes(node.right);
    if (left.type !== 'VariableDeclaration' || left.kind === 'var' || right.type !== 'CallExpression') {
      return this.refuse(node, `A loop goes over a grid: ${ONE_LOOP}.`);
    }
    const search = this.call(right);
    const { names, body } = this.withBound([left.declarations[0].id], 'const', () => this.statement(node.body));
    return { kind: 'for', ...names[0], search, body };
  }

  /** An expression that stands as a statement. */
  private action(wrapped: Node): Statement {
    const node = withoutTypes(wrapped);
    const at = this.file.placeOf(node);
    if (node.type === 'CallExpression') return this.call(node);
    if (node.type === 'AssignmentExpression') return this.assignment(node);
    if (node.type === 'UpdateExpression') {
      const value: Expression = { kind: 'number', at, digits: '1' };
      return { kind: 'assign', at, targets: [this.target(node.argument)], operator: node.operator[0], value };
    }
    if (node.type === 'UnaryExpression' && node.operator === 'void') return this.action(node.argument);
    if (node.type === 'OptionalCallExpression') return this.refuse(node);
    return this.refuse(node, 'A statement must be an assignment or a call. To choose one, use if.');
  }

  private assignment(node: AssignmentExpression): Statement {
    const at = this.file.placeOf(node);
    const operator = node.operator.slice(0, -1) || undefined;
    if (operator && ['&&', '||', '??'].includes(operator)) this.refuse(node, refusalOfOperator(node.operator));
    const targets = [this.target(node.left)];
    if (targets[0].kind === 'element' && operator && operator !== '+' && operator !== '-') {
      this.refuse(node, 'An array is written after all rows have run, so only with =, += or -=.');
    }
    let value = withoutTypes(node.right);
    for (
      ;
      !operator && value.type === 'AssignmentExpression' && value.operator === '=';
      value = withoutTypes(value.right)
    ) {
      targets.push(this.target(value.left));
    }
    return { kind: 'assign', at, targets, operator, value: this.expression(value) };
  }

  private target(wrapped: Node): Expression {
    const node = withoutTypes(wrapped);
    const outside = this.names.outsidePathOf(node)?.join('');
    if (outside) {
      this.refuse(
        node,
        `A formula cannot assign "${outside}". Add to a typed array, as in totals[0] += 1, or call a function that assigns it.`,
      );
    }
    const kind = node.type === 'Identifier' ? this.names.localKindOf(node.name) : 'let';
    const text = this.file.textOf(node);
    if (kind === 'unpacked')
      this.refuse(node, `"${text}" is a copy, so this would not change the row. Name the row, and assign its column.`);
    if (kind !== 'let') this.refuse(node, `"${text}" is a ${kind}, and cannot be assigned. Use a let.`);
    return this.expression(node);
  }
}

/** Throws a `Mistake` for whatever is outside the language. */
export const translate = (file: SourceFile, fn: NodePath<FunctionNode>): Translation =>
  new Translator(file, new Names(file, fn)).translate(fn.node);
