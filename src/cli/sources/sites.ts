import type { Node } from '@babel/types';

/** An expression that may allocate. */
export interface Site {
  /** An offset into the script. For a call it is that of the callee's name, where V8 places the call too. */
  at: number;
  /** Such as "object" or "closure". Empty for a call of an unknown function. */
  makes: string;
  /** The name of the function that it calls. */
  callee?: string;
  /** The size of what it makes in Chrome, if its source tells. */
  bytes?: number;
  /** A part of what it makes can have the size of a boxed number, as the elements of `[x]` do. */
  mayLookBoxed?: boolean;
  /** Most expressions like it allocate nothing, so it counts only with evidence that points at it. */
  isDoubtful?: boolean;
  /** It is in a branch of its step, and so may not run when the step does. */
  isConditional?: boolean;
}

const OBJECT_HEADER_BYTES = 12;
const FIELD_BYTES = 4;
const MOST_SIZED_FIELDS = 28;
/** Each step of an iterator returns `{ value, done }`. */
const ITERATOR_RESULT_BYTES = OBJECT_HEADER_BYTES + 2 * FIELD_BYTES;
export const BOXED_NUMBER = 'boxed number';
export const CLOSURE = 'closure';
export const ITERATOR = 'iterator';
export const LARGER_ARRAY = 'larger array';

const METHODS_BY_RESULT: Record<string, string> = {
  array:
    'map filter slice splice concat flat flatMap split from of sort toSorted toReversed toSpliced with match keys values entries',
  [LARGER_ARRAY]: 'push unshift',
  string:
    'join toString toFixed toPrecision substring substr padStart padEnd repeat replace replaceAll trim toUpperCase toLowerCase stringify String fromCharCode',
  object: 'assign create parse fromEntries structuredClone exec',
  'bound function': 'bind',
  'map entry': 'set',
  'set entry': 'add',
  promise: 'then catch finally resolve all',
  'typed array': 'subarray',
};
/** What each built-in that allocates makes. */
export const RESULTS = new Map(
  Object.entries(METHODS_BY_RESULT).flatMap(([makes, names]) => names.split(' ').map((name) => [name, makes])),
);
/** The optimiser puts these built-ins inside their caller, so the heap sampler cannot be relied on to name them. */
const INLINED = new Set(
  'map filter slice push keys values entries toString substring substr String create bind then'.split(' '),
);

const isSpread = (node: Node | null): boolean => node?.type === 'SpreadElement';

function isText(node: Node): boolean {
  if (node.type === 'BinaryExpression') return node.operator === '+' && (isText(node.right) || isText(node.left));
  return node.type === 'StringLiteral' || node.type === 'TemplateLiteral';
}

/** The identifier that ends a callee, as in `list.push`. */
function nameNode(callee: Node): (Node & { name: string }) | undefined {
  const last = 'property' in callee && !('computed' in callee && callee.computed) ? callee.property : callee;
  return last.type === 'Identifier' ? last : undefined;
}

const isMath = (callee: Node): boolean => 'object' in callee && nameNode(callee.object)?.name === 'Math';

function callSite(callee: Node, at: number): Site | undefined {
  if (callee.type === 'Super') return { at, makes: 'object' };
  const named = nameNode(callee);
  if (!named || isMath(callee)) return undefined;
  const { name } = named;
  // Minifiers drop the `new` where it changes nothing.
  if (name === 'Array') return constructionSite(callee, at);
  // A bare name is nearly always the game's own function, and so is a method of `this`.
  const isOwn = 'object' in callee ? callee.object.type === 'ThisExpression' : !RESULTS.has(name);
  if (isOwn) return undefined;
  return { at: named.start as number, makes: RESULTS.get(name) ?? '', callee: name, isDoubtful: !INLINED.has(name) };
}

