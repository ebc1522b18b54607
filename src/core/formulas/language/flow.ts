// Several rows run at once, and may disagree on an `if`. So there are no jumps: each statement is worked out for all rows,
// under the mask of those that reach it, and an assignment keeps the old value in the others.

import { ALWAYS, and, NEVER, type Node, nodeOf, or } from '../program/graph.js';
import type { Place } from './syntax.js';
import { choose, type Data, opposite, type Truth, type Value } from './values.js';

export interface Variable {
  /** Missing until its declaration. */
  value: Value | undefined;
  /** The rows for which it exists, and the count of loops around it. */
  rows: Node;
  readonly depth: number;
  /** Why it cannot be assigned. */
  readonly fixedAs?: string;
}

export interface Loop {
  readonly search: Node;
  /** The outer variables that its body assigns, and what they held before. */
  readonly assigned: Map<Variable, Value | undefined>;
}

type Field = 'node' | 'bits' | 'exists';

/** The same value, with each of its nodes replaced. */
function mapNodes(value: Data, replace: (node: Node, field: Field) => Node): Data {
  const node = replace(value.node, 'node');
  if (value.kind === 'number') return { ...value, node, bits: value.bits && replace(value.bits, 'bits') };
  if (value.kind === 'row' && value.exists !== ALWAYS)
    return { ...value, node, exists: replace(value.exists, 'exists') };
  return { ...value, node };
}

/** What the checker knows of a value without running it. */
function typeOf(value: Data): string {
  if (value.kind === 'row') return `${!value.table} ${value.exists === ALWAYS}`;
  if (value.kind !== 'number') return value.kind;
  return `${[value.limit, !value.bits, !value.isWhole, !value.isOfIntegers, !value.isWide, !value.isPattern]}`;
}

/** `first`, in a type that can also hold `last`. A number that has grown in one turn may grow without end. */
function widen(first: Data, last: Data, at: Place): Data {
  const either = choose(ALWAYS, first, last, at);
  if (either.kind !== 'number' || (first.kind === 'number' && either.limit === first.limit)) return either;
  return { ...either, limit: Number.POSITIVE_INFINITY, isWide: either.isWide || either.isWhole };
}

export class Flow {
  /** The mask of the rows that reach the present statement. */
  rows = ALWAYS;
  /** The effects of the innermost loop so far, or of the whole formula. */
  effects: Node[] = [];
  /** Those that are open, outermost first. */
  readonly loops: Loop[] = [];
  /** The `exists` of each row that tests have shown not to be null here. */
  private tested: readonly Node[] = [ALWAYS];
  private carriedCount = 0;

  declare(value: Value | undefined, fixedAs?: string): Variable {
    return { value, rows: this.rows, depth: this.loops.length, fixedAs };
  }

  assign(variable: Variable, value: Value, at: Place): void {
    const old = variable.value;
    for (const { assigned } of this.loops.slice(variable.depth))
      if (!assigned.has(variable)) assigned.set(variable, old);
    const merged = old && variable.rows !== this.rows ? choose(this.rows, value, old, at) : value;
    if (value.kind === 'row' && merged.kind === 'row' && this.isTested(value.exists))
      this.tested = [...this.tested, merged.exists];
    variable.value = merged;
  }

  isTested(exists: Node): boolean {
    return this.rows === NEVER || this.tested.includes(exists);
  }

  /** Leaves out the rows that fail `test`, from here on. */
  narrow({ node, ifTrue }: Truth): void {
    if (this.rows !== NEVER) this.rows = and(this.rows, node);
    this.tested = [...this.tested, ...ifTrue];
  }

  /** Runs `work` for the rows that pass `test`. No row may leave it by a `return`, a `break` or a `continue`. */
  under<Result>(test: Truth, work: () => Result): Result {
    const { rows, tested } = this;
    this.narrow(test);
    const result = work();
    this.rows = rows;
    this.tested = tested;
    return result;
  }

  /** An `if`. The rows that do not leave either side go on together. */
  branch(test: Truth, ifTrue: () => void, ifFalse: () => void): void {
    const side = (condition: Truth, work: () => void) =>
      this.under(condition, () => {
        const entered = this.rows;
        work();
        return { rows: this.rows, tested: this.tested, hasExits: this.rows !== entered };
      });
    const sides = [side(test, ifTrue), side(opposite(test), ifFalse)];
    if (!sides.some(({ hasExits }) => hasExits)) return;
    const [first, second] = sides.filter(({ rows }) => rows !== NEVER);
    this.rows = second ? or(first.rows, second.rows) : (first?.rows ?? NEVER);
    if (first && !second) this.tested = first.tested;
  }

  /** A loop. Which variables go from turn to turn, and in what type, shows only by checking the body until it settles. */
  repeat(search: Node, at: Place, body: () => void): void {
    const { rows, effects, tested, loops } = this;
    const firsts = new Map<Variable, Data>();
    for (;;) {
      const carry = (first: Node): Node => nodeOf('carried', this.carriedCount++, first, search);
      const starts = new Map([...firsts].map(([variable, first]) => [variable, mapNodes(first, carry)]));
      for (const [variable, start] of starts) variable.value = start;
      const assigned: Loop['assigned'] = new Map();
      loops.push({ search, assigned });
      Object.assign(this, { rows: search, effects: [], tested });
      body();
      loops.pop();
      if (!this.widenAll(firsts, assigned, at)) {
        const end = this.close(search, starts);
        if (this.effects.length > 0) effects.push(end);
        Object.assign(this, { rows, effects, tested });
        return;
      }
    }
  }

  /** Gives each assigned variable its value before the loop, in a type that holds all turns. True if any type changed. */
  private widenAll(firsts: Map<Variable, Data>, assigned: Loop['assigned'], at: Place): boolean {
    let hasChanged = false;
    for (const [variable, old] of assigned) {
      const last = variable.value as Data;
      const known = firsts.get(variable);
      // A helper's result has no value before its first `return`.
      const first = widen(known ?? (old as Data | undefined) ?? mapNodes(last, () => NEVER), last, at);
      hasChanged ||= !known || typeOf(known) !== typeOf(first);
      firsts.set(variable, first);
    }
    return hasChanged;
  }

  /** Makes the loop's `end`, and leaves the variables with their values after it. */
  private close(search: Node, starts: Map<Variable, Data>): Node {
    const operands = [search, ...this.effects];
    const end: Node = { kind: 'end', detail: 0, operands };
    for (const [variable, start] of starts) {
      const last = variable.value as unknown as Record<Field, Node>;
      variable.value = mapNodes(start, (carried, field) => {
        operands.push(nodeOf('next', 0, carried, last[field]));
        return nodeOf('after', 0, carried, end);
      });
    }
    return end;
  }
}
