import { scatter } from '../../numbers.js';
import { withoutRoot } from './distances.js';
import { bitsOfFloat, floatOfBits, integer, type Node, type Operation } from './graph.js';
import { evaluate, OPERATIONS } from './operations.js';
import { type Effects, mapResults, type Program, resultsOf, type Step } from './program.js';
import { withMaskedTerms } from './sums.js';

const TRUE = -1;

/** Turns each node that the effects need into a result, operands first. A long formula is too deep for recursion. */
function transform<Result>(effects: Effects, convert: (node: Node, operands: Result[]) => Result): Effects<Result> {
  const results = new Map<Node, Result>();
  const resultOf = (node: Node): Result => results.get(node) as Result;
  const isMissing = (node: Node): boolean => !results.has(node);
  const pending = resultsOf(effects).reverse();
  while (pending.length > 0) {
    const node = pending[pending.length - 1];
    const missing = node.operands.find(isMissing);
    if (missing) pending.push(missing);
    else {
      pending.pop();
      if (isMissing(node)) results.set(node, convert(node, node.operands.map(resultOf)));
    }
  }
  return mapResults(effects, resultOf);
}

const isConstant = (node: Node): boolean => node.kind === 'constant';

/** A channel is clamped to 0..1 in any case, so a limit at or beyond those does nothing. */
function unclamped(channel: Node): Node {
  const without = (node: Node, kind: Operation, isIdle: (limit: number) => boolean): Node => {
    const index = node.operands.findIndex((limit) => isConstant(limit) && isIdle(floatOfBits(limit.detail)));
    return node.kind === kind && index >= 0 ? node.operands[1 - index] : node;
  };
  const withoutMin = without(channel, 'min', (limit) => limit >= 1);
  return without(withoutMin, 'max', (limit) => limit <= 0);
}

/** A cheaper node with the same bits. Sums and products keep their order, since rounding depends on it. */
function fold({ kind, detail }: Node, operands: Node[]): Node {
  if (kind in OPERATIONS && operands.every(isConstant)) {
    const bits = operands.map((operand) => operand.detail);
    return integer(evaluate(kind as Operation, bits, detail));
  }
  const [a, b, c] = operands;
  const without = (neutral: number): Node | undefined => {
    const index = operands.findIndex((operand) => isConstant(operand) && operand.detail === neutral);
    return index < 0 ? undefined : operands[1 - index];
  };
  const same = { kind, operands, detail };
  switch (kind) {
    case 'multiply':
      return without(bitsOfFloat(1)) ?? same;
    case 'less':
    case 'lessOrEqual':
      return withoutRoot(kind, a, b) ?? same;
    case 'and':
      return operands.find((operand) => isConstant(operand) && operand.detail === 0) ?? without(TRUE) ?? same;
    case 'or':
    case 'xor':
      return without(0) ?? same;
    case 'not':
      return a.kind === 'not' ? a.operands[0] : same;
    case 'select':
      if (isConstant(a)) return a.detail === TRUE ? b : c;
      return same;
    case 'next':
      return { kind, operands: [a, withMaskedTerms(a, b)], detail };
    case 'toChannel':
      return { kind, operands: [unclamped(a)], detail };
    default:
      return same;
  }
}

/** These differ from row to row, and so does all that depends on one. */
const VARYING: Node['kind'][] = ['column', 'row', 'state', 'effect', 'within', 'along'];

/** Drops what nothing uses, works out equal expressions once, and marks what is the same for every row. */
function toSteps(effects: Effects): Program {
  const steps: Step[] = [];
  const byHash = new Map<number, Step[]>();
  const numbered = transform<Step>(effects, ({ kind, detail }, operands) => {
    const hash = operands.reduce((sum, { id }) => scatter(sum + id), scatter(detail + 1));
    const alike = byHash.get(hash) ?? [];
    const isSame = (step: Step): boolean =>
      step.kind === kind && step.detail === detail && step.operands.every((operand, at) => operand === operands[at]);
    const known = alike.find(isSame);
    if (known) return known;
    const varies = VARYING.includes(kind) || operands.some((operand) => operand.varies);
    const step = { kind, operands, detail, id: steps.length, varies };
    steps.push(step);
    byHash.set(hash, [...alike, step]);
    return step;
  });
  return { ...numbered, steps };
}

export const simplify = (effects: Effects): Program => toSteps(transform(effects, fold));
