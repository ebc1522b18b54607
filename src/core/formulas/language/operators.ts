import { and, apply, divide, not, or } from '../program/graph.js';
import { compare, negated, product, remainder, sum } from './arithmetic.js';
import { floatOf, type Numeric, numeric } from './numbers.js';
import { asBits, asNumber, asTruth, choose, truth, type Value } from './values.js';

/** A value, and the place in the text that an error about it points to. */
export interface Placed {
  readonly value: Value;
  readonly at: number;
}

type Operator = (a: Placed, b: Placed) => Value;

const onNumbers =
  (operation: (a: Numeric, b: Numeric) => Value): Operator =>
  (a, b) =>
    operation(asNumber(a.value, a.at), asNumber(b.value, b.at));

const equal: Operator = (a, b) =>
  a.value.kind === 'packed' || b.value.kind === 'packed'
    ? truth(apply('equalBits', asBits(a.value), asBits(b.value)))
    : truth(compare('equal', asNumber(a.value, a.at), asNumber(b.value, b.at)));

const unequal: Operator = (a, b) => truth(not(equal(a, b).node));

export const BINARY_OPERATORS: Record<string, Operator> = /* @__PURE__ */ (() => ({
  '+': onNumbers((a, b) => sum('add', a, b)),
  '-': onNumbers((a, b) => sum('subtract', a, b)),
  '*': onNumbers(product),
  '/': onNumbers((a, b) => numeric(divide(floatOf(a), floatOf(b)))),
  '%': onNumbers(remainder),
  '<': onNumbers((a, b) => truth(compare('less', a, b))),
  '<=': onNumbers((a, b) => truth(compare('lessOrEqual', a, b))),
  '>': onNumbers((a, b) => truth(compare('less', b, a))),
  '>=': onNumbers((a, b) => truth(compare('lessOrEqual', b, a))),
  '==': equal,
  '===': equal,
  '!=': unequal,
  '!==': unequal,
  // As in JavaScript, these give one of their operands.
  '&&': ({ value: a }, { value: b }) =>
    a.kind === 'truth' && b.kind === 'truth' ? truth(and(a.node, b.node)) : choose(asTruth(a), b, a),
  '||': ({ value: a }, { value: b }) =>
    a.kind === 'truth' && b.kind === 'truth' ? truth(or(a.node, b.node)) : choose(asTruth(a), a, b),
}))();

export function unary(operator: string, { value, at }: Placed): Value {
  if (operator === '!') return truth(not(asTruth(value)));
  return operator === '+' ? asNumber(value, at) : negated(asNumber(value, at));
}
