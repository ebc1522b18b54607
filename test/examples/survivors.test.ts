import { FrameMemory, Snapshot } from 'framemem';
import { assertDeterministic, assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { FlowField } from '../../docs/examples/survivors/flow-field.js';
import { buildGame, LEVEL_BYTES } from '../../docs/examples/survivors/game.js';
import { MIDDLE, SIDE, TILE, tileAt, WALLS } from '../../docs/examples/survivors/map.js';
import { HORDE, SHOT_HITS, TOP_LEVEL } from '../../docs/examples/survivors/tuning.js';

const EAST = [1, 0, -1, 0];

function start(options = {}) {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: LEVEL_BYTES, ...options });
  const { tables, tick } = buildGame(memory.level);
  const player = tables.players.columns;
  const step = () => {
    const side = ((player.ticks[0] + 123) / 246) | 0;
    tick(EAST[side & 3], EAST[(side + 3) & 3]);
    memory.endTick();
  };
  const play = (ticks) => {
    for (let done = 0; done < ticks; done++) step();
  };
  return { memory, tables, player, tick, step, play };
}

test('the horde fills up and keeps out of walls, and its gems bring levels, in checked mode', () => {
  const { tables, player, play } = start({ checked: true });
  play(2000);
  expect(tables.enemies.peak).toBe(HORDE);
  expect(tables.enemies.toObjects().filter(({ x, y }) => WALLS[tileAt(x, y)] !== 0)).toEqual([]);
  expect(player.kills[0]).toBeGreaterThan(2000);
  expect(player.level[0]).toBeGreaterThan(4);
  expect(player.health[0]).toBeGreaterThan(0);
  expect(Object.values(tables).filter((table) => table.refusals > 0)).toEqual([]);
});

test('the flow leads from every open tile to the goal', () => {
  const flow = new FlowField();
  const goal = tileAt(MIDDLE, MIDDLE);
  flow.leadTo(goal);
  const lost = [...WALLS.keys()].filter((tile) => {
    let [x, y] = [((tile % SIDE) + 0.5) * TILE, (Math.floor(tile / SIDE) + 0.5) * TILE];
    for (let steps = 0; steps < 2000 && !WALLS[tile] && tileAt(x, y) !== goal; steps++) {
      const [stepX, stepY] = [8 * flow.x[tileAt(x, y)], 8 * flow.y[tileAt(x, y)]];
      if (!WALLS[tileAt(x + stepX, y)]) x += stepX;
      if (!WALLS[tileAt(x, y + stepY)]) y += stepY;
    }
    return !WALLS[tile] && tileAt(x, y) !== goal;
  });
  expect(lost).toEqual([]);
});

test('a shot pierces the first few of a line, once each, though it flies farther in a tick than they are wide', () => {
  const { memory, tables, tick } = start();
  const { enemies, shots } = tables;
  const put = (pool, values) => {
    const row = pool.spawn();
    for (const name in values) pool.columns[name][row] = values[name];
    return pool.handle(row);
  };
  const line = [30, 50, 70, 90, 110, 130].map((x) => put(enemies, { x: 100 + x, y: 100, health: 100 }));
  put(shots, { x: 100, y: 100, vx: 40, life: 10, hitsLeft: SHOT_HITS });
  for (let ticks = 0; ticks < 5; ticks++) {
    tick(0, 0);
    memory.endTick();
  }
  expect(line.map((enemy) => enemies.columns.health[enemies.rowOf(enemy)])).toEqual([92, 92, 92, 92, 100, 100]);
  expect(shots.count).toBe(0);
});

test('a rollback replays exactly, and so does a save in another game', () => {
  const [first, second] = [start(), start()];
  first.play(700);
  assertDeterministic(first.memory.level, first.step, { ticks: 90 });
  const [saved, loaded] = [first, second].map(({ memory }) => new Snapshot(memory.level));
  saved.save();
  loaded.fromBytes(saved.toBytes());
  loaded.restore();
  for (const game of [first, second]) game.play(200);
  saved.save();
  loaded.save();
  expect(loaded.checksum()).toBe(saved.checksum());
});

test('a warm tick makes no garbage', () => {
  const { player, step } = start();
  player.level[0] = TOP_LEVEL;
  assertNoGarbage(step, { warmupCalls: 1500, calls: 500 });
});
