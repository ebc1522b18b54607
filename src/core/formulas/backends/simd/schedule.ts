// Puts the steps of each costly `if` side by side, so that a vector in which no row takes it can jump over them.

import type { Program, Step } from '../../program/program.js';
import { findGuards } from './guards.js';
import { MAX_CELLS } from './workspace.js';

/** Steps that run one after another. */
export interface Section {
  readonly steps: readonly Step[];
  /** If it has one, its steps are the `select`s on this mask, and those that serve only their true side. */
  readonly mask?: Step;
}

/** In additions, roughly. Any other step costs one. */
const COSTS: Partial<Record<Step['kind'], number>> = {
  divide: 3,
  sqrt: 3,
  toByte: 4,
  wrap: 7,
  toChannel: 7,
  hash: 9,
  remainderOfUnsigned: 20,
  remainder: 30,
  read: 3,
  rowOf: 50,
  handleOf: 50,
  nearest: 50,
  effect: 50,
  end: 50,
};

export const costOf = (steps: readonly Step[]): number => steps.reduce((sum, { kind }) => sum + (COSTS[kind] ?? 1), 0);

/** Skipping less, besides the `select`s, does not pay for the jumps that the processor mispredicts. */
const LEAST_SKIPPED_COST = 12;

export const isSelectOn = (mask: Step | undefined, { kind, operands }: Step): boolean =>
  kind === 'select' && operands[0] === mask;

/** Starts with the steps that need nothing from `branch`, which keep the processor busy until its results arrive. */
function independentFirst({ steps }: Section, branch: Set<Step>): Section {
  const waiting = new Set<Step>();
  for (const step of steps) {
    // Effects keep their order.
    if (step.kind === 'effect' || step.operands.some((operand) => branch.has(operand) || waiting.has(operand)))
      waiting.add(step);
  }
  return { steps: [...steps.filter((step) => !waiting.has(step)), ...waiting] };
}

/** Puts `joined` in place of its steps, unless a path between two of them leads through another step. */
function join(sections: Section[], joined: Section): Section[] {
  const members = new Set(joined.steps);
  const needed = new Set<Step>();
  const need = ({ operands }: Step): void => {
    for (const operand of operands) needed.add(operand);
  };
  joined.steps.forEach(need);
  const before: Section[] = [];
  const after: Section[] = [];
  for (const { steps, mask } of sections.toReversed()) {
    // A branch moves as a whole.
    const isWhole = mask !== undefined && steps.some((step) => needed.has(step));
    const [early, late]: Step[][] = [[], []];
    for (const step of steps.toReversed()) {
      if (members.has(step)) continue;
      if (isWhole || needed.has(step)) {
        if (step.operands.some((operand) => members.has(operand))) return sections;
        need(step);
        early.push(step);
      } else late.push(step);
    }
    if (early.length > 0) before.unshift({ steps: early.reverse(), mask });
    if (late.length > 0) after.unshift({ steps: late.reverse(), mask });
  }
  const [next, ...rest] = after;
  return [...before, joined, ...(next && !next.mask ? [independentFirst(next, members), ...rest] : after)];
}

/** The steps that vary, each after its operands. Without `branches`, they make one section. */
export function schedule(program: Program, branches: boolean): Section[] {
  const varying = program.steps.filter(({ varies }) => varies);
  const guards = branches ? findGuards(program) : [];
  let sections: Section[] = [{ steps: varying }];
  for (const mask of new Set(guards)) {
    if (!mask) continue;
    const steps = varying.filter((step) => (guards[step.id] ? guards[step.id] === mask : isSelectOn(mask, step)));
    const body = steps.filter((step) => !isSelectOn(mask, step));
    if (costOf(body) >= LEAST_SKIPPED_COST && steps.length - body.length <= MAX_CELLS)
      sections = join(sections, { steps, mask });
  }
  return sections;
}
