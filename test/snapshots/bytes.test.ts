import { readFileSync } from 'node:fs';
import { Arena, BlockPool, FrameMemory, List, Pool, Random, Snapshot, SnapshotError, withScope } from 'framemem';
import { describe, expect, test } from 'vitest';
import { pick, seededChoices } from '../core/models/choices.js';
import { repoPath } from '../support/site.js';
import { carry } from './carry.js';
import { buildFirstVersion, FIRST_VERSION_FILE } from './first-version.js';
import { buildGame, checksumOf, newMemory, play } from './game.js';
import { resealed } from './resealed.js';

const ships = (level, options = {}) =>
  new Pool(level, { name: 'ships', capacity: 10, columns: { x: Float32Array }, ...options });
const threeShips = (level) => {
  const pool = ships(level);
  pool.columns.x.set([5, 6, 7], pool.spawnMany(3));
  return pool;
};
const blocksIn = (level, capacity = 4) => new BlockPool(level, { capacity, blockBytes: 8 });

describe('after a game update', () => {
  test('new columns read 0, capacities grow, tables move, and handles and lists hold', () => {
    let handles = [];
    const { pool, rocks, path, extra } = carry(
      (level) => {
        const old = threeShips(level);
        handles = [0, 1, 2].map((row) => old.handle(row));
        old.kill(1);
        ships(level, { name: 'unused' });
        new List(Int32Array, level, { name: 'path' }).assign(Int32Array.of(4, 2));
      },
      (level) => {
        const rocks = ships(level, { name: 'rocks' });
        const pool = ships(level, { capacity: 5000, columns: { hp: Uint8Array, x: Float32Array } });
        pool.columns.hp.fill(9, pool.spawnMany(8));
        rocks.spawn();
        return {
          pool,
          rocks,
          extra: level.array(Uint8Array, 2).fill(3),
          path: new List(Int32Array, level, { name: 'path' }),
        };
      },
    );
    for (let push = 0; push < 30; push++) path.push(1);
    const { x, hp } = pool.columns;
    expect([...x.subarray(0, pool.count), ...hp.subarray(0, 3), rocks.count]).toEqual([5, 6, 7, 0, 0, 0, 1]);
    expect(handles.map((handle) => pool.rowOf(handle))).toEqual([0, -1, 2]);
    expect([...path.view().subarray(0, 3), ...extra]).toEqual([4, 2, 1, 3, 3]);
  });

  test('a raw allocation that the update added at the end is not freed', () => {
    const [level, extra] = carry(threeShips, (next) => [ships(next).arena, next.array(Uint8Array, 8).fill(3)]);
    level.array(Uint8Array, 8);
    expect([...extra]).toEqual(new Array(8).fill(3));
  });

  const withRaw = (level) => [threeShips(level), level.alloc(8)];
  test.each([
    [
      /Pool "ships", and this level has no place.*rename: { "ships": "shops" }/,
      threeShips,
      (it) => ships(it, { name: 'shops' }),
    ],
    [
      /"x" of Pool "ships", and this level has no place/,
      threeShips,
      (it) => ships(it, { columns: { y: Float32Array } }),
    ],
    [
      /as a Float32Array, and the level's Uint8Array cannot hold its value 5.5/,
      (it) => threeShips(it).columns.x.fill(5.5),
      (it) => ships(it, { columns: { x: Uint8Array } }),
    ],
    [/holds 2 rows, and the bytes have 3/, threeShips, (it) => ships(it, { capacity: 2 })],
    [/raw allocations.*laid out differently/, withRaw, (it) => [ships(it, { capacity: 500 }), it.alloc(8)]],
    [/raw allocations.*laid out differently/, withRaw, (it) => [ships(it), it.alloc(32), it.alloc(8)]],
    [/raw allocations.*laid out differently/, withRaw, ships],
    [/blocks of BlockPool.*laid out differently/, (it) => blocksIn(it).alloc(), (it) => [ships(it), blocksIn(it)]],
    [/had 1 of Pool "ships", and this one has 2/, threeShips, (it) => [ships(it), ships(it)]],
    [/holds 0 blocks/, (it) => blocksIn(it).alloc(), (it) => blocksIn(it, 0)],
    [
      /1 lists without a name, and this one has 2/,
      (it) => new List(Int8Array, it).push(1),
      (it) => [0, 1].map(() => new List(Int8Array, it)),
    ],
  ])('what does not fit is refused: %s', (cause, buildOld, buildNew) => {
    expect(() => carry(buildOld, buildNew)).toThrow(cause);
  });
});

