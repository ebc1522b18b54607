import { FrameMemory, FrameObjects, LifetimeError, ObjectPool, OutOfMemoryError } from 'framemem';
import { expect, test, vi } from 'vitest';

const newMemory = () => new FrameMemory({ frameBytes: 64, levelBytes: 64 });
const create = () => ({ x: 0 });

test('an object pool prewarms, reuses, and refuses what is not its own', () => {
  const pool = new ObjectPool({ name: 'sprites', capacity: 3, prewarm: 2, create });
  expect([pool.size, pool.used]).toEqual([2, 0]);
  const items = [pool.acquire(), pool.acquire(), pool.acquire()];
  expect([pool.tryAcquire(), pool.refusals]).toEqual([undefined, 1]);
  pool.release(items[1]);
  expect(() => pool.release(items[1])).toThrow(/ObjectPool "sprites" already has this object back/);
  expect(() => pool.release(create())).toThrow(/did not make this object/);
  expect(pool.acquire()).toBe(items[1]);
});

test.each(['dispose', 'reset'])('an unload gives each object that is out one %s', (hook) => {
  const memory = newMemory();
  const hooks = { reset: vi.fn(), dispose: hook === 'dispose' ? vi.fn() : undefined };
  const pool = new ObjectPool({ capacity: 4, prewarm: 3, create, arena: memory.level, ...hooks });
  const out = [pool.acquire(), pool.acquire()];
  expect(memory.gauges).toContain(pool);
  memory.unloadLevel();
  pool.dispose();
  const seen = [...hooks.reset.mock.calls, ...(hooks.dispose?.mock.calls ?? [])].flat();
  for (const item of out) expect(seen.filter((other) => other === item)).toHaveLength(1);
  expect(seen).toHaveLength(hook === 'dispose' ? 3 : 2);
  for (const call of [() => pool.tryAcquire(), () => pool.release(out[0])]) expect(call).toThrow(LifetimeError);
});

test('hooks that throw lose no object', () => {
  const fail = vi.fn(() => JSON.parse('{'));
  const pool = new ObjectPool({ capacity: 2, prewarm: 2, create, reset: fail, dispose: fail });
  expect(() => pool.release(pool.acquire())).toThrow(SyntaxError);
  expect(pool.used).toBe(1);
  expect(() => pool.dispose()).toThrow(AggregateError);
  expect(fail).toHaveBeenCalledTimes(3);
});

test('create() must make a new object each time', () => {
  const shared = create();
  expect(() => new ObjectPool({ capacity: 2, prewarm: 2, create: () => shared })).toThrow(/a new object/);
});

test('frame objects are distinct within a tick, and come back at its end', () => {
  const memory = newMemory();
  const vectors = new FrameObjects(memory, { capacity: 2, create, reset: (item) => Object.assign(item, { x: 0 }) });
  const first = vectors.take();
  first.x = 5;
  expect(vectors.take()).not.toBe(first);
  expect(() => vectors.take()).toThrow(OutOfMemoryError);
  memory.endTick();
  expect(vectors.take()).toBe(first);
  expect([first.x, vectors.used, vectors.peak]).toEqual([0, 1, 2]);
});

test('at an unload, a hook may release the objects that its object holds', () => {
  const memory = newMemory();
  const reset = vi.fn(({ child }) => child && pool.release(child));
  const pool = new ObjectPool<{ child?: object }>({ arena: memory.level, capacity: 2, create: () => ({}), reset });
  const parent = pool.acquire();
  parent.child = pool.acquire();
  memory.unloadLevel();
  expect(reset).toHaveBeenCalledTimes(2);
  expect(() => pool.release(parent)).toThrow(LifetimeError);
});
