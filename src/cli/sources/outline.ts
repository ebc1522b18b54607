import { type ParserPlugin, parse } from '@babel/parser';
import type { Node } from '@babel/types';
import { firstIndex } from '../../profiler/search.js';
import { callOf, handsOn, keepsArithmetic, type Site, siteOf } from './sites.js';

/** A stretch of a script, as offsets. */
interface Range {
  start: number;
  end: number;
}

/** A statement, or one operand of a comma. V8 places work in the right step, but not always at the right expression. */
export interface Step extends Range {
  sites: Site[];
  handsOn?: boolean;
  /** Where it keeps the result of arithmetic, if it does. */
  keepsAt?: number;
  isLoop?: boolean;
}

export interface OutlinedFunction extends Range {
  /** Empty if it has none. */
  name: string;
  /** Where its name stands, which is where a source map has the original one. */
  nameAt?: number;
  bodyAt: number;
  /** A step comes after those around it. */
  steps: Step[];
  calls: { name: string; at: number }[];
  parent?: OutlinedFunction;
}

/** Parsing takes about fifty times a script's size in memory. */
const MAX_SOURCE_LENGTH = 12_000_000;
const FUNCTIONS =
  /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Object|Class|ClassPrivate)Method|Class(Declaration|Expression))$/;
const STEPS =
  /^((Expression|Return|If|Switch|For|ForOf|ForIn|While|DoWhile)Statement|VariableDeclarator|Class(Private)?Property)$/;

function pluginsFor(file: string): ParserPlugin[] {
  if (/\.[cm]?ts$/.test(file)) return ['typescript', 'decorators-legacy'];
  return /\.tsx$/.test(file) ? ['typescript', 'jsx', 'decorators-legacy'] : ['jsx', 'decorators-legacy'];
}

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

/** The node that gives a function its name: its own, or that of what it is assigned to. */
function namingNode(node: Node, parent?: Node): Node | undefined {
  if ('id' in node && node.id) return node.id;
  if ('key' in node) return node.key;
  if (parent?.type === 'VariableDeclarator') return parent.id;
  if (parent?.type === 'AssignmentExpression') return 'property' in parent.left ? parent.left.property : parent.left;
  return parent && 'key' in parent ? parent.key : undefined;
}

function outlineFunction(node: Node, parentNode?: Node, parent?: OutlinedFunction): OutlinedFunction {
  const range = { start: node.start as number, end: node.end as number };
  const naming = namingNode(node, parentNode);
  const id = naming?.type === 'PrivateName' ? naming.id : naming;
  const isConstructor = node.type === 'ClassMethod' && node.kind === 'constructor';
  return {
    ...range,
    name: isConstructor ? (parent?.name ?? '') : id?.type === 'Identifier' ? id.name : '',
    nameAt: isConstructor ? parent?.nameAt : (id?.start ?? undefined),
    bodyAt: (node as { body: Node }).body.start as number,
    // What happens on entry, such as making a rest parameter's array or the functions that it declares.
    steps: [{ ...range, sites: [] }],
    calls: [],
    parent,
  };
}

interface Visit {
  node: Node;
  parent?: Node;
  within?: OutlinedFunction;
  step?: Step;
  inBranch?: boolean;
}

function opensStep({ node, parent }: Visit): boolean {
  if (parent?.type === 'SequenceExpression') return node !== parent.expressions[0];
  if (parent?.type === 'ArrowFunctionExpression') return node === parent.body && node.type !== 'BlockStatement';
  return STEPS.test(node.type);
}

/** The functions of a script, in the order in which they begin. It keeps its own stack, since trees can be deep. */
function outlineFunctions(program: Node): OutlinedFunction[] {
  const functions: OutlinedFunction[] = [];
  const pending: Visit[] = [{ node: program }];
  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    const { node, parent } = visit;
    let { within, step, inBranch } = visit;
    if (parent?.type === 'ConditionalExpression' || parent?.type === 'LogicalExpression') inBranch = true;
    if (within && opensStep(visit)) {
      step = { start: node.start as number, end: node.end as number, sites: [], isLoop: /For|While/.test(node.type) };
      within.steps.push(step);
      inBranch = false;
    }
    // What is thrown is made once at most.
    if (node.type === 'ThrowStatement') step = undefined;
    const site = step && siteOf(node);
    if (site) step?.sites.push({ ...site, isConditional: inBranch });
    if (step && handsOn(node, parent)) step.handsOn = true;
    if (step && keepsArithmetic(node)) step.keepsAt = node.start as number;
    const call = step && callOf(node);
    if (call) within?.calls.push(call);
    if (FUNCTIONS.test(node.type)) {
      within = outlineFunction(node, parent, within);
      [step] = within.steps;
      functions.push(within);
    }
    const children = Object.values(node).flat().filter(isNode);
    for (const child of children.reverse()) pending.push({ node: child, parent: node, within, step, inBranch });
  }
  return functions.sort((a, b) => a.start - b.start);
}

/** The functions in a piece of JavaScript or TypeScript, and what each of their steps may allocate. */
export class Outline {
  private readonly functions: OutlinedFunction[] = [];

  /** Code that cannot be parsed, such as another language's, has no functions. */
  constructor(source: string, file: string) {
    if (source.length > MAX_SOURCE_LENGTH) return;
    try {
      const options = { sourceType: 'unambiguous', errorRecovery: true, attachComment: false } as const;
      this.functions = outlineFunctions(parse(source, { ...options, plugins: pluginsFor(file) }).program);
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    }
  }

  /** The innermost function that an offset is in, counting one that begins right there. */
  functionAt(offset: number): OutlinedFunction | undefined {
    const { functions } = this;
    let found: OutlinedFunction | undefined =
      functions[firstIndex(functions.length, (index) => functions[index].start > offset) - 1];
    while (found && found.end <= offset) found = found.parent;
    return found;
  }

  /** The function whose code evaluates what stands at an offset. A function is made by the one around it. */
  functionAround(offset: number): OutlinedFunction | undefined {
    const found = this.functionAt(offset);
    return found?.start === offset ? found.parent : found;
  }
}

/** The innermost step of a function that an offset is in. */
export const stepAt = ({ steps }: OutlinedFunction, offset: number): Step | undefined =>
  steps.findLast(({ start, end }) => start <= offset && offset < end);
