// Every stored NaN must have the same bits. A test before each store is costly, so both back ends only keep a sum of
// what they store, and a second pass replaces the NaNs in the rare call where that sum is one.

import type { Program, Step } from '../program/program.js';

/** Operations whose result is NaN if an operand is. */
const SPREAD_NAN = ['add', 'subtract', 'multiply', 'divide', 'min', 'max', 'negate', 'abs', 'sqrt'];

/** The stores whose NaNs must be replaced. */
export const floatStores = ({ stores, columnTypes, anyNaN }: Program): Program['stores'] =>
  stores.filter(({ column }) => !anyNaN && columnTypes[column].kind === 'float');

/** The stored floats to watch for NaN. After `x += vx * dt`, `x` answers for `vx` too. */
export function nanWitnesses(program: Program): Step[] {
  const stored = new Set(floatStores(program).map(({ value }) => value));
  const answeredFor = new Set<Step>();
  for (const step of [...program.steps].reverse()) {
    if (!SPREAD_NAN.includes(step.kind) || !(stored.has(step) || answeredFor.has(step))) continue;
    for (const operand of step.operands) answeredFor.add(operand);
  }
  return [...stored].filter((step) => !answeredFor.has(step));
}