test('a pool that has been emptied may be gone, and an excluded one is named as such', () => {
  const emptied = (level) => {
    const pool = ships(level);
    pool.handle(pool.spawn());
    pool.clear();
  };
  expect(carry(emptied, (level) => ships(level, { name: 'boats' })).count).toBe(0);

  const { level } = newMemory();
  const [sender, receiver] = [[], [threeShips(level)]].map((exclude) => new Snapshot(level, { exclude }));
  sender.save();
  expect(() => receiver.fromBytes(sender.toBytes())).toThrow('Pool "ships", which this snapshot excludes');
});

describe('a level that allocates while it is played', () => {
  const build = (extra = 0) => {
    const memory = newMemory();
    const early = new Snapshot(memory.level);
    const [pool, list] = [ships(memory.level), new List(Int32Array, memory.level)];
    return { memory, early, pool, list, tail: memory.level.array(Int32Array, 4 + extra) };
  };
  const playedBytes = (snapshotOf) => {
    const game = build();
    const { memory } = game;
    memory.endTick();
    game.list.push(memory.level.allocI32(1));
    memory.level.i32[game.list.get(0)] = 7;
    withScope(memory.level, () => new List(Int32Array, memory.level).push(3));
    const snapshot = snapshotOf(game);
    snapshot.save();
    return snapshot.toBytes();
  };

  describe.each([
    ['before the level', ({ early }) => early],
    ['when it is needed', ({ memory }) => new Snapshot(memory.level)],
  ])('with a Snapshot that is made %s', (_, snapshotOf) => {
    test('loads into a level that is built the same way', () => {
      const game = build();
      const snapshot = snapshotOf(game);
      snapshot.fromBytes(playedBytes(snapshotOf));
      snapshot.restore();
      expect(game.memory.level.i32[game.list.get(0)]).toBe(7);
    });

    test('is refused by one that is built with more', () => {
      expect(() => snapshotOf(build(8)).fromBytes(playedBytes(snapshotOf))).toThrow(/laid out differently/);
    });
  });
});

test('a level that is built over several ticks is not taken for one that was played', () => {
  const build = (arrays) => {
    const memory = newMemory();
    ships(memory.level);
    memory.endTick();
    for (let array = 0; array < arrays; array++) memory.level.alloc(16);
    return { level: memory.level, snapshot: new Snapshot(memory.level) };
  };
  const old = build(1);
  old.level.alloc(64);
  old.snapshot.save();
  const [same, larger] = [build(1), build(2)];
  same.snapshot.fromBytes(old.snapshot.toBytes());
  same.snapshot.restore();
  expect(same.level.used).toBe(old.level.used);
  expect(() => larger.snapshot.fromBytes(old.snapshot.toBytes())).toThrow(/laid out differently/);
});

test('temporary lists do not pile up in the bytes', () => {
  const { level } = newMemory();
  const snapshot = new Snapshot(level);
  for (let tick = 0; tick < 50; tick++) withScope(level, () => new List(Int32Array, level).push(3));
  snapshot.save();
  expect(new TextDecoder().decode(snapshot.toBytes())).toContain('"unnamedLists":1,');
});

test('a list that bytes could not find again is named as the cause', () => {
  const memory = newMemory();
  const older = new List(Int32Array, memory.level);
  memory.unloadLevel();
  new List(Int32Array, memory.level);
  const snapshot = new Snapshot(memory.level);
  older.push(1);
  snapshot.save();
  expect(() => snapshot.toBytes()).toThrow(/older than the level.*name/);
  older.clear();
  snapshot.restore();
  expect(older.get(0)).toBe(1);
});

