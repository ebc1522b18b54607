import type { Variable } from './flow.js';

/** The names of a block, a helper's parameters, or what surrounds a formula. */
export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(private readonly outer?: Scope) {}

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.outer?.find(name);
  }

  /** The innermost first. */
  get names(): string[] {
    return [...this.variables.keys(), ...(this.outer?.names ?? [])];
  }
}
