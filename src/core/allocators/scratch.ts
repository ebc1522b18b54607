import { Arena } from '../arena/arena.js';
import type { FrameMemory } from '../frame-memory.js';
import { pinned } from '../pinned.js';
import type { Allocator } from './allocator.js';

/** Takes its input as `argument`, so that it can be made once: a closure made on each call would be garbage. */
export type ScopeBody<Argument, Result> = (scratch: Arena, argument: Argument) => Result;

export interface WithScope {
  <Result>(arena: Arena, body: ScopeBody<undefined, Result>): Result;
  <Argument, Result>(arena: Arena, body: ScopeBody<Argument, Result>, argument: Argument): Result;
}

/** Runs `body` and frees all that it took from `arena`, on a throw too. `body` must be synchronous. */
export const withScope: WithScope = /* @__PURE__ */ pinned(
  <Result>(arena: Arena, body: ScopeBody<never, Result>, argument?: unknown): Result => {
    const mark = arena.mark();
    try {
      return requireFinished(arena, body(arena, argument as never));
    } finally {
      arena.rewind(mark);
    }
  },
);

export interface ScratchOptions {
  /** The size of each of the two arenas. */
  bytes: number;
  name?: string;
}

/**
 * Two arenas for temporary work. A function that allocates its result from its caller's arena takes its own scratch
 * from the other one, so that the end of its scope does not free the result. That holds at any depth of calls.
 */
export class Scratch {
  private readonly first: Arena;
  private readonly second: Arena;

  /** The arenas have their own buffers. They follow `memory`'s checked mode and show among its gauges. */
  constructor(memory: FrameMemory, { bytes, name = 'scratch' }: ScratchOptions) {
    if (!memory?.addResident) throw new TypeError(`Scratch "${name}" needs a FrameMemory as its first argument.`);
    const { checked, tracker } = memory.frame;
    [this.first, this.second] = ['A', 'B'].map((side) => {
      const arena = new Arena({ name: `${name} ${side}`, bytes, checked, tracker });
      memory.addResident(arena);
      return arena;
    });
  }

  /** A scope for a function that returns nothing in allocated memory. */
  scope<Result>(body: ScopeBody<undefined, Result>): Result;
  scope<Argument, Result>(body: ScopeBody<Argument, Result>, argument: Argument): Result;
  scope<Result>(body: ScopeBody<never, Result>, argument?: unknown): Result {
    return withScope(this.first, body, argument as never);
  }

  /** A scope for a function that allocates its result from `results`. The scratch is never that allocator. */
  scopeFor<Results extends Allocator, Argument, Result>(
    results: Results,
    body: (scratch: Arena, results: Results, argument: Argument) => Result,
    argument?: Argument,
  ): Result {
    const arena = (results as Allocator) === this.first ? this.second : this.first;
    const mark = arena.mark();
    try {
      return requireFinished(arena, body(arena, results, argument as Argument));
    } finally {
      arena.rewind(mark);
    }
  }
}

const requireFinished = /* @__PURE__ */ pinned(<Result>(arena: Arena, result: Result): Result => {
  if (!(result instanceof Promise)) return result;
  throw new TypeError(`${arena.label}: a scope ends at the first await, so its function cannot be async.`);
});
