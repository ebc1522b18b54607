import { Arena, BlockPool, CallSiteTracker, FrameMemory, POISON, Pool, Scratch, withScope } from 'framemem';
import { expect, test } from 'vitest';

const newMemory = (checked = true, tracker?: CallSiteTracker) =>
  new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 16, persistentBytes: 64, twoTickBytes: 64, checked, tracker });
const sparksIn = ({ level }: FrameMemory) => new Pool(level, { capacity: 100, columns: { x: Float32Array } });
const nodesIn = ({ level }: FrameMemory) => new BlockPool(level, { name: 'nodes', blockBytes: 16, capacity: 4 });

/** Each sets a trap, and returns the faulty write. */
const MISUSES: [string, RegExp, (memory: FrameMemory) => () => unknown][] = [
  [
    'a stale offset, although the next tick allocates too',
    /Arena "frame".*while free/,
    (memory) => {
      const at = memory.frame.allocF32(4);
      memory.endTick();
      memory.frame.allocF32(4);
      return () => memory.frame.f32[at]++;
    },
  ],
  [
    'a stale view',
    /Arena "frame".*while free/,
    (memory) => {
      const view = memory.frame.array(Float64Array, 4);
      memory.endTick();
      memory.frame.array(Float64Array, 4);
      return () => view[3]++;
    },
  ],
  [
    'a view from an ended scope, whose memory is then reused',
    /Arena "frame".*while free/,
    ({ frame }) => {
      let view: Uint8Array;
      withScope(frame, () => {
        view = frame.array(Uint8Array, 3);
      });
      return () => view.fill(0) && frame.alloc(64);
    },
  ],
  [
    'a view from a Scratch',
    /Arena "scratch A".*while free/,
    (memory) => {
      let view: Int32Array;
      new Scratch(memory, { bytes: 64 }).scope((scratch) => {
        view = scratch.array(Int32Array, 1);
      });
      return () => view.fill(-1);
    },
  ],
  [
    'two-tick data in its third tick',
    /Arena "twoTick".*while free/,
    (memory) => {
      const view = memory.twoTick.array(Int32Array, 1);
      memory.endTick();
      view[0] = 1;
      memory.endTick();
      memory.twoTick.array(Int32Array, 1);
      return () => view.fill(2);
    },
  ],
  [
    "a dead pool's column, with the next level loaded",
    /Arena "level".*while free/,
    (memory) => {
      const { x } = sparksIn(memory).columns;
      memory.unloadLevel();
      sparksIn(memory);
      memory.endTick();
      return () => x[7]++;
    },
  ],
  [
    'an offset from the previous level, with the next one loaded',
    /Arena "level".*while free/,
    (memory) => {
      const at = memory.level.allocF32(4);
      memory.unloadLevel();
      memory.level.allocF32(4);
      return () => memory.level.f32[at]++;
    },
  ],
  ...[
    ['the row at the count', 3, () => {}],
    ["a pool's last row", 99, () => {}],
    ['a row that was swept away', 2, (pool) => [pool.kill(0), pool.sweep()]],
    ['a row that was cleared', 0, (pool) => pool.clear()],
  ].map(([name, row, shrink]) => [
    name,
    new RegExp(`Pool "pool": row ${row} of "x".*past the count`),
    (memory) => {
      const pool = sparksIn(memory);
      pool.spawnMany(3);
      shrink(pool);
      return () => pool.columns.x.fill(0, row, row + 1);
    },
  ]),
  [
    'a row that is spawned only afterwards',
    /Pool "pool": row 0 of "x"/,
    (memory) => {
      const pool = sparksIn(memory);
      return () => pool.columns.x.fill(1, 0, 1) && pool.spawn();
    },
  ],
  ...['frame', 'level', 'persistent', 'twoTick'].map((name) => [
    `one byte past an allocation in ${name}`,
    new RegExp(`Arena "${name}".*past the end`),
    (memory) => {
      const at = memory[name].alloc(5, 1);
      memory[name].alloc(5, 1);
      return () => memory[name].u8.fill(0, at, at + 6);
    },
  ]),
  [
    'the cut-off part of a shrunk allocation',
    /Arena "level".*past the end/,
    ({ level }) => {
      const view = level.array(Int32Array, 4);
      level.resizeArray(view, 3);
      return () => view.fill(1);
    },
  ],
  [
    'a freed block',
    /BlockPool "nodes".*while free/,
    (memory) => {
      const nodes = nodesIn(memory);
      const view = nodes.array(Float32Array, 4);
      nodes.freeArray(view);
      return () => view[0]++;
    },
  ],
  [
    'one element past a block',
    /BlockPool "nodes".*past the end/,
    (memory) => {
      const nodes = nodesIn(memory);
      const at = nodes.alloc() >> 2;
      nodes.alloc();
      return () => memory.level.i32.fill(1, at, at + 5);
    },
  ],
];

