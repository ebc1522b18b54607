import { Arena, FrameMemory, NO_HANDLE, NONE, Pool } from 'framemem';
import { expect, test } from 'vitest';
import { CURSOR, FIRST_HANDLE } from '../../src/core/pool/handle-table.js';

const newMemory = () => new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
const poolIn = (arena, capacity = 100, name = 'sparks') => new Pool(arena, { name, capacity, columns: {} });
const fill = (pool, rows = pool.capacity) => Array.from({ length: rows }, () => pool.handle(pool.spawn()));

test("0, a killed row's handle, and those of other pools and earlier levels are NONE", () => {
  const memory = newMemory();
  const foreign = fill(poolIn(new Arena({ bytes: 4096 })));
  for (let level = 0; level < 10; level++) {
    memory.unloadLevel();
    foreign.push(...fill(poolIn(memory.level)), ...fill(poolIn(memory.level, 100, 'other')));
  }
  const pool = poolIn(memory.level);
  const handles = fill(pool);
  for (const handle of [NO_HANDLE, NONE, Number.NaN, undefined, ...foreign]) expect(pool.rowOf(handle)).toBe(NONE);
  pool.kill(5);
  expect([pool.rowOf(handles[5]), pool.handle(5), pool.rowOf(handles[6])]).toEqual([NONE, NO_HANDLE, 6]);
});

test('equal programs get equal handles, whatever ran before and whatever the capacity', () => {
  const play = (capacity) => {
    const pool = poolIn(newMemory().level, capacity);
    const handles = fill(pool, 100);
    for (let row = 0; row < 500; row++) {
      pool.kill(row % 7);
      pool.sweep();
      handles.push(...fill(pool, 1));
    }
    return handles;
  };
  expect(play(5000)).toEqual(play(100));
});

test('every handle that went through a Float32Array is known as rounded', () => {
  const pool = poolIn(newMemory().level, 1000);
  for (const start of [FIRST_HANDLE, 2 ** 29 - 500, 2 ** 30 - 500]) {
    pool.clear();
    pool.handles.words[CURSOR] = start;
    const handles = fill(pool);
    for (const rounded of Float32Array.from(handles)) expect(() => pool.rowOf(rounded)).toThrow(/rounded.*HandleArray/);
    expect(handles.map((handle) => pool.rowOf(handle))).toEqual(handles.map((_, row) => row));
  }
});

test('a handle that dies just before the cursor comes round to it is not issued again', () => {
  const pool = poolIn(newMemory().level);
  const [old] = fill(pool, 1);
  pool.handles.words[CURSOR] = old - 10;
  pool.clear();
  const later = fill(pool);
  expect(Math.max(...later)).toBeGreaterThan(old);
  expect([pool.rowOf(old), pool.handles.retired.size]).toEqual([NONE, 0]);
});
