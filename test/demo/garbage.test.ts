import { Snapshot } from 'framemem';
import { measureGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { FULL_CHARGE } from '../../demo/game/rewind.js';
import { Phase } from '../../demo/game/state.js';
import { seconds } from '../../demo/game/units.js';
import { retainedHeapBytes } from '../support/retained-heap.js';
import { run } from './play.js';

/** Loading a level makes a world, and each table prepares itself when it is first used. */
const LOADING_TICKS = seconds(5);
/** The rest of the waves, and part of the boss fight. */
const LEVEL_TICKS = seconds(45);
/** For all that a tick allocates, V8's notes on compiling included. */
const MEAN_LIMIT_BYTES = 300;

/** The bytes that each tick allocates. */
const measureTicks = (count: number, tick: () => void) =>
  Array.from({ length: count }, () => measureGarbage(tick, { warmupCalls: 0, calls: 1 }).heapBytesPerCall);

/**
 * Plays the same ticks three times. The first play also pays for tables that grow, and for code that V8 optimises anew
 * once an earlier level has been collected. V8 compiles now and then in the other two, but never twice in one tick, so
 * what a tick allocates in both is the game's garbage.
 */
function playThrice(game: Game, count: number, tick = () => game.tick()) {
  const start = new Snapshot(game.memory.level);
  start.save();
  // Collects the earlier levels now, and not in the midst of a play.
  retainedHeapBytes();
  const first = measureTicks(count, tick);
  const checksum = game.checksum();
  const [second, third] = [0, 1].map(() => {
    start.restore();
    game.rewind.start(game.state);
    const bytes = measureTicks(count, tick);
    expect(game.checksum()).toBe(checksum);
    return bytes;
  });
  return { first, garbage: second.map((bytes, at) => Math.min(bytes, third[at])) };
}

function expectNoGarbage({ first, garbage }: ReturnType<typeof playThrice>) {
  const listed = garbage.flatMap((bytes, at) => (bytes > 0 ? `${at}: ${bytes} B` : []));
  // Code that runs only a few times in a level is never optimised, and boxes its floats.
  expect(listed.length / garbage.length, `ticks with garbage: ${listed.slice(0, 50).join(', ')}`).toBeLessThan(1 / 200);
  expect(first.filter((bytes) => bytes > 0).length / first.length, 'ticks that allocate').toBeLessThan(1 / 20);
  expect(first.reduce((sum, bytes) => sum + bytes, 0) / first.length).toBeLessThan(MEAN_LIMIT_BYTES);
}

function startLevel(game: Game, level: number) {
  game.restart();
  game.loadLevel(level);
  run(game, LOADING_TICKS);
}

function expectCleanLevels(levels: number[]) {
  const game = new Game({ autoplay: true, stress: 10_000 });
  run(game, 14_000);
  const plays = levels.map((level) => {
    startLevel(game, level);
    const ofLevel = playThrice(game, LEVEL_TICKS);
    expect(game.state).toMatchObject({ level, phase: Phase.Boss });
    return ofLevel;
  });
  expectNoGarbage({ first: plays.flatMap(({ first }) => first), garbage: plays.flatMap(({ garbage }) => garbage) });
}

test('once warm, 199 ticks in 200 of the last level make no garbage at all', () => expectCleanLevels([2]));

test('the same holds in the other levels', { tags: 'soak' }, () => expectCleanLevels([0, 1]));

test('the same holds in a rewind', () => {
  const game = new Game({ stress: 10_000 });
  startLevel(game, 2);
  const { ticks } = game.state;
  let count = 0;
  const goBackAndForth = () => {
    game.input.rewind = count++ % seconds(1) >= seconds(0.5);
    game.rewind.charge = FULL_CHARGE;
    game.tick();
  };
  for (let warm = 0; warm < seconds(60); warm++) goBackAndForth();
  expectNoGarbage(playThrice(game, LEVEL_TICKS, goBackAndForth));
  expect(game.state.ticks).toBe(ticks);
});

test('control: one small object a second fails', () => {
  const game = new Game({ autoplay: true });
  startLevel(game, 0);
  const kept = [{}];
  const play = playThrice(game, seconds(5), () => {
    game.tick();
    if (game.state.ticks % seconds(1) === 0) kept[0] = { x: 1 };
  });
  expect(play.garbage.filter((bytes) => bytes > 0).length).toBeGreaterThanOrEqual(5);
  expect(() => expectNoGarbage(play)).toThrow('ticks with garbage');
});

test('control: on the heap, the sparks alone are over the limit in every second', () => {
  const game = new Game({ autoplay: true, storage: 'heap' });
  startLevel(game, 0);
  for (let second = 0; second < 15; second++) {
    const { heapBytesPerCall } = measureGarbage(() => game.tick(), { warmupCalls: 0, calls: seconds(1) });
    expect(heapBytesPerCall).toBeGreaterThan(MEAN_LIMIT_BYTES);
  }
});
