import { ALWAYS } from '../program/graph.js';
import type { Variable } from './flow.js';
import type { Value } from './values.js';

/** The names of a block, a helper's parameters, or what surrounds a formula. */
export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(private readonly outer?: Scope) {}

  /** Gives a name to what comes from outside a formula's body. With `fixedAs`, it cannot be assigned. */
  define(name: string, value: Value | undefined, fixedAs?: string): void {
    this.variables.set(name, { value, rows: ALWAYS, depth: 0, fixedAs });
  }

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.outer?.find(name);
  }

  /** The innermost first. */
  get names(): string[] {
    return [...this.variables.keys(), ...(this.outer?.names ?? [])];
  }
}
