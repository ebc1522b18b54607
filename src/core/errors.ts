import { isCount, MAX_ALIGN } from './numbers.js';

/** An allocator has no room. Nothing was changed. */
export class OutOfMemoryError extends Error {
  override name = 'OutOfMemoryError';
}

/** An allocator was asked for something that its `supports()` denies. */
export class UnsupportedOperationError extends Error {
  override name = 'UnsupportedOperationError';
}

/** Something was used after its memory was freed, or was placed in memory that is freed too soon. */
export class LifetimeError extends Error {
  override name = 'LifetimeError';
}

/** Memory was written by code that does not own it. */
export class MemoryCorruptionError extends Error {
  override name = 'MemoryCorruptionError';
}

export const badCount = (owner: string, what: string, value: number, most?: number): RangeError =>
  new RangeError(
    `${owner}: ${what} must be a whole number from 0${most === undefined ? '' : ` to ${most}`}, not ${value}.`,
  );

export const badAlignment = (owner: string, align: number): RangeError =>
  new RangeError(`${owner}: align must be a power of two up to ${MAX_ALIGN}, not ${align}.`);

export function requireCount(owner: string, what: string, value: number, most?: number): void {
  if (!isCount(value) || value > (most ?? value)) throw badCount(owner, what, value, most);
}

/** Throws a `TypeError` that says what `owner` needs, and knows an object from a second copy of the package. */
export function requireInstance(
  owner: string,
  value: unknown,
  type: abstract new (...options: never[]) => object,
  tag: string,
  need: string,
): void {
  if (value instanceof type) return;
  const isForeign = Object(value)[Symbol.toStringTag] === tag;
  throw new TypeError(
    isForeign
      ? `${owner}: that ${tag} is from another copy of framemem. Bundle only one (see npm ls framemem).`
      : `${owner} needs ${need}.`,
  );
}

/** The errors of steps that must all run, whichever of them throw. */
export type Failures = unknown[] | undefined;

export const combineFailures = (failures: unknown[]): unknown =>
  failures.length > 1 ? new AggregateError(failures, failures.join('\n')) : failures[0];

export function throwFailures(failures: Failures): void {
  if (failures) throw combineFailures(failures);
}

/** Runs one step and returns `failures` with its error added. Allocates only when the step throws. */
export function attempt<Argument>(
  failures: Failures,
  step: (argument: Argument) => void,
  argument: Argument,
): Failures {
  try {
    step(argument);
    return failures;
  } catch (error) {
    return [...(failures ?? []), error];
  }
}

/** The step for `attempt` that calls a function. */
export const run = (callback: () => void): void => callback();
