// Rewrites a program in terms of the passes that the JavaScript back end has. A pass costs about a nanosecond a row
// whatever it does, so this looks for steps that can share one, and for passes that can skip rows.

import { apply, float, type Leaf, type Node, type Operation } from '../../program/graph.js';
import { findGuards } from '../../program/guards.js';
import { mapResults, type Program, resultsOf, type Step } from '../../program/program.js';
import { toSteps } from '../../program/simplify.js';
import type { FusedKind } from './lane-loops.js';
import type { ListKind } from './list-loops.js';
import type { WideKind } from './wide-loops.js';

export type PassKind = Operation | Leaf | FusedKind | WideKind | ListKind;

type Pass = Node<PassKind>;

const pass = (kind: PassKind, ...operands: Pass[]): Pass => ({ kind, operands, detail: 0 });

/** The operands of a step in which exactly one of two varies, and whether that is the first. */
function withUniform({ operands }: Step): { lanes: Step; uniform: Step; isFirst: boolean } | undefined {
  const [a, b] = operands;
  if (operands.length !== 2 || a.varies === b.varies) return undefined;
  return a.varies ? { lanes: a, uniform: b, isFirst: true } : { lanes: b, uniform: a, isFirst: false };
}

class Lowering {
  private readonly guards: (Step | undefined)[];
  /** By step, how many read it. */
  private readonly readers: number[];
  /** By step, the pass that gives its value, and the one that gives it as flags. Those that nothing reads are dropped. */
  private readonly values: Pass[] = [];
  private readonly flags: Pass[] = [];

  constructor(
    private readonly program: Program,
    private readonly inPlace: boolean,
  ) {
    const { steps } = program;
    this.guards = findGuards(program);
    this.readers = steps.map(() => 0);
    for (const { id } of [...steps.flatMap(({ operands }) => operands), ...resultsOf(program)]) this.readers[id]++;
    for (const step of steps) {
      const fused = step.varies ? (this.update(step) ?? this.fused(step)) : undefined;
      this.values.push(fused ?? { ...step, operands: step.operands.map((operand) => this.read(operand, step)) });
      this.flags.push((step.varies ? this.test(step) : undefined) ?? pass('flagMask', this.values[step.id]));
    }
  }

  result(): Program<PassKind> {
    const { program } = this;
    const effects = mapResults(program, ({ id }) => this.values[id]);
    return toSteps({ ...effects, picks: program.picks && this.list(program.picks) }, ['column', 'row', 'flagMask']);
  }

  private list(mask: Step): Pass {
    return pass('list', this.flags[mask.id]);
  }

  /** The value of `step`, in the lanes of the rows that `guard` picks. */
  private under(guard: Step | undefined, step: Step): Pass {
    const value = this.values[step.id];
    return guard && step.varies && !this.guards[step.id] ? pass('gather', value, this.list(guard)) : value;
  }

  /** The value of `step`, in the lanes that `reader` works on. */
  private read(step: Step, reader: Step): Pass {
    return this.under(this.guards[reader.id], step);
  }

  /** Whether the step is of that kind, and can move into the pass of its one reader. */
  private isOwn(wanted: Operation, { kind, varies, id }: Step, reads = 1): boolean {
    return kind === wanted && varies && this.readers[id] === reads;
  }

  /** One pass that does more than a lane loop for `step` would, or does it faster. */
  private fused(step: Step): Pass | undefined {
    const { kind, operands } = step;
    if (kind === 'select' && !this.guards[step.id]) {
      const [mask, ifTrue, ifFalse] = operands;
      return pass('merge', this.values[ifFalse.id], this.under(mask, ifTrue), this.list(mask));
    }
    const fuse = (fusedKind: PassKind, ...parts: Step[]): Pass =>
      pass(fusedKind, ...parts.map((part) => this.read(part, step)));
    if (kind === 'or' && this.isOwn('toChannel', operands[1])) {
      const [others, channel] = operands;
      return { ...fuse('orChannel', ...channel.operands, others), detail: channel.detail };
    }
    const offset = kind === 'multiply' && operands[0] === operands[1] && this.isOwn('subtract', operands[0], 2);
    const sides = offset && withUniform(operands[0]);
    if (sides) return fuse('squaredOffset', sides.lanes, sides.uniform);
    const linear = this.linear(step);
    if (kind !== 'add') return linear;
    const products = operands.filter(
      (term) => this.isOwn('multiply', term) && this.values[term.id].kind !== 'squaredOffset',
    );
    const roots = products.flatMap(({ operands: [a, b] }) => (a === b ? [a] : []));
    if (roots.length === 2) return fuse('sumOfSquares', ...roots);
    const [product] = products;
    // Two linear passes are faster than one `multiplyAdd`.
    if (!product || (linear && withUniform(product))) return linear;
    return fuse('multiplyAdd', ...product.operands, operands[product === operands[0] ? 1 : 0]);
  }

