import type * as Core from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { busyScene } from './page/scenes.js';
import { survivors } from './page/survivors.js';

/** Each build needs its own test file: in one process, these call sites would see two of everything. */
export function testGarbage(framemem: typeof Core) {
  const { Arena, compileKernel, FrameMemory, Pool } = framemem;
  const level = () => new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 20 }).level;
  const expectClean = (tick) => assertNoGarbage(tick, { warmupCalls: 3000, calls: 1000, maxBytesPerCall: 8 });

  test('control: a tick that makes one view fails', () => {
    const { f32 } = level();
    expect(() => expectClean(() => f32.subarray(0, 4))).toThrow(/allocates/);
  });

  test('SIMD formulas', () => expectClean(busyScene(framemem, level())));

  test('JavaScript formulas', () => expectClean(busyScene(framemem, new Arena({ bytes: 1 << 20 }))));

  test.each([
    ['SIMD', level],
    ['JavaScript', () => new Arena({ bytes: 1 << 20 })],
  ])('%s formulas that reach beyond their row', (_, arena) => {
    const { tick, totals } = survivors(framemem, arena());
    expectClean(tick);
    expect(Math.min(...totals)).toBeGreaterThan(1000);
  });

  test('JavaScript formulas with distances and colours', () => {
    const F = Float32Array;
    const pool = new Pool(new Arena({ bytes: 1 << 20 }), {
      capacity: 203,
      columns: { x: F, y: F, vx: F, color: Uint32Array },
    });
    pool.spawnMany(203);
    pool.columns.x.set(pool.columns.x.map((_, row) => row / 3));
    const pull = compileKernel(
      pool,
      ['dt'],
      `if (hypot(x - 9.5, y - 0.5) < 8) vx += dt / (x + 100);
       if (x > 30 || x * x + y * y == 3) y -= dt;
       x += vx * dt;
       color = rgba(1, y, x, 1);`,
    );
    expectClean(() => pull(0.0001220703125));
  });

  test('calls with computed floats', () => {
    const pool = new Pool(level(), { capacity: 4, columns: { x: Float32Array } });
    pool.spawnMany(4);
    const few = compileKernel(pool, ['p', 'q'], 'x = p + q');
    const many = compileKernel(pool, [...'abcdef'], 'x = a + f');
    expectClean(() => {
      for (let call = 0; call < 50; call++) {
        few(call * 0.3, call / 7);
        many(call * 0.3, 1, 2, 3, 4, call / 7);
      }
    });
  });
}
