import { AssertionError } from 'node:assert';
import type { Arena } from '../core/arena/arena.js';
import { requireCount } from '../core/errors.js';
import { requireKnownOptions } from '../core/options.js';
import { type SavedArray, Snapshot } from '../core/snapshots/snapshot.js';
import { describeDifference } from './difference.js';

export interface AssertDeterministicOptions {
  /** How many ticks to check. 600 by default. */
  ticks?: number;
  /** How many ticks run before each rollback. 30 by default. */
  rollbackTicks?: number;
  /** As for a `Snapshot`: what has no bearing on the game, such as sparks. */
  exclude?: readonly object[];
}

const OWNER = 'assertDeterministic()';

/**
 * Throws an `AssertionError` unless the game plays the same after a rollback. It runs some ticks, restores `arena` to
 * before them, runs them again and compares every tick. `tick` gets the tick's number, from 0, and calls `endTick()`.
 * The game ends where one straight run would.
 */
export function assertDeterministic(
  arena: Arena,
  tick: (tick: number) => unknown,
  options: AssertDeterministicOptions = {},
): void {
  requireKnownOptions(OWNER, options, ['ticks', 'rollbackTicks', 'exclude']);
  const { ticks = 600, rollbackTicks = 30, exclude } = options;
  for (const [name, count] of Object.entries({ ticks, rollbackTicks })) {
    requireCount(OWNER, name, count);
    if (count === 0) throw new RangeError(`${OWNER}: with ${name} at 0 nothing would be checked.`);
  }
  if (typeof tick !== 'function') throw new TypeError(`${OWNER} takes an arena, and then a function that runs a tick.`);
  const [start, again, ...firstRun] = Array.from(
    { length: 2 + Math.min(rollbackTicks, ticks) },
    () => new Snapshot(arena, { exclude, name: OWNER }),
  );
  const run = (number: number, result: Snapshot): void => {
    if (tick(number) instanceof Promise) throw new TypeError(`${OWNER} needs a synchronous tick.`);
    result.save();
  };

  for (let from = 0; from < ticks; from += rollbackTicks) {
    const stretch = firstRun.slice(0, ticks - from);
    start.save();
    for (const [index, result] of stretch.entries()) run(from + index, result);
    start.restore();
    for (const [index, result] of stretch.entries()) {
      run(from + index, again);
      if (again.checksum() !== result.checksum()) throw mismatch(from + index, from, result.arrays(), again.arrays());
    }
  }
}

function mismatch(tick: number, from: number, first: SavedArray[], second: SavedArray[]): AssertionError {
  return new AssertionError({
    message:
      `Tick ${tick} came out differently after a rollback to before tick ${from}: ${describeDifference(first, second)}.\n` +
      'The tick depends on something outside the arena: a variable or an object on the heap, Math.random(), the clock, ' +
      'memory.ticks, memory.twoTick, or an excluded pool.',
    operator: 'fail',
    stackStartFn: assertDeterministic,
  });
}
