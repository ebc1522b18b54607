/**
 * Calls a method in a way that V8 does not inline. What a function has inlined counts against inlining it in turn, and
 * one that takes floats must be inlined, or they are boxed.
 */
export const callApart: <Target, Given extends unknown[], Result>(
  method: (this: Target, ...given: Given) => Result,
  target: Target,
  given: Readonly<Given>,
) => Result = Reflect.apply;
