// Short cuts that could go wrong for a single float, which random formulas would not find.

import { compileKernel } from 'framemem';
import { describe, expect, test } from 'vitest';
import { inJavaScript } from './model.js';
import { arenaFor, BACKENDS, poolOf } from './tables.js';

const ROWS = 64;

/** The floats that are nearest to a positive `middle`. */
function around(middle: number) {
  const [bits] = new Int32Array(Float32Array.of(middle).buffer);
  return new Float32Array(Int32Array.from({ length: ROWS }, (_, row) => bits + row - ROWS / 2).buffer);
}

describe.each(BACKENDS)('%s', (backend) => {
  const arena = arenaFor(backend);

  /** Expects what JavaScript gives, and that this changes among the rows. */
  function expectEdge(text: string, x: Float32Array, y = 0) {
    const pool = poolOf(arena, { x: Float32Array, y: Float32Array, u32: Uint32Array }, ROWS);
    const model = { x, y: new Float32Array(ROWS).fill(y), u32: new Uint32Array(ROWS) };
    pool.columns.x.set(x);
    pool.columns.y.set(model.y);
    compileKernel(pool, [], text)();
    const rule = inJavaScript(text, Object.keys(model));
    for (let row = 0; row < ROWS; row++) rule(model, row);
    expect(new Set(model.u32).size, text).toBe(2);
    expect([...pool.columns.u32], text).toEqual([...model.u32]);
  }

  test.each(['<', '<=', '>', '>='])('a distance %s a constant', (comparison) => {
    for (const [limit, offset] of [
      [8, 0],
      [200, 1],
      [0.3, -0.7],
      [1000, 900],
    ]) {
      const distance = `hypot(x, y) ${offset < 0 ? '-' : '+'} ${Math.abs(offset)}`;
      const radius = limit - offset;
      for (const test of [`${distance} ${comparison} ${limit}`, `${limit} ${comparison} ${distance}`]) {
        expectEdge(`u32 = ${test}`, around(0.8 * radius), 0.6 * radius);
      }
    }
  });

  test('a channel rounds up at each half', () => {
    for (const byte of [0, 1, 2, 76, 127, 128, 254]) expectEdge('u32 = rgba(0, x, 0, 1)', around((byte + 0.5) / 255));
  });
});
