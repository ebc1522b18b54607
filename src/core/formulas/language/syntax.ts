// A formula as a tree of plain data, which survives JSON. The parser makes one from text, and the checker needs no more.

/** Where in the user's code something was written. Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  readonly file?: string;
}

export interface Name {
  readonly name: string;
  readonly at: Place;
}

export type Expression = { readonly at: Place } & (
  | { readonly kind: 'number'; readonly digits: string }
  /** `Math.PI` is one name, and so is the `Math.sin` of a call. */
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Expression[] }
  | { readonly kind: 'member'; readonly object: Expression; readonly name: string }
  | { readonly kind: 'element'; readonly array: Expression; readonly index: Expression }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
  /** Binary operators, from left to right. A list, so that a long sum is not a deep tree. */
  | { readonly kind: 'chain'; readonly first: Expression; readonly links: readonly Link[] }
  | { readonly kind: 'choice'; readonly test: Expression; readonly ifTrue: Expression; readonly ifFalse: Expression }
  /** The body of `(a) => a * 2` is a `return`. */
  | { readonly kind: 'function'; readonly parameters: readonly Name[]; readonly body: Statement }
);

export interface Link {
  readonly operator: string;
  readonly operand: Expression;
}

export type Statement = { readonly at: Place } & (
  | { readonly kind: 'const' | 'let' | 'function'; readonly name: string; readonly value: Expression }
  /** `x += 1` and `x++` have the operator "+". `x = y = 0` has none, and two targets. */
  | {
      readonly kind: 'assign';
      readonly targets: readonly Expression[];
      readonly operator?: string;
      readonly value: Expression;
    }
  | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Expression[] }
  | { readonly kind: 'if'; readonly test: Expression; readonly ifTrue: Statement; readonly ifFalse?: Statement }
  | { readonly kind: 'for'; readonly name: string; readonly search: Expression; readonly body: Statement }
  | { readonly kind: 'block'; readonly body: readonly Statement[] }
  | { readonly kind: 'return' | 'break' | 'continue'; readonly value?: Expression }
);

export interface FormulaTree {
  /** The name of the formula's own row. Without one, that row's columns are bare names. */
  readonly row?: string;
  readonly parameters: readonly string[];
  readonly body: Statement;
}

/** Of brackets, blocks, `else if` and `?:`. It bounds the recursion of the parser and the checker. */
export const MAX_DEPTH = 200;