test.each(MISUSES)('a write to %s is reported once', (_, report, prepare) => {
  const memory = newMemory();
  prepare(memory)();
  expect(() => memory.endTick()).toThrow(report);
  expect(memory.frame.used).toBe(0);
  memory.endTick();
});

test.each(MISUSES)('control: no report without the write to %s', (_, __, prepare) => {
  const memory = newMemory();
  prepare(memory);
  expect(() => memory.endTick()).not.toThrow();
});

test('freed and unzeroed memory reads as NaN or as the pattern', () => {
  const { frame } = newMemory();
  const views = [Float32Array, Float64Array, Uint32Array].map((type) => frame.array(type, 1));
  frame.reset();
  expect(views.map((view) => view[0])).toEqual([Number.NaN, Number.NaN, POISON]);
  expect(frame.u32[frame.allocUnzeroed(4) >> 2]).toBe(POISON);
});

test('a standalone arena reports at its reset, and an unload reports for its block pools', () => {
  const arena = new Arena({ name: 'mine', bytes: 64, checked: true });
  arena.u8[arena.alloc(8) + 8] = 1;
  expect(() => arena.reset()).toThrow(/Arena "mine"/);

  const memory = newMemory();
  memory.level.u8[nodesIn(memory).alloc() + 16] = 1;
  expect(() => memory.unloadLevel()).toThrow(/BlockPool "nodes"/);
});

test('a tracker gives bytes per call site, and names corrupted and leaked allocations', () => {
  const tracker = new CallSiteTracker();
  const memory = newMemory(true, tracker);
  const buildGrid = () => memory.frame.allocF32(100);
  const listHits = () => memory.frame.array(Int32Array, 2);
  const grids = [0, 1].map(buildGrid);
  const hits = listHits();
  expect(tracker.sites()).toEqual([
    {
      site: expect.stringMatching(/^buildGrid .*checked\.test\.ts:\d+/),
      allocator: 'frame',
      bytes: 800,
      allocations: 2,
    },
    { site: expect.stringMatching(/^listHits /), allocator: 'frame', bytes: 8, allocations: 1 },
  ]);

  memory.frame.f32[grids[0] + 100] = 1;
  expect(() => memory.endTick()).toThrow(/past the end.*Allocated at buildGrid /);
  hits[0] = 1;
  expect(() => memory.endTick()).toThrow(/while free.*Allocated at listHits /);

  const nodes = nodesIn(memory);
  const forgetNode = () => nodes.alloc();
  const offset = forgetNode();
  nodes.free(nodes.alloc());
  expect(nodes.leaks()).toEqual([{ offset, site: expect.stringMatching(/^forgetNode /) }]);
});

test('damage just after a block pool is not blamed on its call site', () => {
  const memory = newMemory(true, new CallSiteTracker());
  nodesIn(memory);
  const buildGrid = () => memory.level.allocF32(1);
  memory.level.f32[buildGrid() + 1] = 1;
  expect(() => memory.endTick()).toThrow(/past the end.*Allocated at buildGrid /);
});
