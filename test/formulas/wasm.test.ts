import { afterEach, expect, test, vi } from 'vitest';
import { doWhile, i32, LazyModule, when, whileTrue } from '../../src/core/wasm/index.js';

afterEach(() => vi.unstubAllGlobals());

const newMemory = () => new WebAssembly.Memory({ initial: 1 });
const exportsOf = (functions) =>
  new LazyModule<Record<string, CallableFunction>>(() => functions).exportsFor(newMemory());

test.each([0, 63, 64, -64, -65, 8191, 8192, 2 ** 31 - 1, -(2 ** 31)])('writes the integer %i', (value) => {
  expect(exportsOf({ get: { parameters: 0, returns: 'i32', body: () => value } }).get()).toBe(value);
});

test('loops and conditions nest', () => {
  const body = (declare, limit) => {
    const [sum, next] = [declare('i32'), declare('i32')];
    const addOdd = when(i32.and(next, 1), sum.set(i32.add(sum, next)), sum.set(i32.add(sum, 100)));
    return [doWhile([next.set(i32.add(next, 1)), addOdd], i32.lt_s(next, limit)), whileTrue(0, sum.set(-1)), sum];
  };
  expect(exportsOf({ sum: { parameters: 1, returns: 'i32', body } }).sum(5)).toBe(209);
});

test('a module is written once, and instantiated once for each memory', () => {
  const functions = vi.fn(() => ({ mark: { parameters: 0, body: () => i32.store(200, 7, 200) } }));
  const module = new LazyModule<{ mark(): void }>(functions);
  const [first, second] = [newMemory(), newMemory()];
  expect(module.exportsFor(first)).toBe(module.exportsFor(first));
  module.exportsFor(second).mark();
  expect([first, second].map(({ buffer }) => new Int32Array(buffer)[100])).toEqual([0, 7]);
  expect(functions).toHaveBeenCalledOnce();
});

test('a refused module has no exports, and is not tried again', () => {
  const memory = newMemory();
  const Module = vi.fn(function refuse() {
    throw new RangeError('WebAssembly.Compile is disallowed on the main thread');
  });
  vi.stubGlobal('WebAssembly', { Module });
  const module = new LazyModule(() => ({}));
  expect([module.exportsFor(memory), module.exportsFor(memory)]).toEqual([undefined, undefined]);
  expect(Module).toHaveBeenCalledOnce();
});
