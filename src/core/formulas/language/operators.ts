import {
  add,
  and,
  apply,
  divide,
  integer,
  less,
  lessOrEqual,
  multiply,
  type Node,
  not,
  or,
  subtract,
} from '../program/graph.js';
import { asBits, asNumber, asTruth, choose, number, truth, type Value } from './values.js';

/** A value, and the place in the text that an error about it points to. */
export interface Placed {
  readonly value: Value;
  readonly at: number;
}

type Operator = (a: Placed, b: Placed) => Value;

const onNumbers =
  (wrap: (node: Node) => Value, operation: (a: Node, b: Node) => Node): Operator =>
  (a, b) =>
    wrap(operation(asNumber(a.value, a.at), asNumber(b.value, b.at)));

const equal: Operator = (a, b) =>
  a.value.kind === 'packed' || b.value.kind === 'packed'
    ? truth(apply('equalBits', asBits(a.value), asBits(b.value)))
    : truth(apply('equal', asNumber(a.value, a.at), asNumber(b.value, b.at)));

const unequal: Operator = (a, b) => truth(not(equal(a, b).node));

export const BINARY_OPERATORS: Record<string, Operator> = {
  '+': onNumbers(number, add),
  '-': onNumbers(number, subtract),
  '*': onNumbers(number, multiply),
  '/': onNumbers(number, divide),
  '%': onNumbers(number, (a, b) => apply('remainder', a, b)),
  '<': onNumbers(truth, less),
  '<=': onNumbers(truth, lessOrEqual),
  '>': onNumbers(truth, (a, b) => less(b, a)),
  '>=': onNumbers(truth, (a, b) => lessOrEqual(b, a)),
  '==': equal,
  '===': equal,
  '!=': unequal,
  '!==': unequal,
  // As in JavaScript, these give one of their operands.
  '&&': ({ value: a }, { value: b }) =>
    a.kind === 'truth' && b.kind === 'truth' ? truth(and(a.node, b.node)) : choose(asTruth(a), b, a),
  '||': ({ value: a }, { value: b }) =>
    a.kind === 'truth' && b.kind === 'truth' ? truth(or(a.node, b.node)) : choose(asTruth(a), a, b),
};

export function unary(operator: string, { value, at }: Placed): Value {
  if (operator === '!') return truth(not(asTruth(value)));
  const node = asNumber(value, at);
  const bits = value.kind === 'number' ? value.bits : undefined;
  if (operator === '+') return number(node, bits);
  return number(apply('negate', node), bits && apply('addIntegers', not(bits), integer(1)));
}