test("toBytes writes into the caller's buffer, and fromBytes takes every form of bytes", () => {
  const game = play(buildGame(), 0, 50);
  const checksum = checksumOf(game);
  const bytes = game.snapshot.toBytes();
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length + 10)).fill(7);
  expect([game.snapshot.toBytes(shared.subarray(3)), game.snapshot.byteLength]).toEqual([bytes.length, bytes.length]);
  expect([...shared]).toEqual([7, 7, 7, ...bytes, 7, 7, 7, 7, 7, 7, 7]);
  expect(() => game.snapshot.toBytes(shared.subarray(11))).toThrow(/takes \d+ bytes, and \d+ fit/);
  for (const form of [shared.subarray(3, -7), bytes.buffer, Buffer.from(bytes), new DataView(bytes.buffer)]) {
    const { snapshot } = buildGame();
    snapshot.fromBytes(form);
    expect(snapshot.checksum()).toBe(checksum);
  }
  for (const wrong of [undefined, 'FMSN', [...bytes]]) expect(() => game.snapshot.fromBytes(wrong)).toThrow(TypeError);
});

const withWord = (bytes, index, value) => {
  const copy = bytes.slice();
  new Int32Array(copy.buffer)[index] = value;
  return copy;
};

test.each([
  [/not a framemem snapshot/, () => new Uint8Array(0)],
  [/not a framemem snapshot/, () => new TextEncoder().encode('{"save": 1, "of": "another program"}')],
  [/cut short/, (bytes) => bytes.subarray(0, 10)],
  [/cut short: \d+ of \d+/, (bytes) => bytes.subarray(0, -4)],
  [/were given/, (bytes) => Uint8Array.of(...bytes, 0)],
  [/format 3.*Update framemem/, (bytes) => withWord(bytes, 1, 3)],
  [/at most 1073741824 bytes/, (bytes) => withWord(bytes, 2, 2 ** 31)],
  [/directory is too long/, (bytes) => withWord(bytes, 4, -1)],
  [/checksum is wrong/, (bytes) => bytes.with(-9, bytes.at(-9) ^ 1)],
  [/not JSON/, (bytes) => resealed(bytes.with(20, 0))],
])('bad bytes change nothing: %s', (cause, spoil) => {
  const game = play(buildGame(), 0, 50);
  const [checksum, state] = [checksumOf(game), game.observe()];
  const bytes = spoil(game.snapshot.toBytes());
  expect(() => game.snapshot.fromBytes(bytes)).toThrow(cause);
  game.snapshot.restore();
  expect([game.snapshot.checksum(), game.observe()]).toEqual([checksum, state]);
});

test.each([false, true])('no content with a valid checksum hangs or reaches a neighbour (checked: %s)', (checked) => {
  const build = () => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 14, checked });
    const { level } = memory;
    const fence = () => {
      const pool = ships(level, { name: 'fence', capacity: 16 });
      pool.columns.x.fill(42, pool.spawnMany(16));
      return pool;
    };
    const parts = [fence(), ships(level), fence(), blocksIn(level), level.alloc(9), fence()];
    const lists = [new List(Int32Array, level), new List(Uint8Array, parts[3])];
    const fences = [parts[0], parts[2], parts[5]];
    return {
      memory,
      pool: parts[1],
      blocks: parts[3],
      lists,
      fences,
      snapshot: new Snapshot(level, { exclude: fences }),
    };
  };
  const use = ({ memory, pool, blocks, lists }) => {
    for (let round = 0; round < 4; round++) {
      if (pool.trySpawn() >= 0) pool.rowOf(pool.handle(pool.count - 1));
      for (const list of lists) if (list.length < 6) list.push(round);
      if (round === 1) blocks.tryAlloc();
      memory.level.tryAlloc(5);
      if (round & 1 && pool.count > 0) pool.kill(0);
      if (round === 1) memory.endTick();
    }
  };
  const source = build();
  use(source);
  source.blocks.free(source.blocks.alloc());
  source.snapshot.save();
  const bytes = source.snapshot.toBytes();
  const words = new Int32Array(bytes.buffer);
  const fieldsAt = 5 + ((words[4] + 3) >> 2);
  const choose = seededChoices(5);
  const outcomes = { loaded: 0, refused: 0 };
  let target = build();
  for (let round = 0; round < 2500; round++) {
    let spoilt = bytes;
    for (let change = choose(2); change >= 0; change--) {
      const at = choose(5) ? fieldsAt + choose(words.length - fieldsAt) : 4 + choose(fieldsAt);
      const values = [0, -1, 1, 2 ** 31 - 1, 2 ** 28 + 1, words[at] + 1, words[at] - 4, words[at] + 64, choose(4000)];
      spoilt = withWord(spoilt, at, pick(choose, values));
    }
    try {
      target.snapshot.fromBytes(resealed(spoilt));
    } catch (error) {
      expect(error).toBeInstanceOf(SnapshotError);
      outcomes.refused++;
      continue;
    }
    outcomes.loaded++;
    target.snapshot.restore();
    try {
      use(target);
    } catch (error) {
      // A list may sit in a free block, and a guard may hold other than poison. Both are found and named.
      expect(error.name).toMatch(/MemoryCorruptionError|OutOfMemoryError|LifetimeError/);
    }
    for (const { liveCount, columns } of target.fences) expect([liveCount, ...new Set(columns.x)]).toEqual([16, 42]);
    target = build();
  }
  expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(300);
});

