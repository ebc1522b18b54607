import type { Allocator } from './allocators/allocator.js';
import { runScope, type ScopeBody } from './allocators/scope.js';
import { Arena } from './arena/arena.js';
import type { FrameMemory } from './frame-memory.js';
import { requireKnownOptions } from './options.js';
import { Registration } from './registration.js';

export interface ScratchOptions {
  /** The size of each of the two arenas. */
  bytes: number;
  name?: string;
  /** Disposes it with this arena's memory, usually `memory.level`. */
  arena?: Arena;
}

/**
 * Two arenas for temporary work. A function that allocates its result from its caller's arena takes its own scratch
 * from the other one, so that the end of its scope does not free the result. That holds at any depth of calls.
 */
export class Scratch {
  private readonly registration: Registration;
  private arenas: Arena[];

  /** The arenas have their own buffers. They follow `memory`'s checked mode and show among its gauges. */
  constructor(memory: FrameMemory, options: ScratchOptions) {
    const name = options?.name ?? 'scratch';
    const label = `Scratch "${name}"`;
    requireKnownOptions(label, options, ['bytes', 'arena', 'name']);
    this.registration = new Registration(label, memory);
    const { checked, tracker } = memory.frame;
    const { bytes, arena } = options;
    this.arenas = ['A', 'B'].map((side) => new Arena({ name: `${name} ${side}`, bytes, checked, tracker }));
    this.registration.begin(this.arenas, arena, () => {
      this.arenas = [];
    });
  }

  get [Symbol.toStringTag](): string {
    return 'Scratch';
  }

  /** A scope for a function that returns nothing in allocated memory. */
  scope<Result>(body: ScopeBody<undefined, Result>): Result;
  scope<Argument, Result>(body: ScopeBody<Argument, Result>, argument: Argument): Result;
  scope<Result>(body: ScopeBody<never, Result>, argument?: unknown): Result {
    this.registration.renew();
    return runScope(this.arenas[0], body, argument as never);
  }

  /** A scope for a function that allocates its result from `results`. The scratch is never that allocator. */
  scopeFor<Results extends Allocator, Argument, Result>(
    results: Results,
    body: (scratch: Arena, results: Results, argument: Argument) => Result,
    argument?: Argument,
  ): Result {
    this.registration.renew();
    return runScope(this.arenas[(results as Allocator) === this.arenas[0] ? 1 : 0], body, results, argument);
  }

  /** Lets go of the arenas. A scope then throws `LifetimeError`. */
  dispose(): void {
    this.registration.end();
  }
}
