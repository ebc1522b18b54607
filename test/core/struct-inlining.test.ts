import { setFlagsFromString } from 'node:v8';
import { Arena, Struct } from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';

// As in a caller that has spent its inlining budget on other calls: V8 then inlines only the smallest functions.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=0');

const { x, y } = new Struct({ x: Float32Array, y: Float64Array }).fields(new Arena({ bytes: 16 }));

test('struct fields box no floats in a busy caller', () => {
  const tick = () => {
    for (let call = 0; call < 100; call++) {
      x.set(0, call * 0.3);
      y.set(0, x.get(0) + y.get(0) * 0.5);
    }
  };
  expect(assertNoGarbage(tick, { maxBytesPerCall: 8 }).collections).toBe(0);
});

test('control: a larger function does', () => {
  const blend = (value: number) => Math.min(Math.max(value * 0.5, x.get(0)), Math.abs(y.get(0))) + 0.25;
  const tick = () => {
    for (let call = 0; call < 100; call++) x.set(0, blend(call * 0.3));
  };
  expect(() => assertNoGarbage(tick, { maxBytesPerCall: 8 })).toThrow(/allocates/);
});
