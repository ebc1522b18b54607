// Small questions about Babel's nodes.

import type { Function as FunctionNode, Node } from '@babel/types';

export const DIRECTIVE = 'use formula';

export const directiveOf = ({ body }: FunctionNode): Node | undefined =>
  body.type === 'BlockStatement' ? body.directives.find(({ value }) => value.value === DIRECTIVE) : undefined;

const TYPE_WRAPPERS = /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TSTypeAssertion$/;

/** `as`, `satisfies`, `!` and their kin, which mean nothing when the code runs. */
export const isTypeWrapper = (node: Node): node is Node & { expression: Node } => TYPE_WRAPPERS.test(node.type);

export const withoutTypes = (node: Node): Node => (isTypeWrapper(node) ? withoutTypes(node.expression) : node);

/** The `b` of `a.b`, `a['b']`, `{ b: … }` or `{ 'b': … }`. */
export function keyOf(node: Node): string | undefined {
  if (node.type !== 'MemberExpression' && node.type !== 'ObjectProperty' && node.type !== 'ClassProperty')
    return undefined;
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  if (key.type === 'StringLiteral') return key.value;
  return key.type === 'Identifier' && !node.computed ? key.name : undefined;
}
