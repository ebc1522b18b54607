import { type Program, resultsOf, type Step } from './program.js';

/**
 * By step, the mask of the only rows that need it: the step serves nothing but the true side of `select`s on that mask,
 * as the body of an `if` does. `undefined` if all rows need it. Within a guarded step, a `select` guards nothing further.
 */
export function findGuards(program: Program): (Step | undefined)[] {
  const guards = new Map<Step, Step | undefined>(resultsOf(program).map((step) => [step, undefined]));
  for (const step of program.steps.toReversed()) {
    for (const [index, operand] of step.operands.entries()) {
      const wanted = guards.get(step) ?? (step.kind === 'select' && index === 1 ? step.operands[0] : undefined);
      const isComputed = operand.varies && operand.operands.length > 0;
      const isOnlyUse = !guards.has(operand) || guards.get(operand) === wanted;
      guards.set(operand, isComputed && isOnlyUse ? wanted : undefined);
    }
  }
  return program.steps.map((step) => guards.get(step));
}
