import { FrameMemory, List, Pool } from 'framemem';
import { expect, test } from 'vitest';
import { assertDeterministic } from '../../src/testing/assert-deterministic.js';
import { buildGame, play } from '../snapshots/game.js';

test('a game whose state is all in its arena passes, and ends where a straight run does', () => {
  const game = buildGame();
  assertDeterministic(game.memory.level, game.step, { ticks: 100 });
  expect(game.observe()).toEqual(play(buildGame(), 0, 100).observe());
});

function setUp() {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 16 });
  const { level } = memory;
  const pool = new Pool(level, { name: 'ships', capacity: 10, columns: { x: Float32Array, hp: Uint8Array } });
  pool.spawnMany(5);
  return { level, pool, raw: level.array(Uint8Array, 4), list: new List(Int32Array, level, { name: 'path' }) };
}

test.each([
  ['Pool "ships", column "hp", row 3 was 1, and then 2', ({ pool }, calls) => pool.columns.hp.fill(calls, 3, 5)],
  ['Pool "ships", column "x", row 0 was 0, and then -0', ({ pool }, calls) => pool.columns.x.fill(calls > 1 ? -0 : 0)],
  ['the count of Pool "ships" was 6, and then 7', ({ pool }, calls) => pool.spawnMany(calls)],
  ['the count of Pool "ships" was 5, and then 0', ({ pool }, calls) => calls > 1 && pool.clear()],
  ['Pool "ships", killed row 0 was 1, and then 2', ({ pool }, calls) => pool.kill(calls)],
  ['List "path", element 0 was missing, and then 7', ({ list }, calls) => calls > 1 && list.push(7)],
  ["byte 2 of the arena's raw allocations", ({ raw }, calls) => raw.fill(calls, 2)],
])('state on the heap is traced to its first tick and place: %s', (place, leak) => {
  const game = setUp();
  let calls = 0;
  const tick = (number) => number === 47 && leak(game, ++calls);
  expect(() => assertDeterministic(game.level, tick)).toThrow(
    `Tick 47 came out differently after a rollback to before tick 30: ${place}`,
  );
});

test('what is excluded may differ', () => {
  const { level, pool } = setUp();
  let calls = 0;
  const tick = () => pool.columns.x.fill(++calls);
  assertDeterministic(level, tick, { ticks: 45, exclude: [pool] });
  expect(calls).toBe(90);
});

test('a call that would check nothing is refused', () => {
  const { level } = setUp();
  expect(() => assertDeterministic(level, () => {}, { ticks: 0 })).toThrow(/nothing would be checked/);
  expect(() => assertDeterministic(level, async () => {})).toThrow(/synchronous/);
  expect(() => assertDeterministic(level, () => {}, { tick: 5 })).toThrow(/Did you mean "ticks"/);
});
