import { attempt, type Failures } from '../core/errors.js';

/**
 * Holds back the errors of users' callbacks while a pool drives bitECS, which has no `finally` and would leave the
 * entity in half of its queries. At all other times a callback's error takes its usual course.
 */
export class ErrorTrap {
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
    try {
      callback(argument);
    } catch (error) {
      if (!caught) throw error;
      caught.push(error);
    } finally {
      this.caught = caught;
    }
  }
}
