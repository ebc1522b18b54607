import { Snapshot } from 'framemem';
import { measureGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { FULL_CHARGE } from '../../demo/game/rewind.js';
import { Phase } from '../../demo/game/state.js';
import { seconds } from '../../demo/game/units.js';
import { run } from './play.js';

/** Loading a level makes a world, and each table prepares itself when it is first used. */
const LOADING_TICKS = seconds(5);
/** The rest of the waves, and part of the boss fight. */
const LEVEL_TICKS = seconds(45);
/** For all that a tick allocates, compiled code included. */
const MEAN_LIMIT_BYTES = 300;

/** The bytes that each tick allocates. */
const measureTicks = (count: number, tick: () => void) =>
  Array.from({ length: count }, () => measureGarbage(tick, { warmupCalls: 0, calls: 1 }).heapBytesPerCall);

/**
 * Plays the same ticks twice. V8's compiled code and a table's first growth take heap too, but only once. What a tick
 * allocates both times is the game's garbage.
 */
function playTwice(game: Game, count: number, tick = () => game.tick()) {
  const start = new Snapshot(game.memory.level);
  start.save();
  const first = measureTicks(count, tick);
  const checksum = game.checksum();
  start.restore();
  game.rewind.start(game.state);
  const second = measureTicks(count, tick);
  expect(game.checksum()).toBe(checksum);
  return first.map((bytes, at) => ({ bytes, garbageBytes: Math.min(bytes, second[at]) }));
}

function expectNoGarbage(ticks: ReturnType<typeof playTwice>) {
  const listed = ticks.flatMap(({ garbageBytes }, at) => (garbageBytes > 0 ? `${at}: ${garbageBytes} B` : []));
  // Code that runs only a few times in a level is never optimised, and boxes its floats.
  expect(listed.length / ticks.length, `ticks with garbage: ${listed.slice(0, 50).join(', ')}`).toBeLessThan(1 / 200);
  expect(ticks.filter(({ bytes }) => bytes > 0).length / ticks.length, 'ticks that allocate').toBeLessThan(1 / 20);
  expect(ticks.reduce((sum, { bytes }) => sum + bytes, 0) / ticks.length).toBeLessThan(MEAN_LIMIT_BYTES);
}

function startLevel(game: Game, level: number) {
  game.restart();
  game.loadLevel(level);
  run(game, LOADING_TICKS);
}

test('once warm, 199 ticks in 200 make no garbage at all', () => {
  const game = new Game({ autoplay: true, stress: 10_000 });
  run(game, 14_000);
  const ticks = [0, 1, 2].flatMap((level) => {
    startLevel(game, level);
    const ofLevel = playTwice(game, LEVEL_TICKS);
    expect(game.state).toMatchObject({ level, phase: Phase.Boss });
    return ofLevel;
  });
  expectNoGarbage(ticks);
});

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
  expectNoGarbage(playTwice(game, LEVEL_TICKS, goBackAndForth));
  expect(game.state.ticks).toBe(ticks);
});

test('control: one small object a second fails', () => {
  const game = new Game({ autoplay: true });
  startLevel(game, 0);
  const kept = [{}];
  const ticks = playTwice(game, seconds(5), () => {
    game.tick();
    if (game.state.ticks % seconds(1) === 0) kept[0] = { x: 1 };
  });
  expect(ticks.filter(({ garbageBytes }) => garbageBytes > 0).length).toBeGreaterThanOrEqual(5);
  expect(() => expectNoGarbage(ticks)).toThrow('ticks with garbage');
});

test('control: on the heap, the sparks alone are over the limit in every second', () => {
  const game = new Game({ autoplay: true, storage: 'heap' });
  startLevel(game, 0);
  for (let second = 0; second < 15; second++) {
    const { heapBytesPerCall } = measureGarbage(() => game.tick(), { warmupCalls: 0, calls: seconds(1) });
    expect(heapBytesPerCall).toBeGreaterThan(MEAN_LIMIT_BYTES);
  }
});