  /** Adding -0 changes no number, and nor does multiplying by 1, so one loop serves for three operations. */
  private linear(step: Step): Pass | undefined {
    const parts = withUniform(step);
    if (!parts) return undefined;
    const { lanes, uniform, isFirst } = parts;
    const linear = (factor: Node, term: Node): Pass => pass('linear', this.read(lanes, step), factor, term);
    if (step.kind === 'multiply') return linear(uniform, float(-0));
    if (step.kind === 'add') return linear(float(1), uniform);
    if (step.kind !== 'subtract') return undefined;
    return isFirst ? linear(float(1), apply('negate', uniform)) : linear(float(-1), uniform);
  }

  /** A pass that works in the float column where `step` is stored, as for `x += a`. Its first operand is that column. */
  private update(step: Step): Pass | undefined {
    const { stores, columnTypes } = this.program;
    const isTarget = ({ kind, detail }: Step): boolean =>
      kind === 'column' &&
      columnTypes[detail].kind === 'float' &&
      stores.some(({ column, value }) => column === detail && value === step);
    const index = this.inPlace ? step.operands.findLastIndex(isTarget) : -1;
    if (index < 0) return undefined;
    const { kind, operands } = step;
    const target = operands[index];
    if (kind === 'select') {
      const [mask, ifTrue] = operands;
      return index === 2 ? pass('updateListed', target, this.under(mask, ifTrue), this.list(mask)) : undefined;
    }
    const linear = this.linear(step);
    if (linear) return { ...linear, kind: 'updateLinear' };
    if (kind !== 'add' && (kind !== 'subtract' || index !== 0)) return undefined;
    const term = operands[1 - index];
    const { lanes = term, uniform = float(1) } = (this.isOwn('multiply', term) && withUniform(term)) || {};
    return pass('updateScaled', target, this.values[lanes.id], kind === 'add' ? uniform : apply('negate', uniform));
  }

  /** The flags of a mask, straight from what it tests. */
  private test(step: Step): Pass | undefined {
    const { kind, operands } = step;
    const flags = operands.map(({ id }) => this.flags[id]);
    if (kind === 'not') return pass('notFlags', ...flags);
    if (kind === 'or') return pass('orFlags', ...flags);
    if (kind === 'and') return overlap(flags[0], flags[1]) ?? pass('andFlags', ...flags);
    const parts = withUniform(step);
    if (!parts) return undefined;
    const { lanes, uniform, isFirst } = parts;
    const compare = (test: PassKind, b: Node, c: Node): Pass => pass(test, this.values[lanes.id], b, c);
    if (kind === 'equal') return compare('between', uniform, uniform);
    if (kind === 'less') {
      return isFirst ? compare('below', float(1), uniform) : compare('below', float(-1), apply('negate', uniform));
    }
    if (kind !== 'lessOrEqual') return undefined;
    const sum = this.values[lanes.id];
    if (isFirst && sum.kind === 'add' && this.isOwn('add', lanes)) return pass('sumAtMost', ...sum.operands, uniform);
    return isFirst ? compare('between', float(-Infinity), uniform) : compare('between', uniform, float(Infinity));
  }
}

/** Two ranges of one value, as in `low <= x && x <= high`, as one range. */
function overlap(first: Pass, second: Pass): Pass | undefined {
  const [[a, lowA, highA], [b, lowB, highB]] = [first.operands, second.operands];
  if (first.kind !== 'between' || second.kind !== 'between' || a !== b) return undefined;
  return pass('between', a, pass('max', lowA, lowB), pass('min', highA, highB));
}

/** Its `picks` is a list of lanes. Only with `inPlace` may a pass write a column before the stores at the end. */
export const lower = (program: Program, inPlace: boolean): Program<PassKind> => new Lowering(program, inPlace).result();
