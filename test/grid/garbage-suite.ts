import type * as Core from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';

/** Each build needs its own test file: in one process, these call sites would see two of everything. */
export function testGridGarbage({ Arena, FrameMemory, Grid, List, Pool }: typeof Core) {
  const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 1 << 20 });
  const first = new List(Int32Array, memory.frame);
  const second = new List(Int32Array, memory.frame);
  const array = new Int32Array(2000);
  const options = { warmupCalls: 1000, calls: 300, maxBytesPerCall: 8 };

  function swarm(arena, type, capacity: number, radius?: 'size') {
    const pool = new Pool(arena, { capacity, columns: { x: type, y: type, size: type } });
    const { x, y, size } = pool.columns;
    for (let row = pool.spawnMany(capacity); row < capacity; row++) {
      x[row] = 100 * Math.sin(row * row);
      y[row] = 100 * Math.cos(row * 1.7);
      size[row] = row === 5 ? 120.5 : (row % 7) / 2;
    }
    return { pool, x, y, grid: new Grid(pool, { x: 'x', y: 'y', radius, cellSize: 16.5 }) };
  }

  test('control: a tick that views its answer fails', () => {
    expect(() => assertNoGarbage(() => first.view(), options)).toThrow(/allocates/);
  });

  test.each([
    ['SIMD', memory.level, Float32Array],
    ['JavaScript', new Arena({ bytes: 1 << 20 }), Float32Array],
    ['64-bit floats', memory.level, Float64Array],
    ['integers', memory.level, Int16Array],
  ])('every call, with computed floats and killed rows (%s)', (_, arena, type) => {
    const shots = swarm(arena, type, 150);
    const ships = swarm(arena, type, 30, 'size');
    const dust = swarm(arena, type, 480);
    const { x, y } = shots;
    shots.pool.kill(0);
    const found = new Int32Array(1);
    const pairUp = () => {
      for (let call = 0; call < 2; call++) {
        found[0] += shots.grid.pairs(x[call] / 100 + 14.1, first, second);
        found[0] += ships.grid.pairsWith(shots.grid, y[call] / 100 + 0.1, first, second);
      }
    };
    const lookAround = () => {
      for (let row = 0; row < 15; row++) {
        found[0] += shots.grid.within(x[row] + 0.25, y[row] + 0.5, row * 1.1, first);
        found[0] += ships.grid.nearest(x[row] + 0.25, y[row] + 0.5, row * 9.1);
      }
    };
    const tick = () => {
      shots.grid.rebuild();
      ships.grid.rebuild();
      shots.grid.pairsWith(ships.grid, 0.5, first, second);
      dust.grid.rebuild();
      dust.grid.pairsWith(ships.grid, 0.5, array, second);
      ships.grid.pairs(0.5, first, second);
      first.sortBy(y);
      memory.endTick();
    };
    // Each alone, since V8 inlines only so much into one function, and boxes the floats of the calls that are left.
    for (const work of [tick, pairUp, lookAround]) {
      expect(assertNoGarbage(work, options).heapBytesPerCall).toBeLessThanOrEqual(8);
    }
    expect(found[0]).toBeGreaterThan(0);
  });
}
