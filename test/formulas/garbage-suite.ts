import type * as Core from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { busyScene } from './page/scenes.js';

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