// A snapshot that has loaded a like save checks the next one where it lies. One that has not matches every name.
test.each([false, true])('a stream of saves loads as each would alone, damaged or not (checked: %s)', (checked) => {
  const build = () => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 14, checked });
    const { level } = memory;
    const [pool, list, random] = [ships(level), new List(Int16Array, level), new Random(level, 1)];
    level.alloc(6);
    return { memory, pool, list, random, snapshot: new Snapshot(level) };
  };
  const outcomeOf = ({ snapshot }, bytes) => {
    try {
      snapshot.fromBytes(bytes);
    } catch (error) {
      return `${error}`;
    }
    snapshot.restore();
    snapshot.save();
    return snapshot.checksum();
  };
  const [{ memory, pool, list, random, snapshot }, streamed, alone] = [build(), build(), build()];
  const choose = seededChoices(6);
  let refused = 0;
  for (let round = 0; round < 1500; round++) {
    memory.endTick();
    if (pool.count < 8) pool.columns.x[pool.spawn()] = random.below(100);
    if (round > 20) pool.handle(choose(pool.count));
    if (choose(2)) pool.kill(choose(pool.count));
    if (list.length > round >> 5) list.clear();
    list.push(round);
    snapshot.save();
    const bytes = snapshot.toBytes();
    expect(outcomeOf(streamed, bytes)).toBe(snapshot.checksum());
    outcomeOf(alone, bytes);

    const words = new Int32Array(bytes.buffer);
    const fieldsAt = 5 + ((words[4] + 3) >> 2);
    const at = fieldsAt + choose(words.length - fieldsAt);
    const spoilt = resealed(withWord(bytes, at, pick(choose, [0, -1, 2 ** 31 - 1, words[at] + 1, words[at - 1]])));
    const outcome = outcomeOf(streamed, spoilt);
    expect(outcome).toBe(outcomeOf({ snapshot: new Snapshot(alone.memory.level) }, spoilt));
    if (typeof outcome === 'string') refused++;
    else for (const game of [streamed, alone]) Object.assign(game, build());
  }
  expect(Math.min(refused, 1500 - refused)).toBeGreaterThan(300);
});

test.each(['SIMD', 'JavaScript'])("the checksum of bytes is the manual's, whatever their length (%s)", (backend) => {
  for (const length of [0, 3, 1000, 1024, 1087, 16_384, 50_001]) {
    const level = backend === 'SIMD' ? newMemory().level : new Arena({ bytes: 1 << 16 });
    const choose = seededChoices(length);
    level.array(Uint8Array, length).set(Array.from({ length }, () => choose(256)));
    const snapshot = new Snapshot(level);
    snapshot.save();
    expect(snapshot.toBytes()).toEqual(resealed(snapshot.toBytes()));
  }
});

test('a file of the first format opens whole', () => {
  const { snapshot, describe: describeLevel } = buildFirstVersion();
  snapshot.fromBytes(readFileSync(repoPath(FIRST_VERSION_FILE)));
  snapshot.restore();
  expect(describeLevel()).toMatchInlineSnapshot(`
    {
      "line": "Wave 12",
      "next": [
        810040411,
        1,
      ],
      "nodes": [
        "0=100",
        "2=102",
      ],
      "path": "-3,4,5",
      "ships": [
        "1.5 0.1 1 alive=true target=2",
        "-2 0.2 2 alive=false target=-1",
        "300 0.3 255 alive=true target=-1",
      ],
      "tiles": "9,8,7,6,5",
    }
  `);
});
