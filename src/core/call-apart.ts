/**
 * Calls a method in a way that V8 does not inline. What a function has inlined counts against inlining it in turn, and
 * one that takes floats must be inlined, or they are boxed.
 */
export const callApart: <Target, Arguments extends unknown[], Result>(
  method: (this: Target, ...args: Arguments) => Result,
  target: Target,
  args: Readonly<Arguments>,
) => Result = Reflect.apply;
