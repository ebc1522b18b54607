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
const LEVEL_SECONDS = 45;
/** V8 still compiles now and then. Its code counts as heap, and until that code is ready the grids box some floats. */
const MEAN_LIMIT_BYTES = 300;

/** The bytes per tick in each second. */
const measureSeconds = (count: number, tick: () => void) =>
  Array.from({ length: count }, () => measureGarbage(tick, { warmupCalls: 0, calls: seconds(1) }).heapBytesPerCall);

const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

/** Every second of one run counts. One object in each tick, however small, would leave no second clean. */
function expectNoGarbage(bytes: number[]) {
  expect(bytes.filter((value) => value === 0).length / bytes.length, bytes.join()).toBeGreaterThan(0.25);
  expect(meanOf(bytes)).toBeLessThan(MEAN_LIMIT_BYTES);
}

function startLevel(game: Game, level: number) {
  game.restart();
  game.loadLevel(level);
  run(game, LOADING_TICKS);
}

test('once warm, ticks make no garbage', () => {
  const game = new Game({ autoplay: true, stress: 10_000 });
  run(game, 14_000);
  const bytes = [0, 1, 2].flatMap((level) => {
    startLevel(game, level);
    const ofLevel = measureSeconds(LEVEL_SECONDS, () => game.tick());
    expect(game.state).toMatchObject({ level, phase: Phase.Boss });
    return ofLevel;
  });
  expectNoGarbage(bytes);
});

test('nor does a rewind', () => {
  const game = new Game({ stress: 10_000 });
  startLevel(game, 2);
  const { ticks } = game.state;
  let count = 0;
  const goBackAndForth = () => {
    game.input.rewind = count++ % seconds(1) < seconds(0.5);
    game.rewind.charge = FULL_CHARGE;
    game.tick();
  };
  for (let warm = 0; warm < seconds(60); warm++) goBackAndForth();
  expectNoGarbage(measureSeconds(LEVEL_SECONDS, goBackAndForth));
  expect(game.state.ticks).toBe(ticks);
});

test('control: on the heap, the sparks alone fail both checks', () => {
  const game = new Game({ autoplay: true, storage: 'heap' });
  startLevel(game, 0);
  const bytes = measureSeconds(15, () => game.tick());
  expect(Math.min(...bytes)).toBeGreaterThan(MEAN_LIMIT_BYTES);
});
