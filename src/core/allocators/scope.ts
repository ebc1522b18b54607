import type { Arena } from '../arena/arena.js';
import { attempt, combineFailures, LifetimeError } from '../errors.js';
import { pinned } from '../pinned.js';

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

/** Whether `result` is a view of what the newest scope, which began at `start`, has allocated. */
const isScratch = /* @__PURE__ */ pinned((arena: Arena, start: number, result: unknown): boolean => {
  if (!ArrayBuffer.isView(result) || result.byteLength === 0) return false;
  const position = arena.internals.positionOf(arena.internals.offsetOf(result));
  return position >= start && position + result.byteLength <= arena.internals.offset;
});

/** Runs `body(arena, first, second)` in a scope. */
export const runScope = /* @__PURE__ */ pinned(
  <First, Second, Result>(
    arena: Arena,
    body: (arena: Arena, first: First, second: Second) => Result,
    first: First,
    second?: Second,
  ): Result => {
    const start = arena.internals.offset;
    const mark = arena.internals.stack.openMark(start);
    let result: Result;
    try {
      result = body(arena, first, second as Second);
      if (result instanceof Promise) {
        throw new TypeError(`${arena.label}: a scope ends at the first await, so its function cannot be async.`);
      }
      if (isScratch(arena, start, result)) {
        throw new LifetimeError(
          `${arena.label}: a scope returned a view of the memory that its end frees. Use scratch.scopeFor(), or copy it.`,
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
 * a view of that memory.
 */
export const withScope = runScope as unknown as WithScope;
