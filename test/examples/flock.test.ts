import { FrameMemory } from 'framemem';
import { assertDeterministic, assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import {
  ARMOUR,
  buildFlock,
  SHIP_RADIUS,
  SHIP_SPEED,
  SHIPS_PER_TEAM,
  SHOT_RANGE,
  SHOT_SPEED,
  SPARKS_PER_DEATH,
} from '../../docs/examples/flock.js';

function start() {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 2 << 20 });
  return { memory, ...buildFlock(memory) };
}

function add(pool, values) {
  const row = pool.spawn();
  for (const name in values) pool.columns[name][row] = values[name];
}

/** A game with only these ships. They fly along +z and hold their fire, unless their values say otherwise. */
function stage(...ships) {
  const game = start();
  game.ships.clear();
  for (const ship of ships) add(game.ships, { vz: SHIP_SPEED, armour: ARMOUR, reload: 1000, ...ship });
  return game;
}

test('ships that are too close part, and only mates take up one heading', () => {
  const crowded = stage({ x: -0.1 }, { x: 0.1, team: 1 });
  crowded.tick();
  expect(crowded.ships.toObjects().map(({ vx }) => Math.sign(vx))).toEqual([-1, 1]);

  const climbBeside = (team) => {
    const { ships, tick } = stage({ x: -0.75 }, { x: 0.75, vy: SHIP_SPEED, vz: 0, team });
    tick();
    return ships.columns.vy[0];
  };
  expect(climbBeside(0)).toBeGreaterThan(0);
  expect(climbBeside(1)).toBe(0);
});

test('a ship fires once at the nearest foe, past a nearer mate, and hits it in flight', () => {
  const { ships, shots, tick } = stage({ reload: 0 }, { x: 2.5 }, { x: 5, team: 1 }, { x: -7, team: 1 });
  tick();
  expect(shots.count).toBe(1);
  while (shots.count > 0) tick();
  expect(ships.toObjects().map(({ armour }) => ARMOUR - armour)).toEqual([0, 0, 1, 0]);
});

test('a ship holds its fire while no foe is in range, and a shot that misses ends', () => {
  const { shots, tick } = stage({ reload: 0 }, { x: SHOT_RANGE + 3, team: 1 });
  add(shots, { vy: SHOT_SPEED });
  tick();
  expect(shots.count).toBe(1);
  for (let flown = 0; flown < SHOT_RANGE; flown += SHOT_SPEED) tick();
  expect(shots.count).toBe(0);
});

test('a shot that crosses two whole ships in one tick hits the first, and only that', () => {
  expect(SHOT_SPEED / 2 - 0.01).toBeGreaterThan(SHIP_RADIUS);
  const { ships, shots, tick } = stage({ x: 0.01, team: 1 }, { x: -0.01, team: 1 });
  add(shots, { x: -SHOT_SPEED / 2, z: SHIP_SPEED, vx: SHOT_SPEED });
  tick();
  expect(ships.toObjects().map(({ armour }) => ARMOUR - armour)).toEqual([0, 1]);
  expect(shots.count).toBe(0);
});

test('a ship that two shots end at once bursts once, and one new ship joins its team', () => {
  const { ships, shots, sparks, tick } = stage({ team: 1, armour: 1, color: 7 });
  for (const side of [-1, 1]) add(shots, { x: 0.3 * side, vx: -SHOT_SPEED * side });
  tick();
  expect(sparks.toObjects().filter(({ color }) => color === 7)).toHaveLength(SPARKS_PER_DEATH);
  expect(ships.toObjects()).toMatchObject([{ team: 1, armour: ARMOUR }]);
  for (let ticks = 0; ticks < 60; ticks++) tick();
  expect(sparks.count).toBe(0);
});

test('a long battle follows the beacon, keeps both teams whole, fits its pools and makes no garbage', () => {
  const { memory, ships, sparks, beacon, tick } = start();
  beacon[0] = -10;
  assertNoGarbage(tick, { warmupCalls: 3000, calls: 300 });
  const rows = ships.toObjects();
  for (const side of [0, 1]) expect(rows.filter(({ team }) => team === side)).toHaveLength(SHIPS_PER_TEAM);
  for (const { vx, vy, vz } of rows) expect(Math.hypot(vx, vy, vz)).toBeCloseTo(SHIP_SPEED, 5);
  expect(rows.filter(({ x, y, z }) => Math.hypot(x + 10, y, z) < 14).length).toBeGreaterThan(0.8 * rows.length);
  expect(sparks.count).toBeGreaterThan(0);
  expect(memory.gauges.filter(({ refusals }) => refusals > 0)).toEqual([]);
});

test('the battle keeps no state outside its arena', () => {
  const { memory, tick } = start();
  assertDeterministic(memory.level, tick);
});
