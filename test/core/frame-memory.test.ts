import { BlockPool, FrameMemory, FrameObjects, List, ObjectPool, Pool, Scratch, TextBuilder } from 'framemem';
import { expect, test } from 'vitest';

test('each arena lives as long as its name says', () => {
  const memory = new FrameMemory({ frameBytes: 100, levelBytes: 4000, persistentBytes: 4000 });
  const arenas = [memory.frame, memory.level, memory.persistent];
  const lasting = new Pool(memory.persistent, { capacity: 4, columns: {} });
  lasting.kill(lasting.spawn());
  for (const arena of arenas) arena.array(Uint8Array, arena.remaining).fill(1);
  memory.endTick();
  expect([...arenas.map((arena) => arena.used), lasting.count, memory.ticks]).toEqual([0, 4000, 4000, 0, 1]);
  memory.unloadLevel();
  expect([...arenas.map((arena) => arena.used), lasting.spawn()]).toEqual([0, 0, 4000, 0]);
});

test('a bad size names its option', () => {
  expect(() => new FrameMemory({ frameBytes: 64 })).toThrow(/levelBytes.*undefined/);
  expect(() => new FrameMemory({ frameBytes: 2 ** 31, levelBytes: 0 })).toThrow(/frameBytes.*1073741824/);
});

test('the two-tick arena costs nothing unless asked for', () => {
  const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 0 });
  expect(() => memory.twoTick.alloc(1)).toThrow(/Arena "twoTick".*0 of 0/);
  expect(memory.gauges).toEqual([memory.frame]);
});

test('a two-tick list is read in the next tick and is empty after it', () => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, twoTickBytes: 1024 });
  const lists = [0, 1].map(() => new List(Int32Array, memory.twoTick));
  for (let tick = 0; tick < 6; tick++) {
    lists[tick & 1].push(tick);
    expect([...lists[tick & 1].view()]).toEqual([tick]);
    expect([...lists[~tick & 1].view()]).toEqual(tick > 0 ? [tick - 1] : []);
    memory.endTick();
  }
});

test('a two-tick list that grows in its second tick moves to the newer side', () => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, twoTickBytes: 1024, checked: true });
  const list = new List(Int32Array, memory.twoTick);
  list.push(1);
  memory.endTick();
  list.reserve(100);
  memory.endTick();
  expect([...list.view()]).toEqual([1]);
  memory.endTick();
  expect(list.length).toBe(0);
});

test.each([false, true])('what refills a two-tick container lives through the next tick (checked: %s)', (checked) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, twoTickBytes: 4096, checked });
  const [pushed, assigned] = [0, 1].map(() => new List(Int32Array, memory.twoTick));
  const line = new TextBuilder(memory.twoTick);
  for (let tick = 0; tick < 40; tick++) {
    pushed.clear();
    pushed.push(tick);
    const values = new Int32Array(tick % 11).fill(tick);
    assigned.assign(values);
    line.clear().int(tick);
    memory.endTick();
    expect([[...pushed.view()], assigned.view(), line.toString()]).toEqual([[tick], values, `${tick}`]);
  }
  expect(memory.twoTick.peak).toBeLessThan(256);
});

test.each([false, true])('adding to a two-tick container carries all of it on (checked: %s)', (checked) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, twoTickBytes: 4096, checked });
  const [events, stack] = [0, 1].map(() => new List(Int32Array, memory.twoTick));
  const line = new TextBuilder(memory.twoTick);
  const ticks = [];
  stack.assign(Int32Array.of(7, 0));
  for (let tick = 0; tick < 40; tick++) {
    ticks.push(tick);
    events.push(tick);
    stack.pop();
    stack.push(tick);
    line.int(tick);
    memory.endTick();
    expect([[...events.view()], [...stack.view()], line.toString()]).toEqual([ticks, [7, tick], ticks.join('')]);
    expect(events.capacity).toBeGreaterThanOrEqual(events.length);
  }
  memory.endTick();
  expect(events.length).toBe(0);
  const flood = () => {
    for (; ; memory.endTick()) events.push(1);
  };
  expect(flood).toThrow(/"twoTick" is full: a List, which keeps its \d+ elements until clear\(\)/);
});

test('a two-tick list that ends where the newer side begins can grow', () => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, twoTickBytes: 4096 });
  const list = new List(Int32Array, memory.twoTick);
  memory.twoTick.alloc(4096 - 32);
  list.assign(new Int32Array(8).fill(7));
  memory.endTick();
  list.push(1);
  expect([...list.view()]).toEqual([7, 7, 7, 7, 7, 7, 7, 7, 1]);
});

test('a constructor names the argument that is wrong or missing', () => {
  const memory = new FrameMemory({ frameBytes: 64, levelBytes: 4096 });
  const [noArena, noMemory] = [memory, memory.frame] as never[];
  const create = () => ({});
  expect(() => new Pool(noArena, { capacity: 1, columns: {} })).toThrow(/Pool "pool" needs an Arena/);
  expect(() => new Pool(memory.level, { capacity: 1 } as never)).toThrow(/needs columns/);
  expect(() => new BlockPool(noArena, { capacity: 1, blockBytes: 4 })).toThrow(/needs an Arena/);
  expect(() => new ObjectPool({ capacity: 1, create, arena: noArena })).toThrow(/needs an Arena/);
  expect(() => new ObjectPool({ capacity: 1 } as never)).toThrow(/needs a create function/);
  expect(() => new List(Int32Array, noArena)).toThrow(/needs an allocator/);
  expect(() => new Scratch(noMemory, { bytes: 1 })).toThrow(/needs a FrameMemory/);
  expect(() => new FrameObjects(noMemory, { create })).toThrow(/needs a FrameMemory/);
  expect(() => new FrameObjects(memory, {} as never)).toThrow(/needs a create function/);
  expect(() => new FrameObjects(memory, { create() {} } as never).take()).toThrow(/must return a new object/);
});

test('a tick ends in full even if a destructor throws', () => {
  const memory = new FrameMemory({ frameBytes: 64, levelBytes: 0, twoTickBytes: 64 });
  memory.frame.alloc(8);
  memory.twoTick.alloc(8);
  memory.frame.onReset(() => JSON.parse('{'));
  expect(() => memory.endTick()).toThrow(SyntaxError);
  expect([memory.frame.used, memory.twoTick.used, memory.ticks]).toEqual([0, 0, 1]);
});
