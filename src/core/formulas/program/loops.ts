// In a graph, a loop is only nodes that depend on its search. This puts each loop's steps side by side, and leaves all
// that does not change from turn to turn before it.

import { isLoop } from './graph.js';
import { mapResults, type Program, resultsOf, type Step } from './program.js';

/** Leaves out each `next` whose variable nothing reads, and all that serves only those. */
function neededSteps(program: Program): Step[] {
  const needed = new Set(resultsOf(program));
  for (let count = 0; count < needed.size; ) {
    count = needed.size;
    for (const step of program.steps.toReversed()) {
      if (step.kind === 'next' && needed.has(step.operands[0])) needed.add(step);
      if (needed.has(step)) for (const operand of step.operands) if (operand.kind !== 'next') needed.add(operand);
    }
  }
  return program.steps.filter((step) => needed.has(step));
}

/** By the search of each loop, the steps that are in it and in no inner one. An inner loop is listed as its `end`. */
function bodiesOf(steps: Step[]): Map<Step | undefined, Step[]> {
  const bodies = new Map<Step | undefined, Step[]>([[undefined, []]]);
  /** By step, the searches of the loops that it is in, outermost first. */
  const paths: Step[][] = [];
  for (const step of steps) {
    const { kind, operands, id } = step;
    const around = (kind === 'after' ? operands.slice(1) : operands).map((operand) => paths[operand.id] ?? []);
    const deepest = around.reduce((a, b) => (b.length > a.length ? b : a), []);
    paths[id] = isLoop(step) ? [...deepest, step] : kind === 'end' ? paths[operands[0].id].slice(0, -1) : deepest;
    if (isLoop(step)) bodies.set(step, []);
    else bodies.get(paths[id].at(-1))?.push(step);
  }
  return bodies;
}

/** Orders each loop as: its `carried` steps, its search, its body, its `next` steps, and its `end`. */
export function arrangeLoops(program: Program): Program {
  const bodies = bodiesOf(neededSteps(program));
  const steps: Step[] = [];
  const placed = new Map<Step, Step>();
  const find = (step: Step): Step => placed.get(step) as Step;
  const place = (step: Step, operands = step.operands.map(find)): void => {
    placed.set(step, { ...step, operands, id: steps.length });
    steps.push(find(step));
  };
  const placeAll = (body: Step[]): void => {
    for (const step of body) {
      if (step.kind === 'end') placeLoop(step);
      else place(step);
    }
  };
  const placeLoop = (end: Step): void => {
    const [search] = end.operands;
    const body = bodies.get(search) as Step[];
    for (const step of body) if (step.kind === 'carried') place(step, [find(step.operands[0])]);
    place(search);
    placeAll(body.filter(({ kind }) => kind !== 'carried' && kind !== 'next'));
    placeAll(body.filter(({ kind }) => kind === 'next'));
    // The next turn needs all that this one read from before the loop, so the end counts as reading it too.
    const start = find(search);
    const earlier = steps.slice(start.id).flatMap(({ operands }) => operands.filter(({ id }) => id < start.id));
    place(end, [start, ...new Set(earlier)]);
  };
  placeAll(bodies.get(undefined) as Step[]);
  return { ...mapResults(program, find), steps };
}