function constructionSite(callee: Node, at: number): Site {
  const name = nameNode(callee)?.name ?? '';
  if (name === 'Array') return { at, makes: 'array' };
  return { at, makes: /^((Big)?(Int|Uint|Float)\d+\w*Array|ArrayBuffer)$/.test(name) ? 'typed array' : 'object' };
}

/** What a node may allocate when it is evaluated, leaving aside its children. */
export function siteOf(node: Node): Site | undefined {
  const at = node.start as number;
  switch (node.type) {
    case 'ObjectExpression': {
      const { length } = node.properties;
      const isPlain = node.properties.every((it) => it.type === 'ObjectProperty' && !it.computed);
      const isSized = isPlain && length > 0 && length <= MOST_SIZED_FIELDS;
      const bytes = isSized ? OBJECT_HEADER_BYTES + FIELD_BYTES * length : undefined;
      return { at, makes: 'object', bytes, mayLookBoxed: node.properties.some(isSpread) };
    }
    case 'ArrayExpression':
      return { at, makes: 'array', mayLookBoxed: node.elements.length === 1 };
    case 'RestElement':
      return { at, makes: 'array' };
    case 'RegExpLiteral':
      return { at, makes: 'object' };
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
    case 'ObjectMethod':
      return { at, makes: CLOSURE };
    case 'TemplateLiteral':
      return node.expressions.length > 0 ? { at, makes: 'string' } : undefined;
    case 'BinaryExpression':
    case 'AssignmentExpression':
      if (node.operator !== '+' && node.operator !== '+=') return undefined;
      return isText(node.right) || isText(node.left) ? { at, makes: 'string' } : undefined;
    case 'NewExpression':
      return constructionSite(node.callee, at);
    case 'CallExpression':
    case 'OptionalCallExpression':
      return callSite(node.callee, at);
    case 'ForOfStatement':
    case 'ArrayPattern':
    case 'YieldExpression':
      return { at, makes: ITERATOR, callee: 'next', bytes: ITERATOR_RESULT_BYTES };
    case 'AwaitExpression':
      return { at, makes: 'promise' };
    default:
      return undefined;
  }
}

/** The name that a call or a `new` goes by, and where it stands. */
export function callOf(node: Node): { name: string; at: number } | undefined {
  const named = 'callee' in node && nameNode(node.callee);
  return named ? { name: named.name, at: named.start as number } : undefined;
}

/** Sums alone are as likely to be counters. An unsigned shift gives integers that are too large to go unboxed. */
function isArithmetic(node: Node): boolean {
  if (node.type !== 'BinaryExpression') return false;
  if (node.operator === '+' || node.operator === '-') return isArithmetic(node.right) || isArithmetic(node.left);
  return ['*', '/', '**', '>>>'].includes(node.operator);
}

/** An element does not count: arrays of numbers, typed or not, hold them unboxed. */
const isField = (node: Node): boolean => node.type === 'MemberExpression' && !node.computed;

/** Whether a node hands a value on to somewhere that may keep it, which is where optimised code boxes a number. */
export function handsOn(node: Node, parent?: Node): boolean {
  if (node.type === 'AssignmentExpression') {
    const isWhole = node.right.type === 'BinaryExpression' && !/^([-+*/%]|\*\*|>>>)$/.test(node.right.operator);
    return isField(node.left) && !isWhole;
  }
  // A call whose result is used may be arithmetic under another name, as after `const { sin } = Math`.
  if (node.type === 'CallExpression') return node.arguments.length > 0 && /Statement|Sequence/.test(parent?.type ?? '');
  return ['ReturnStatement', 'ObjectExpression', 'ArrayExpression', 'NewExpression'].includes(node.type);
}

/** Whether a node returns what is likely a new fraction, or sets a field to one. */
export function keepsArithmetic(node: Node): boolean {
  if (node.type === 'ReturnStatement') return !!node.argument && isArithmetic(node.argument);
  if (node.type !== 'AssignmentExpression' || node.operator !== '=') return false;
  return isField(node.left) && isArithmetic(node.right);
}
