import { haveSameRows } from '../links.js';
import {
  ALWAYS,
  and,
  apply,
  divide,
  integer,
  type Node,
  not,
  or,
  select,
  shiftLeft,
  shiftRight,
  shiftRightUnsigned,
} from '../program/graph.js';
import { pow } from './approximations.js';
import { compare, negated, product, remainder, sum } from './arithmetic.js';
import { floatOf, type Numeric, numeric, unsigned, whole } from './numbers.js';
import {
  asBits,
  asNumber,
  asTruth,
  choose,
  type Data,
  opposite,
  type Placed,
  type RowValue,
  type Truth,
  truth,
} from './values.js';

type Operator = (a: Placed, b: Placed) => Data;

const onNumbers =
  (operation: (a: Numeric, b: Numeric) => Data): Operator =>
  (a, b) =>
    operation(asNumber(a), asNumber(b));

const onBits =
  (operation: (a: Node, b: Node) => Node, toNumber: (bits: Node) => Numeric = whole): Operator =>
  (a, b) =>
    toNumber(operation(asBits(a), asBits(b)));

/** SIMD shifts all lanes alike, so a distance that is not a constant goes one of its five bits at a time. */
const shifting =
  (shift: typeof shiftLeft) =>
  (bits: Node, distance: Node): Node =>
    distance.kind === 'constant'
      ? shift(bits, distance.detail & 31)
      : [0, 1, 2, 3, 4].reduce(
          (rest, bit) => select(shiftRight(shiftLeft(distance, 31 - bit), 31), shift(rest, 1 << bit), rest),
          bits,
        );

function sameRow(a: RowValue, b: RowValue): Truth {
  if (!a.table || !b.table) return truth(not((a.table ? a : b).exists), [], [a.exists, b.exists]);
  const isSame = and(apply('equalBits', a.node, b.node), haveSameRows(a.table, b.table) ? ALWAYS : not(a.exists));
  return truth(and(apply('equalBits', a.exists, b.exists), isSame));
}

function equal(a: Placed, b: Placed): Truth {
  if (a.value.kind === 'row' && b.value.kind === 'row') return sameRow(a.value, b.value);
  const isPacked = a.value.kind === 'packed' || b.value.kind === 'packed';
  return truth(isPacked ? apply('equalBits', asBits(a), asBits(b)) : compare('equal', asNumber(a), asNumber(b)));
}

const unequal: Operator = (a, b) => opposite(equal(a, b));

const both = (a: Truth, b: Truth): Truth => truth(and(a.node, b.node), [...new Set([...a.ifTrue, ...b.ifTrue])]);
const either = (a: Truth, b: Truth): Truth => truth(or(a.node, b.node), [], [...new Set([...a.ifFalse, ...b.ifFalse])]);

/** As in JavaScript, `&&` and `||` give one of their operands. A row that meets anything else counts as true or false. */
const logical =
  (isAnd: boolean): Operator =>
  (a, b) => {
    const tests = [a, b].map(asTruth);
    const test = (isAnd ? both : either)(tests[0], tests[1]);
    const tables = [a, b].map(({ value }) => value.kind === 'row' && value.table);
    const areRows = !tables.includes(false) && (tables[0] ?? tables[1]) === (tables[1] ?? tables[0]);
    const [first, second] = [a, b].map(({ value }, index) => (value.kind === 'row' && !areRows ? tests[index] : value));
    if (first.kind === 'truth' && second.kind === 'truth') return test;
    const chosen = choose(tests[0].node, isAnd ? second : first, isAnd ? first : second, b.at);
    return { ...chosen, asTest: chosen.kind === 'row' ? { ...test, ifTrue: [...test.ifTrue, chosen.exists] } : test };
  };

export const BINARY_OPERATORS: Record<string, Operator> = /* @__PURE__ */ (() => ({
  '+': onNumbers((a, b) => sum('add', a, b)),
  '-': onNumbers((a, b) => sum('subtract', a, b)),
  '*': onNumbers(product),
  '/': onNumbers((a, b) => numeric(divide(floatOf(a), floatOf(b)))),
  '%': onNumbers(remainder),
  '**': onNumbers((a, b) => numeric(pow(floatOf(a), floatOf(b)))),
  '<': onNumbers((a, b) => truth(compare('less', a, b))),
  '<=': onNumbers((a, b) => truth(compare('lessOrEqual', a, b))),
  '>': onNumbers((a, b) => truth(compare('less', b, a))),
  '>=': onNumbers((a, b) => truth(compare('lessOrEqual', b, a))),
  '==': equal,
  '===': equal,
  '!=': unequal,
  '!==': unequal,
  '&': onBits(and),
  '|': onBits(or),
  '^': onBits((a, b) => apply('xor', a, b)),
  '<<': onBits(shifting(shiftLeft)),
  '>>': onBits(shifting(shiftRight)),
  '>>>': onBits(shifting(shiftRightUnsigned), unsigned),
  '&&': logical(true),
  '||': logical(false),
}))();

export function unary(operator: string, operand: Placed): Data {
  if (operator === '!') return opposite(asTruth(operand));
  if (operator === '~') return whole(apply('xor', asBits(operand), integer(-1)));
  return operator === '+' ? asNumber(operand) : negated(asNumber(operand));
}
