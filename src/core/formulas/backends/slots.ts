import type { Step } from '../program/program.js';

/** The work that gives one step its value. */
export interface Computation {
  readonly step: Step;
  readonly operands: readonly Step[];
}

/**
 * By step, the number of the register or variable that holds it. A step that varies takes one that an earlier step no
 * longer needs. `results` are read after all of the computations.
 */
export function allocateSlots(computations: readonly Computation[], results: readonly Step[]): number[] {
  const lastReaders: (Step | undefined)[] = [];
  for (const { step, operands } of computations) for (const { id } of operands) lastReaders[id] = step;
  for (const { id } of results) lastReaders[id] = undefined;
  const slots: number[] = [];
  const free: number[] = [];
  let count = 0;
  for (const { step, operands } of computations) {
    for (const { id, varies } of operands) {
      if (!varies || lastReaders[id] !== step) continue;
      free.push(slots[id]);
      lastReaders[id] = undefined;
    }
    slots[step.id] = (step.varies ? free.pop() : undefined) ?? count++;
  }
  return slots;
}
