import { readFileSync } from 'node:fs';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';

const kept: unknown[] = Array.from({ length: 600 }, () => ({}));
const values = new Float64Array(1000).fill(1.5);

function messageOf(body: () => unknown, options = {}): string {
  try {
    assertNoGarbage(body, options);
  } catch (error) {
    return error.message;
  }
  return 'passed';
}

const sharesOf = (body: () => unknown, options = {}) =>
  Object.fromEntries(
    [...messageOf(body, options).matchAll(/(\d+)% {2}(\S+)/g)].map(([, share, name]) => [name, Number(share)]),
  );

function spawnSparks() {
  for (let index = 0; index < 600; index++) kept[index] = { x: index, y: index };
}

function integrate() {
  for (let index = 0; index < values.length; index++) values[index] = values[index] * 0.5 + 0.7;
}

test('names an inlined function and its line in the source, and not its caller or a neighbour that uses floats', () => {
  const update = () => spawnSparks();
  function frame() {
    integrate();
    update();
  }
  const source = readFileSync(new URL(import.meta.url), 'utf8').split('\n');
  const line = source.indexOf('function spawnSparks() {') + 1;
  expect(messageOf(frame).match(/\d+%.*/g)).toEqual([`100%  spawnSparks (test/testing/naming.test.ts:${line})`]);
});

test('shares the bytes among small helpers, and gives those of a built-in to its caller', () => {
  const point = (x) => ({ x, y: x, z: x, w: x, u: x });
  const list = Array.from({ length: 18 }, (_, index) => index);
  const copy = () => list.slice();
  // 64 bytes for the point, and 32 + 160 for the copy.
  const shares = sharesOf(function tick() {
    kept[0] = point(1);
    kept[1] = copy();
  });
  expect(Object.keys(shares)).toEqual(['copy', 'point']);
  expect(Math.abs(shares.copy - 75)).toBeLessThan(8);
});

test('names a function that boxes a number, and one that makes a buffer', () => {
  function storeSpeed() {
    for (let index = 0; index < 600; index++) kept[index] = values[index] + 0.25;
  }
  expect(messageOf(storeSpeed)).toMatch(/samples:\s+\d+% {2}boxed numbers in storeSpeed/);
  const scratch = () => new Float32Array(1000);
  expect(messageOf(() => (kept[0] = scratch()))).toMatch(/100% {2}scratch/);
});

test.each([1, 100])('takes none of %i times 600 small objects for a boxed number', (times) => {
  function fill() {
    for (let index = 0; index < 600 * times; index++) kept[index % 600] = { x: index };
  }
  expect(sharesOf(fill, { warmupCalls: 20, calls: 5 })).toEqual({ fill: 100 });
});

test('does not blame a helper alone for objects that V8 removes when it inlines it', () => {
  const vector = (x, y) => ({ x, y });
  const label = () => ({ text: 'hit' });
  function tick() {
    for (let index = 0; index < 100; index++) values[index] = vector(index, 1).x;
    kept[0] = label();
  }
  expect(messageOf(tick)).toMatch(/100% {2}(tick.* or )?label/);
});

test('gives a slow function fewer calls, and says so', { tags: 'soak' }, () => {
  let calls = 0;
  function slowTick() {
    calls++;
    spawnSparks();
    for (let pass = 0; pass < 20_000; pass++) integrate();
  }
  expect(messageOf(slowTick)).toMatch(/spawnSparks.*It is slow, so it got only \d+ calls/s);
  expect(calls).toBeLessThan(2000);
});

test('leaves the code that it examined able to pass', () => {
  let dirty = true;
  function tick() {
    for (let index = 0; index < values.length; index++) values[index] = values[index] * 0.5 + 0.7;
    if (dirty) kept[0] = { x: 1 };
  }
  expect(Object.keys(sharesOf(tick))).toEqual(['tick']);
  dirty = false;
  expect(messageOf(tick)).toBe('passed');
});

test('still reports the garbage if the function throws while it is sampled', () => {
  let left = 20 * 20;
  const tick = () => {
    if (left-- === 0) throw new Error('out of input');
    spawnSparks();
  };
  expect(messageOf(tick, { warmupCalls: 10, calls: 10 })).toMatch(/^tick allocates.*not be sampled.*out of input/s);
});
