import fc from 'fast-check';
import { test } from 'vitest';
import { programs, runTwins } from './twin-worlds.js';

test('many more random programs match plain bitECS', () => {
  fc.assert(
    fc.property(programs, fc.boolean(), (program, checked) => runTwins(program, { checked })),
    { seed: 3, numRuns: 3000 },
  );
});
