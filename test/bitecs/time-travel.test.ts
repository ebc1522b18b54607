import * as ecs from 'bitecs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { journeys, travel } from './time-travel.js';

const check = (numRuns: number, meddle?) =>
  fc.assert(
    fc.property(journeys, (journey) => travel(journey, meddle)),
    { seed: 6, numRuns, endOnFailure: Boolean(meddle) },
  );

test('a run with restores, replays and trips through bytes equals a straight run', () => check(120));

test.each([
  ['leaves a query registered', ({ world }) => ecs.query(world, [ecs.Not({})])],
  ['uses up an id', ({ world }) => ecs.removeEntity(world, ecs.addEntity(world))],
])('control: a restore that %s is caught', (_, meddle) => {
  expect(() => check(120, meddle)).toThrow('Property failed');
});
