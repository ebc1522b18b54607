import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { importMinified } from '../support/minified.js';

const game = await importMinified('test/typed/garbage-game.ts');
const expectClean = (tick) => assertNoGarbage(tick, { warmupCalls: 3000, calls: 1000, maxBytesPerCall: 8 });

test('in a minified build, reading outside numbers and calling methods makes no garbage', () => {
  const { tick, scene } = game.withOutsideNames();
  expectClean(tick);
  expect(scene.heard).toBeGreaterThanOrEqual(12_000);
});

test('nor does the maths in ordinary code', () => expectClean(game.withMaths()));
