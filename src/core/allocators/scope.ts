import type { Arena } from '../arena/arena.js';
import type { Mark } from '../arena/unwind-stack.js';
import { attempt, combineFailures, LifetimeError } from '../errors.js';
import { pinned } from '../pinned.js';
import { escapes } from './escapes.js';

/** Takes its input as `argument`, so that it can be made once: a closure made on each call would be garbage. */
export type ScopeBody<Argument, Result> = (scratch: Arena, argument: Argument) => Result;

export interface WithScope {
  <Result>(arena: Arena, body: ScopeBody<undefined, Result>): Result;
  <Argument, Result>(arena: Arena, body: ScopeBody<Argument, Result>, argument: Argument): Result;
}

/** Frees the scope's memory and drops its mark. */
const close = /* @__PURE__ */ pinned((arena: Arena, mark: number): void => {
  try {
    arena.rewind(mark);
  } finally {
    arena.internals.stack.dropMark(mark);
  }
});

/** What a scope throws after its body has thrown `error`. */
const closeAfter = /* @__PURE__ */ pinned((error: unknown, arena: Arena, mark: number): unknown => {
  // After a reset in the body, nothing is left to free.
  const failures = arena.internals.stack.depthOf(mark) ? attempt([error], (id) => close(arena, id), mark) : undefined;
  return combineFailures(failures ?? [error]);
});

/** Runs `body(arena, first, second)` in a scope. */
export const runScope = /* @__PURE__ */ pinned(
  <First, Second, Result>(
    arena: Arena,
    body: (arena: Arena, first: First, second: Second) => Result,
    first: First,
    second?: Second,
  ): Result => {
    const { stack, offset } = arena.internals;
    const mark = stack.openMark(offset);
    const start = stack.newestMark as Mark;
    let result: Result;
    try {
      result = body(arena, first, second as Second);
      if (result instanceof Promise) {
        throw new TypeError(`${arena.label}: a scope ends at the first await, so its function cannot be async.`);
      }
      if (escapes(arena, start, result)) {
        throw new LifetimeError(
          `${arena.label}: a scope returned a view or a list of the memory that its end frees. Use scratch.scopeFor(), or copy it.`,
        );
      }
    } catch (error) {
      throw closeAfter(error, arena, mark);
    }
    close(arena, mark);
    return result;
  },
);

/**
 * Runs `body` and frees all that it took from `arena`, on a throw too. `body` must be synchronous, and must not return
 * a view of that memory, bare or inside an object.
 */
export const withScope = runScope as unknown as WithScope;
