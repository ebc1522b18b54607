import { lastReadersOf, type Program } from '../program/program.js';

/**
 * By step, the number of the register or variable that holds it. A step that varies takes one that an earlier step no
 * longer needs, but never that of an operand.
 */
export function allocateSlots(program: Program): number[] {
  const lastReaders = lastReadersOf(program);
  const slots: number[] = [];
  const free: number[] = [];
  let count = 0;
  for (const step of program.steps) {
    slots[step.id] = (step.varies ? free.pop() : undefined) ?? count++;
    for (const { id, varies } of step.operands) {
      if (varies && lastReaders[id] === step.id && !free.includes(slots[id])) free.push(slots[id]);
    }
  }
  return slots;
}
