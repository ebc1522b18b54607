import { attempt, type Failures } from '../../core/errors.js';

/**
 * Runs users' callbacks, and knows whether one is running. It holds back their errors while a pool drives bitECS, which
 * has no `finally` and would leave the entity in half of its queries. At other times an error takes its usual course.
 */
export class Callbacks {
  /** Above 0 while the world is in the middle of a change. */
  depth = 0;
  private caught: unknown[] | undefined = undefined;

  /** Runs `operation` to its end, and returns `failures` with what it and its callbacks threw. */
  collect(failures: Failures, operation: () => void): Failures {
    const outer = this.caught;
    const caught = [...(failures ?? [])];
    this.caught = caught;
    caught.push(...(attempt(undefined, operation, undefined) ?? []));
    this.caught = outer;
    return caught.length > 0 ? caught : undefined;
  }

  /** Runs a user's callback. The bitECS calls that it makes itself throw to it as usual. */
  call<Argument>(callback: (argument: Argument) => void, argument: Argument): void {
    const { caught } = this;
    this.caught = undefined;
    this.depth++;
    try {
      callback(argument);
    } catch (error) {
      if (!caught) throw error;
      caught.push(error);
    } finally {
      this.depth--;
      this.caught = caught;
    }
  }

  /** `callback`, counted in `depth` while it runs. */
  counted<Arguments extends unknown[], Result>(callback: (...all: Arguments) => Result): typeof callback {
    return (...all) => {
      this.depth++;
      try {
        return callback(...all);
      } finally {
        this.depth--;
      }
    };
  }
}
