import { History, Pool } from 'framemem';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { seededChoices } from '../core/models/choices.js';
import { buildGame, checksumOf, newMemory, play } from './game.js';

const TICKS = 150;

/** Plays to the end with detours: wrong futures that are rolled back, jumps forward, and moves to a new level. */
function playWithDetours(seed: number, checked: boolean) {
  const choose = seededChoices(seed);
  const start = 1000 * seed;
  let game = buildGame(newMemory(checked));
  let history = new History(game.memory.level, { bytes: 200_000 });
  for (let tick = start; tick < start + TICKS; tick++) {
    history.save(tick);
    const detour = choose(12);
    if (detour === 0) {
      play(game, -50, choose(20) - 50);
      if (choose(2)) new Pool(game.memory.level, { capacity: 5, columns: { x: Float32Array } }).spawn();
      history.restore(tick);
    } else if (detour === 1) {
      const back = Math.max(history.oldestTick, tick - choose(15));
      history.restore(back);
      if (choose(2)) history.restore(tick);
      else play(game, back, tick);
      expect(checksumOf(game)).toBe(history.checksum(tick));
    } else if (detour === 2) {
      const checksum = checksumOf(game);
      const bytes = game.snapshot.toBytes();
      if (choose(2)) game = buildGame(newMemory(checked));
      play(game, -90, choose(10) - 90).snapshot.fromBytes(bytes);
      expect(game.snapshot.checksum()).toBe(checksum);
      game.snapshot.restore();
      history = new History(game.memory.level, { bytes: 200_000 });
    }
    game.step(tick);
  }
  return game;
}

function expectSameEnd(seed: number, checked: boolean) {
  const straight = play(buildGame(newMemory(checked)), 1000 * seed, 1000 * seed + TICKS);
  const games = [playWithDetours(seed, checked), straight];
  const [actual, expected] = games.map((game) => [game.observe(), checksumOf(game), game.future()]);
  expect(actual).toEqual(expected);
  games[0].memory.endTick();
}

afterEach(() => vi.restoreAllMocks());

describe.each([false, true])('checked: %s', (checked) => {
  test.each(Array.from({ length: 12 }, (_, seed) => seed + 1))('run %s with restores ends as a straight one', (seed) =>
    expectSameEnd(seed, checked),
  );
});

test('control: a restore that does nothing is noticed', () => {
  vi.spyOn(History.prototype, 'restore').mockImplementation(() => {});
  expect(() => expectSameEnd(1, false)).toThrow();
});
