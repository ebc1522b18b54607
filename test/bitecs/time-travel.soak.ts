import fc from 'fast-check';
import { test } from 'vitest';
import { journeys, travel } from './time-travel.js';

test('many more runs with restores and bytes equal straight runs', () => {
  fc.assert(fc.property(journeys, travel), { seed: 7, numRuns: 3000 });
});
