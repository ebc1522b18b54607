import type { Token } from './tokens.js';

/** `token` is where an error about the expression points. */
export type Expression = { readonly token: Token } & (
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'call'; readonly name: string; readonly operands: readonly Expression[] }
  | { readonly kind: 'unary'; readonly operand: Expression }
  /** Operators of one precedence, from left to right. A list, so that a long sum is not a deep tree. */
  | { readonly kind: 'chain'; readonly first: Expression; readonly links: readonly Link[] }
  | { readonly kind: 'choice'; readonly test: Expression; readonly ifTrue: Expression; readonly ifFalse: Expression }
);

export interface Link {
  readonly operator: string;
  readonly operand: Expression;
}

export type Statement =
  | { readonly kind: 'declare'; readonly name: Token; readonly isConstant: boolean; readonly value: Expression }
  /** `x += 1` and `x++` arrive as `x = x + 1`. `x = y = 0` has two names. */
  | { readonly kind: 'assign'; readonly names: readonly Token[]; readonly value: Expression }
  | { readonly kind: 'if'; readonly test: Expression; readonly ifTrue: Statement; readonly ifFalse?: Statement }
  | { readonly kind: 'block'; readonly body: readonly Statement[] }
  | { readonly kind: 'kill' };
