import { measureGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { Phase } from '../../demo/game/state.js';
import { run } from './play.js';

/** Loading a level makes a world, and each entity pool prepares itself at its first spawn. */
const LOADING_TICKS = 300;
/** The rest of the waves, and most of the boss fight. */
const LEVEL_TICKS = 2700;

function bytesPerTick(game: Game, level: number) {
  game.restart();
  game.loadLevel(level);
  game.state.lives = 6;
  const { heapBytesPerCall } = measureGarbage(() => game.tick(), { warmupCalls: LOADING_TICKS, calls: LEVEL_TICKS });
  expect(game.state).toMatchObject({ level, phase: Phase.Boss });
  return heapBytesPerCall;
}

test.each([0, 1, 2])('once warm, the ticks of level %i make no garbage', (level) => {
  const game = new Game({ autoplay: true, stress: 10_000 });
  run(game, 13_000);
  // V8 compiles on another thread, and its code counts as heap, so an early run may show bytes that do not recur.
  let least = Number.POSITIVE_INFINITY;
  for (let attempt = 0; attempt < 40 && least >= 2; attempt++) least = Math.min(least, bytesPerTick(game, level));
  // The smallest object takes 16 bytes.
  expect(least).toBeLessThan(2);
});

test('control: the same ticks on the heap do', () => {
  expect(bytesPerTick(new Game({ autoplay: true, stress: 10_000, storage: 'heap' }), 0)).toBeGreaterThan(10_000);
});
