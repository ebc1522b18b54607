// Finds a file's formulas and helpers.

import type { Binding, NodePath } from '@babel/traverse';
import type { CallExpression, Function as FunctionNode, Node, Program } from '@babel/types';
import { directiveOf, isTypeWrapper, keyOf, withoutTypes } from './nodes.js';

const COMPILERS = ['compileKernel', 'compileSpawner'];

/** An import specifier of a compiler, or the member of a namespace that names one. */
export interface CompilerName {
  readonly node: Node;
  readonly compiler: string;
}

export interface Usage {
  /** What the code calls the function, or its kernel. */
  readonly name: string | undefined;
  /** It is written in the call of a compiler, so nothing can run it. */
  readonly isOnlyCompiled?: boolean;
}

export interface Found {
  readonly functions: Map<NodePath<FunctionNode>, Usage>;
  /** Those that are only ever given functions, and so need no parser. */
  readonly withoutText: CompilerName[];
}

const inner = (path: NodePath): NodePath =>
  isTypeWrapper(path.node) ? inner(path.get('expression') as NodePath) : path;
const outer = (path: NodePath): NodePath => (isTypeWrapper(path.parent) ? outer(path.parentPath as NodePath) : path);

/** The call of which `path` is the callee. */
function callOf(path: NodePath): NodePath<CallExpression> | undefined {
  const { key, parentPath } = outer(path);
  return key === 'callee' ? (parentPath as NodePath<CallExpression>) : undefined;
}

/** The name that a function or a value is declared with, or assigned to. */
function nameOf(path: NodePath): string | undefined {
  if ((path.isFunctionDeclaration() || path.isFunctionExpression()) && path.node.id) return path.node.id.name;
  const { parent } = outer(path);
  const target =
    parent.type === 'VariableDeclarator' ? parent.id : parent.type === 'AssignmentExpression' ? parent.left : parent;
  return target.type === 'Identifier' ? target.name : keyOf(target);
}

/** The functions of this file that an argument may be. */
function functionsIn(argument: NodePath | undefined): NodePath<FunctionNode>[] {
  const path = argument && inner(argument);
  if (path?.isFunction()) return [path];
  if (path?.isConditionalExpression()) return [path.get('consequent'), path.get('alternate')].flatMap(functionsIn);
  const binding = path?.isIdentifier() ? path.scope.getBinding(path.node.name) : undefined;
  if (!binding?.constant) return [];
  const declared =
    binding.path.isVariableDeclarator() && binding.path.node.init
      ? inner(binding.path.get('init') as NodePath)
      : binding.path;
  return declared.isFunction() ? [declared] : [];
}

/** Text comes third, after the names of its parameters. */
function takesFunction(call: NodePath<CallExpression>): boolean {
  const [, second, third] = call.node.arguments.map(withoutTypes);
  if (!second || /Literal$|^ArrayExpression$/.test(second.type)) return false;
  if (call.node.arguments.some(({ type }) => type === 'SpreadElement')) return false;
  return !third || third.type === 'ObjectExpression' || functionsIn(call.get('arguments')[1]).length > 0;
}

/** The calls of `replace` on the variable that a compiler's result goes into. */
function replacementsOf(call: NodePath): NodePath<CallExpression>[] {
  const { parent } = outer(call);
  const target =
    parent.type === 'VariableDeclarator' ? parent.id : parent.type === 'AssignmentExpression' && parent.left;
  const binding = target && target.type === 'Identifier' ? call.scope.getBinding(target.name) : undefined;
  return (binding?.referencePaths ?? []).flatMap((reference) => {
    const member = outer(reference).parentPath as NodePath;
    const isReplace = member.isOptionalMemberExpression()
      ? Object(member.node.property).name === 'replace'
      : keyOf(member.node) === 'replace';
    return (isReplace && callOf(member)) || [];
  });
}

/** Each way in which the file names a compiler, with its uses. */
function compilersOf({ path, referencePaths }: Binding): (CompilerName & { uses: NodePath[] })[] {
  const { node, parent } = path;
  if (parent.type !== 'ImportDeclaration' || parent.source.value !== 'framemem') return [];
  const uses = referencePaths.filter((use) => !use.findParent((ancestor) => ancestor.isTSType()));
  if (node.type === 'ImportSpecifier') {
    const compiler = node.imported.type === 'Identifier' ? node.imported.name : node.imported.value;
    return COMPILERS.includes(compiler) ? [{ node, compiler, uses }] : [];
  }
  return uses.flatMap((use) => {
    const compiler = keyOf(use.parent) ?? '';
    return use.key === 'object' && COMPILERS.includes(compiler)
      ? [{ node: use.parent, compiler, uses: [use.parentPath as NodePath] }]
      : [];
  });
}

export function findFormulas(program: NodePath<Program>): Found {
  const found: Found = { functions: new Map(), withoutText: [] };
  for (const { uses, ...name } of Object.values(program.scope.bindings).flatMap(compilersOf)) {
    const calls = uses.flatMap((use) => callOf(use) ?? []);
    for (const call of calls) {
      const given = [
        call.get('arguments')[1],
        ...replacementsOf(call).map((replacement) => replacement.get('arguments')[0]),
      ];
      for (const path of given.flatMap(functionsIn)) {
        const isOnlyCompiled = outer(path).parent === call.node;
        found.functions.set(path, { name: nameOf(path) ?? nameOf(call), isOnlyCompiled });
      }
    }
    if (calls.length > 0 && calls.length === uses.length && calls.every(takesFunction)) found.withoutText.push(name);
  }
  program.traverse({
    Function(path) {
      if (!found.functions.has(path) && directiveOf(path.node)) found.functions.set(path, { name: nameOf(path) });
      // The functions within a formula are its own helpers.
      if (found.functions.has(path)) path.skip();
    },
  });
  return found;
}
