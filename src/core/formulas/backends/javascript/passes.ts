// Plans the JavaScript back end's passes over the rows. Each costs about the same, so some steps share one.

import { type Program, resultsOf, type Step } from '../../program/program.js';
import type { Computation } from '../slots.js';
import { UPDATES } from './column-loops.js';

export interface Pass extends Computation {
  readonly kind: Step['kind'] | 'multiplyAdd';
  /** A column that is a further operand, and that the result replaces. */
  readonly updates?: number;
}

export interface Plan {
  readonly passes: readonly Pass[];
  /** Those that no pass makes. */
  readonly stores: Program['stores'];
  /** The steps that are read after the last pass. */
  readonly results: readonly Step[];
}

/** Gives a sum the product that only it reads. */
function withProduct(step: Step, readers: number[]): Pass {
  const { kind, operands } = step;
  const index = operands.findIndex((term) => term.kind === 'multiply' && term.varies && readers[term.id] === 1);
  if (kind !== 'add' || index < 0) return { step, kind, operands };
  return { step, kind: 'multiplyAdd', operands: [...operands[index].operands, operands[1 - index]] };
}

/** Lets a pass such as `x + a` or `a * b + x` work in the column, if `x` is where it is stored. */
function inPlace(pass: Pass, { stores }: Program): Pass {
  const { step, kind, operands } = pass;
  const index = kind === 'multiplyAdd' ? 2 : 0;
  const target = operands[index];
  const isUpdate =
    target?.kind === 'column' && stores.some(({ column, value }) => value === step && column === target.detail);
  if (!isUpdate || !UPDATES[kind]) return pass;
  return { step, kind, operands: operands.filter((_, other) => other !== index), updates: target.detail };
}

/** Where some rows are absent, only the stores at the end may write. */
export function planPasses(program: Program, hasAbsentRows: boolean): Plan {
  const { steps } = program;
  const roots = resultsOf(program);
  const readers = steps.map(() => 0);
  for (const { id } of [...steps.flatMap(({ operands }) => operands), ...roots]) readers[id]++;
  const all = steps
    .map((step) => withProduct(step, readers))
    .map((pass) => (hasAbsentRows ? pass : inPlace(pass, program)));

  const needed = new Set(roots);
  for (const { step, operands } of [...all].reverse()) {
    if (needed.has(step)) for (const operand of operands) needed.add(operand);
  }
  // Leaves come first, so that every column is read before any is written.
  const isLeaf = ({ step }: Pass): number => Number(step.operands.length === 0);
  const passes = all.filter(({ step }) => needed.has(step)).sort((a, b) => isLeaf(b) - isLeaf(a));

  const stores = program.stores.filter(({ column, value }) => all[value.id].updates !== column);
  return { passes, stores, results: resultsOf({ ...program, stores }) };
}
