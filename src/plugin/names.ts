// Tells a function's own names from those that it takes from around it, and lists those.

import type { NodePath } from '@babel/traverse';
import type { Function as FunctionNode, Node } from '@babel/types';
import { Mistake } from '../core/formulas/language/error.js';
import type { Place } from '../core/formulas/language/syntax.js';
import type { Capture, Stability } from '../core/formulas/typed/packing.js';
import { keyOf, withoutTypes } from './nodes.js';
import type { SourceFile } from './source-file.js';

/** A name from outside the function, or `this`, and the members that follow it, such as `.enemies` and `[0]`. */
export type OutsidePath = readonly [root: string, ...members: string[]];

export interface FoundCapture extends Capture {
  /** The code of the object that it is a member of, if it is called or is a `length`. */
  holder?: string;
}

/** `unpacked` is a column that a parameter or a loop's variable was unpacked into. */
export type LocalKind = 'const' | 'let' | 'function' | 'unpacked';

export const memberOf = (key: string): string =>
  /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;

export class Names {
  readonly captures = new Map<string, FoundCapture>();
  /** The innermost is the last. */
  private readonly scopes: Map<string, LocalKind>[] = [];

  constructor(
    private readonly file: SourceFile,
    private readonly fn: NodePath<FunctionNode>,
  ) {}

  /** Runs `work` with these locals in scope. */
  within<Result>(locals: Iterable<[string, LocalKind]>, work: () => Result): Result {
    this.scopes.push(new Map(locals));
    const result = work();
    this.scopes.pop();
    return result;
  }

  localKindOf(name: string): LocalKind | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  /** Nothing if the node starts at a local, or has an index that is worked out. */
  outsidePathOf(wrapped: Node): OutsidePath | undefined {
    const node = withoutTypes(wrapped);
    if (node.type === 'ThisExpression') return ['this'];
    if (node.type === 'Identifier') return this.localKindOf(node.name) ? undefined : [node.name];
    if (node.type !== 'MemberExpression') return undefined;
    const key = keyOf(node);
    const isPrivate = node.property.type === 'PrivateName';
    const member = isPrivate ? `.${this.file.textOf(node.property)}` : key !== undefined && memberOf(key);
    const object = member ? this.holderPathOf(node.object) : undefined;
    return object && [...object, member as string];
  }

  /** Whether a name is JavaScript's own. */
  isGlobal(name: string): boolean {
    return !this.fn.scope.getBinding(name);
  }

  /** Notes that the function uses `path`, and gives its name in the tree. */
  capture(path: OutsidePath, at: Place, isCalled = false): string {
    const name = path.join('');
    if (path[0] === 'arguments') throw new Mistake(at, 'Formulas have no "arguments". Name each parameter.');
    if (path.length === 1 && this.isOwnName(name))
      throw new Mistake(at, 'A helper cannot call itself. Write the steps out.');
    const capture = this.captures.get(name) ?? { name, at, stability: this.stabilityOf(path) };
    const needsHolder = (isCalled || path.at(-1) === '.length') && path.length > this.lengthOfRoot(path);
    if (needsHolder) capture.holder = path.slice(0, -1).join('');
    this.captures.set(name, capture);
    return name;
  }

  /** The same for what has members. An element of a typed array has none, so the `[0]` of `TYPES[0].speed` is part of the path. */
  holderPathOf(wrapped: Node): OutsidePath | undefined {
    const node = withoutTypes(wrapped);
    if (node.type !== 'MemberExpression' || keyOf(node) !== undefined || !node.computed)
      return this.outsidePathOf(node);
    const index = withoutTypes(node.property);
    const key = index.type === 'NumericLiteral' ? `${index.value}` : this.outsidePathOf(index)?.join('');
    const object = key ? this.holderPathOf(node.object) : undefined;
    return object && [...object, `[${key}]`];
  }

  private isOwnName(name: string): boolean {
    const declaration = this.fn.scope.getBinding(name)?.path.node;
    const value =
      declaration?.type === 'VariableDeclarator' && declaration.init ? withoutTypes(declaration.init) : declaration;
    return value === this.fn.node;
  }

  /** `units.WIDTH` is one imported name, if `units` is a namespace. */
  private lengthOfRoot([root]: OutsidePath): number {
    return this.fn.scope.getBinding(root)?.path.isImportNamespaceSpecifier() ? 2 : 1;
  }

  private stabilityOf(path: OutsidePath): Stability {
    const kind = this.fn.scope.getBinding(path[0])?.kind;
    if (path.length === 1 && kind === 'const') return 'fixed';
    const isImport = kind === 'module' && path.length === this.lengthOfRoot(path);
    // Only types tell `Frame.Player` from `player.x`. A wrong guess from the capital costs one more compilation.
    return isImport || /^\.\p{Lu}/u.test(path[path.length - 1]) ? 'steady' : 'changing';
  }
}
