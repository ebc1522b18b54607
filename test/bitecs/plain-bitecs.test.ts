import fc from 'fast-check';
import { EntityPool } from 'framemem/bitecs';
import { expect, test } from 'vitest';
import { programs, runTwins } from './twin-worlds.js';

const check = (options, numRuns: number) =>
  fc.assert(
    fc.property(programs, (program) => runTwins(program, options)),
    { seed: 2, numRuns, endOnFailure: 'Pool' in options },
  );

test('random programs give the same results through entity pools as through plain bitECS', () => check({}, 300));

test('and so they do in checked mode', () => check({ checked: true }, 60));

test('control: a pool that removes at the kill, not at the sweep, is caught', () => {
  class Hasty extends EntityPool {
    override kill(eid: number) {
      super.kill(eid);
      this.sweep();
    }
  }
  expect(() => check({ Pool: Hasty }, 300)).toThrow('Property failed');
});

test('control: a pool that overlooks observers is caught', () => {
  class Deaf extends EntityPool {
    override sweep() {
      this.archetype.refresh();
      this.archetype.removesSilently = true;
      super.sweep();
    }
  }
  expect(() => check({ Pool: Deaf }, 300)).toThrow('Property failed');
});
