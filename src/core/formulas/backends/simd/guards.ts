import { type Program, resultsOf, type Step } from '../../program/program.js';

/**
 * By step, the mask of the only rows that need it: the step serves nothing but the true side of `select`s on that mask,
 * as the body of an `if` does. `undefined` if all rows need it. Within a guarded step, a `select` guards nothing further.
 */
export function findGuards(program: Program): (Step | undefined)[] {
  const guards: (Step | undefined)[] = program.steps.map(() => undefined);
  const isRead = new Uint8Array(program.steps.length);
  for (const { id } of resultsOf(program)) isRead[id] = 1;
  for (const { kind, operands, id } of program.steps.toReversed()) {
    operands.forEach((operand, index) => {
      const wanted = guards[id] ?? (kind === 'select' && index === 1 ? operands[0] : undefined);
      const isComputed = operand.varies && operand.operands.length > 0;
      const isOnlyUse = !isRead[operand.id] || guards[operand.id] === wanted;
      guards[operand.id] = isComputed && isOnlyUse ? wanted : undefined;
      isRead[operand.id] = 1;
    });
  }
  return guards;
}
