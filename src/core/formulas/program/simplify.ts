import { evaluate } from '../backends/javascript/lane-loops.js';
import { bitsOfFloat, integer, type Node, type Operation } from './graph.js';
import { type Effects, type Program, resultsOf, type Step } from './program.js';

const TRUE = -1;

/** Turns each node that the effects need into a result, operands first. A long formula is too deep for recursion. */
function transform<Result extends Node>(
  effects: Effects,
  convert: (node: Node, operands: Result[]) => Result,
): Effects<Result> {
  const results = new Map<Node, Result>();
  const resultOf = (node: Node): Result => results.get(node) as Result;
  const pending = resultsOf(effects).reverse();
  while (pending.length > 0) {
    const node = pending[pending.length - 1];
    const missing = node.operands.find((operand) => !results.has(operand));
    if (missing) pending.push(missing);
    else {
      pending.pop();
      if (!results.has(node)) results.set(node, convert(node, node.operands.map(resultOf)));
    }
  }
  return {
    ...effects,
    stores: effects.stores.map(({ column, value }) => ({ column, value: resultOf(value) })),
    picks: effects.picks && resultOf(effects.picks),
  };
}

const isConstant = (node: Node): boolean => node.kind === 'constant';

/** A cheaper node with the same bits. Sums and products keep their order, since rounding depends on it. */
function fold({ kind, detail }: Node, operands: Node[]): Node {
  if (operands.length > 0 && operands.every(isConstant)) {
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
    case 'and':
      return without(TRUE) ?? same;
    case 'or':
      return without(0) ?? same;
    case 'not':
      return a.kind === 'not' ? a.operands[0] : same;
    case 'select':
      if (isConstant(a)) return a.detail === TRUE ? b : c;
      return a.kind === 'not' ? { kind, operands: [a.operands[0], c, b], detail } : same;
    default:
      return same;
  }
}

/** Folds constants, drops what nothing uses, works out equal expressions once, and marks what is the same for every row. */
export function simplify(effects: Effects): Program {
  const steps = new Map<string, Step>();
  const numbered = transform<Step>(transform(effects, fold), ({ kind, detail }, operands) => {
    const key = `${kind} ${detail} ${operands.map(({ id }) => id)}`;
    const varies = kind === 'column' || kind === 'row' || operands.some((operand) => operand.varies);
    const step = steps.get(key) ?? { kind, operands, detail, id: steps.size, varies };
    steps.set(key, step);
    return step;
  });
  return { ...numbered, steps: [...steps.values()] };
}
