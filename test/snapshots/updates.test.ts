import { readFileSync } from 'node:fs';
import { BlockPool, compileKernel, List, Pool, Random, Snapshot, SnapshotError, TextBuilder } from 'framemem';
import { describe, expect, test } from 'vitest';
import { pick, seededChoices } from '../core/models/choices.js';
import { repoPath } from '../support/site.js';
import { bytesOf, carry, load, remediesOf } from './carry.js';
import { newMemory } from './game.js';
import {
  buildUnnamedLevel,
  describeUnnamedLevel,
  NAMED_FORMAT_2_FILE,
  NAMES,
  UNNAMED_FORMAT_1_FILE,
} from './unnamed-level.js';

/** A pool with the rows of `arrays`, each of which gives its column's type too. */
function poolOf(level, name, arrays) {
  const columns = Object.fromEntries(Object.entries(arrays).map(([column, values]) => [column, values.constructor]));
  const pool = new Pool(level, { name, capacity: 8, columns });
  pool.spawnMany(Object.values(arrays)[0].length);
  for (const [column, values] of Object.entries(arrays)) pool.columns[column].set(values);
  return pool;
}
function listOf(level, name, values) {
  const list = new List(values.constructor, level, { name });
  list.assign(values);
  return list;
}
const rowsOf = ({ columns, count }) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, [...column.subarray(0, count)]]));
const f32 = (...values) => Float32Array.from(values);
const i32 = (...values) => Int32Array.from(values);
const u8 = (...values) => Uint8Array.from(values);

describe('what the bytes do not mention is left as it stands', () => {
  const ships = (level) => poolOf(level, 'ships', { x: f32(1, 2) });

  test.each([false, true])('a new pool, list, Random and block pool (checked: %s)', (checked) => {
    const bytes = bytesOf((level) => [ships(level), new List(Int32Array, level, { name: 'path' })]);
    const { level } = newMemory(checked);
    const wallet = poolOf(level, 'wallet', { gold: i32(0) });
    const [path, prices] = [listOf(level, 'path', i32(9)), listOf(level, 'prices', i32(3, 4))];
    const blocks = new BlockPool(level, { capacity: 2, blockBytes: 64 });
    const stock = listOf(blocks, 'stock', i32(5));
    const [dice, twin] = [level, newMemory().level].map((arena) => new Random(arena, 7));
    ships(level);
    const snapshot = new Snapshot(level);
    snapshot.fromBytes(bytes);
    wallet.columns.gold[0] += 55;
    for (let round = 0; round < 2; round++) {
      for (let push = 0; push < 10; push++) prices.push(push);
      expect(dice.below(1000)).toBe(twin.below(1000));
      snapshot.restore();
      level.array(Uint8Array, 200).fill(1);
    }
    snapshot.save();
    snapshot.fromBytes(snapshot.toBytes());
    snapshot.restore();
    expect([rowsOf(wallet), path.length, prices.length, prices.get(1), stock.get(0)]).toEqual([
      { gold: [55] },
      0,
      22,
      4,
      5,
    ]);
  });

  test.each([
    ['walls', 'ships', { x: f32(7) }],
    [undefined, undefined, { x: f32(7), y: f32(8) }],
  ])('a pool that the saving snapshot excluded, named %s', (name, otherName, arrays) => {
    const build = (level, x) => [poolOf(level, name, arrays), poolOf(level, otherName, { x }), level.alloc(8)];
    const bytes = bytesOf(
      (level) => build(level, f32(1, 2)),
      ([walls]) => ({ exclude: [walls] }),
    );
    const [walls, others] = load(bytes, (level) => build(level, f32()));
    expect([walls.count, walls.columns.x[0], rowsOf(others)]).toEqual([1, 7, { x: [1, 2] }]);
  });

  test("and such a save has the sender's checksum and bytes", () => {
    const { level } = newMemory();
    const [walls] = [poolOf(level, 'walls', { x: f32(7) }), ships(level)];
    const [sender, receiver] = [[walls], []].map((exclude) => new Snapshot(level, { exclude }));
    sender.save();
    receiver.fromBytes(sender.toBytes());
    expect([receiver.checksum(), receiver.toBytes()]).toEqual([sender.checksum(), sender.toBytes()]);
  });
});

test('an exclusion reaches a later level only through a name', () => {
  const memory = newMemory();
  const build = () => [undefined, 'sparks'].map((name) => poolOf(memory.level, name, { x: f32(1) }));
  const snapshot = new Snapshot(memory.level, { exclude: build() });
  memory.unloadLevel();
  const pools = build();
  snapshot.save();
  for (const pool of pools) pool.clear();
  snapshot.restore();
  expect(pools.map(({ count }) => count)).toEqual([1, 0]);
});

describe('things without a name', () => {
  test('pools and lists that an update has swapped are told apart by their columns and types', () => {
    const makers = [
      (level, ...x) => poolOf(level, undefined, { x: f32(...x) }),
      (level, ...x) => poolOf(level, undefined, { x: f32(...x), hp: u8(...x) }),
      (level, ...x) => listOf(level, undefined, i32(...x)),
      (level, ...x) => listOf(level, undefined, f32(...x)),
    ];
    const [floats, integers, enemies, coins] = carry(
      (level) => makers.map((make, at) => make(level, at + 1)),
      (level) => makers.toReversed().map((make) => make(level)),
    );
    expect([rowsOf(coins), rowsOf(enemies), integers.get(0), floats.get(0)]).toEqual([
      { x: [1] },
      { x: [2], hp: [2] },
      3,
      4,
    ]);
  });

  test('an update that makes their columns alike is refused, and names mend that', () => {
    const bytes = bytesOf((level) =>
      [{ x: f32(1) }, { x: f32(2), hp: u8(9) }].map((it) => poolOf(level, undefined, it)),
    );
    const build = (names) => (level) => [
      poolOf(level, names[0], { x: f32(), hp: u8() }),
      poolOf(level, names[1], { x: f32(), hp: u8(), shield: u8() }),
    ];
    expect(() => load(bytes, build([]))).toThrow(/not certain which is which.*"pool #1"/);
    const pools = load(bytes, build(['coins', 'enemies']), { rename: { 'pool #1': 'coins', 'pool #2': 'enemies' } });
    expect(pools.map(({ columns }) => columns.x[0])).toEqual([1, 2]);
  });

  test.each([
    ['pool', (level, values) => poolOf(level, undefined, { [values.constructor.name]: values }).columns.Int32Array],
    ['List', (level, values) => listOf(level, undefined, values).view()],
  ])('the refusal for a %s that has gone names that one', (kind, make) => {
    const bytes = bytesOf((level) => [make(level, u8(0, 0)), make(level, i32(900))]);
    const { drop } = remediesOf(() => load(bytes, (level) => make(level, i32(1))));
    expect(drop).toEqual({ drop: [`${kind} #1`] });
    const { level } = newMemory();
    const kept = kind === 'pool' ? poolOf(level, undefined, { Int32Array: i32() }) : listOf(level, undefined, i32());
    const snapshot = new Snapshot(level);
    snapshot.fromBytes(bytes, drop);
    snapshot.restore();
    expect(kept.columns?.Int32Array[0] ?? kept.get(0)).toBe(900);
  });

  test('a pool that was excluded never takes the rows of another', () => {
    const walls = (level) => poolOf(level, undefined, { x: Int16Array.of(1), y: Int16Array.of(2) });
    const bytes = bytesOf(
      (level) => [walls(level), poolOf(level, undefined, { x: f32(7), y: f32(0) })],
      ([excluded]) => ({ exclude: [excluded] }),
    );
    for (const name of ['foes', undefined]) {
      expect(() => load(bytes, (level) => [walls(level), poolOf(level, name, { x: f32() })])).toThrow(/"pool #2"/);
    }
  });

  test("swapped pools do not swap their formulas' random numbers", () => {
    const build = (names) => (level) => {
      const pools = Object.fromEntries(names.map((name) => [name, poolOf(level, undefined, { [name]: f32(0) })]));
      const kernels = names.map((name) => compileKernel(pools[name], [], `${name} = random();`, { seed: name.length }));
      return () => kernels.map((kernel) => kernel()) && [pools.a.columns.a[0], pools.bb.columns.bb[0]];
    };
    expect(carry(build(['a', 'bb']), build(['bb', 'a']))()).toEqual(build(['a', 'bb'])(newMemory().level)());
  });

  test('an empty block pool may be gone, and a second list of one name takes nothing', () => {
    const emptied = (level) => {
      const blocks = new BlockPool(level, { capacity: 2, blockBytes: 4 });
      blocks.free(blocks.alloc());
    };
    carry(emptied, () => {});
    const path = (level) => listOf(level, 'path', i32(7));
    expect(() => carry(path, (level) => [path(level), listOf(level, 'path', f32())])).toThrow('two are named "path"');
  });

  test.each([
    ['empty pools', (level) => poolOf(level, undefined, { x: f32() })],
    ['pools', (level) => poolOf(level, undefined, { x: f32(1) })],
    ['pools of one name', (level) => poolOf(level, 'shots', { x: f32(1) })],
    ['Randoms', (level) => new Random(level, 1)],
    ['block pools', (level) => new BlockPool(level, { capacity: 1, blockBytes: 4 }).alloc()],
    ['lists', (level) => listOf(level, undefined, i32(1))],
    ['text builders', (level) => new TextBuilder(level).int(1)],
  ])('toBytes asks for names for two %s that nothing tells apart', (_, make) => {
    bytesOf(make);
    expect(() => bytesOf((level) => [make(level), make(level)])).toThrow(/could not tell.*name of its own/);
  });

  test('two lists of one name, and a 4,097th list, are named as the cause', () => {
    for (const filled of [0, 1]) {
      const twins = (level) => [0, 1].map(() => new List(Int32Array, level, { name: 'path' }))[filled].push(1);
      expect(() => bytesOf(twins)).toThrow('two are named "path"');
    }
    const many = (nameOf, filled) => (level) =>
      Array.from({ length: 4097 }, (_, at) => new List(Int8Array, level, { name: nameOf(at) }))[filled].push(1);
    expect(() => bytesOf(many(() => undefined, 4096))).toThrow('at most 4096 lists without a name');
    expect(() => bytesOf(many((at) => `list ${at}`, 0))).toThrow('at most 4096 lists with a name');
  });
});

describe('rename and drop', () => {
  const old = (level) => [
    poolOf(level, 'rocks', { hp: u8(1, 200), scratch: f32(0.5, 0), unused: i32(0, 0) }),
    listOf(level, 'path', u8(3, 4)),
    new Random(level, 1, { name: 'dice' }).below(9),
  ];
  const now = (level) => [
    poolOf(level, 'asteroids', { health: new Uint16Array() }),
    listOf(level, 'route', f32()),
    new Random(level, 2, { name: 'luck' }),
  ];
  const rename = { rocks: 'asteroids', 'rocks.hp': 'asteroids.health', path: 'route', dice: 'luck', never: 'there' };

  test('carry a pool, a column, a list and a Random to new names and types', () => {
    const [pool, list, random] = carry(old, now, { rename, drop: ['rocks.scratch', 'nor.here'] });
    const reference = new Random(newMemory().level, 1);
    reference.below(9);
    expect([rowsOf(pool), [...list.view()], random.below(1000)]).toEqual([
      { health: [1, 200] },
      [3, 4],
      reference.below(1000),
    ]);
  });

  test.each(['rename', 'drop'])('each refusal shows a %s that mends it, and no internal field', (kind) => {
    const options = { rename: {}, drop: [] };
    for (let refusals = 0; ; refusals++) {
      const remedies = remediesOf(() => carry(old, now, options));
      if (!remedies) return expect(refusals).toBe(kind === 'drop' ? 3 : 5);
      expect(() => carry(old, now, options)).toThrow(/^(?!.*\(\w)/);
      const remedy = JSON.stringify(remedies[kind]).includes('NEW NAME') ? remedies.drop : remedies[kind];
      Object.assign(options.rename, remedy.rename);
      options.drop.push(...(remedy.drop ?? []));
    }
  });

  test("a renamed pool keeps its handles and its formulas' random numbers", () => {
    const build = (name) => (level) => {
      const pool = poolOf(level, name, { x: f32(0, 0) });
      return { pool, scatter: compileKernel(pool, [], 'x = random();') };
    };
    let first: ReturnType<ReturnType<typeof build>>;
    const play = (level) => {
      first = build('rocks')(level);
      first.scatter();
    };
    const second = carry(play, build('asteroids'), { rename });
    for (const { scatter } of [first, second]) scatter();
    expect([rowsOf(second.pool), second.pool.rowOf(first.pool.handle(1))]).toEqual([rowsOf(first.pool), 1]);
  });

  test('names can trade places, and an old name can be used again', () => {
    const xy = (level) => poolOf(level, 'p', { x: f32(1), y: f32(2) });
    expect(rowsOf(carry(xy, xy, { rename: { 'p.x': 'p.y', 'p.y': 'p.x' } }))).toEqual({ x: [2], y: [1] });
    const options = { rename: { 'p.x': 'p.y' } };
    expect(rowsOf(carry((level) => poolOf(level, 'p', { x: f32(5) }), xy, options))).toEqual({ x: [0], y: [5] });
    expect(rowsOf(carry(xy, xy, options))).toEqual({ x: [1], y: [2] });
    expect(() => carry(xy, (level) => poolOf(level, 'p', { y: f32() }), options)).toThrow(
      'another saved column goes to "y"',
    );
  });

  test('a name that two kinds of thing share is refused, and the refusal shows how to choose', () => {
    const both = (level) => [poolOf(level, 'path', { x: f32(1) }), listOf(level, 'path', i32(2))];
    expect(() => carry(both, both, { drop: ['path'] })).toThrow(/two things.*Pool.*path.*List.*path/);
    const [pool, list] = carry(both, (it) => [poolOf(it, 'path', { x: f32() }), listOf(it, 'path', i32())], {
      drop: ['List "path"'],
    });
    expect([pool.count, list.length]).toEqual([1, 0]);
  });

  test.each([
    [{ renames: {} }, TypeError],
    [{ rename: [['a', 'b']] }, TypeError],
    [{ rename: new Map() }, TypeError],
    [{ drop: 'rocks' }, TypeError],
    [{ rename: { a: 'b' }, drop: ['a'] }, TypeError],
    [{ rename: { ...rename, 'rocks.hp': 'ships.hp' } }, /cannot move to another table/],
  ])('%j is refused', (options, error) => expect(() => carry(old, now, options)).toThrow(error));
});

test('a column or a list changes its type exactly when every value survives', () => {
  const types = [
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
  ];
  const samples = [
    0,
    1,
    -1,
    127,
    255,
    256,
    70_000,
    2 ** 24 + 1,
    2 ** 31,
    0.5,
    0.1,
    Number.NaN,
    Number.POSITIVE_INFINITY,
  ];
  const choose = seededChoices(17);
  const outcomes = new Set();
  for (let round = 0; round < 300; round++) {
    const [from, to] = [pick(choose, types), pick(choose, types)];
    const values = from.of(pick(choose, samples), pick(choose, samples));
    const survives = `${to.from(values)}` === `${values}`;
    const make = choose(2)
      ? (array) => (it) => poolOf(it, 'p', { v: array }).columns.v
      : (array) => (it) => listOf(it, 'l', array);
    const attempt = () => carry(make(values), make(new to(0)));
    outcomes.add(survives);
    if (!survives) expect(attempt).toThrow(SnapshotError);
    else {
      const loaded = attempt();
      expect([...(loaded.view?.() ?? loaded.subarray(0, 2))]).toEqual([...values]);
    }
  }
  expect(outcomes.size).toBe(2);
});

test('after any update, pools without names load where they belong or are refused', () => {
  const choose = seededChoices(4);
  const outcomes = { loaded: 0, refused: 0 };
  const someColumns = () => ['a', 'b', 'c', 'd'].filter(() => choose(2));
  const build = (schemas, isFilled) => (level) =>
    schemas.map(({ id, columns }) =>
      poolOf(level, undefined, Object.fromEntries(['id', ...columns].map((it) => [it, isFilled ? i32(id) : i32()]))),
    );
  for (let round = 0; round < 400; round++) {
    const before = Array.from({ length: 2 + choose(2) }, (_, at) => ({ id: at + 1, columns: someColumns() }));
    const after = before.map(({ id, columns }) => ({ id, columns: [...columns, ...(choose(2) ? [] : someColumns())] }));
    if (choose(4) === 0) after.push({ id: 0, columns: someColumns() });
    after.unshift(...after.splice(choose(after.length), 1));
    try {
      const ids = carry(build(before, true), build(after, false)).map(({ columns }) => columns.id[0]);
      expect(ids).toEqual(after.map(({ id }) => id));
      outcomes.loaded++;
    } catch (error) {
      if (!(error instanceof SnapshotError)) throw error;
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(80);
});

describe('stored files', () => {
  /** What 0.2.0 gave, playing straight on. */
  const EXPECTED = {
    coins: ['1 follows 1', '2 follows -1', '3 follows 2'],
    enemies: ['0 in 0', '40 in 1', '20 in 2', '30 in 3'],
    player: 0,
    randoms: [638, 48],
    lists: ['5', '', '6,7'],
    glow: [0.3077266216278076, 0.16878879070281982],
    entities: [
      '1 of 0: 1 -1 follows 4',
      '3 of 0: 3 -3 follows -1',
      '4 of 1: 4 -4 follows -1',
      '5 of 1: 5 -5 follows -1',
    ],
  };
  /** The player's handle in the game that wrote each file. */
  const SAVED_PLAYERS = { [UNNAMED_FORMAT_1_FILE]: 965868098, [NAMED_FORMAT_2_FILE]: 1027894421 };
  function open(file, names, options?) {
    const level = buildUnnamedLevel(names);
    level.lists[1].push(1);
    level.lists[1].clear();
    level.snapshot.fromBytes(readFileSync(repoPath(file)), options);
    level.snapshot.restore();
    return { ...level, player: SAVED_PLAYERS[file] };
  }

  test('format 1 opens whole, with its handles, its unnamed tables and its random numbers', () => {
    expect(describeUnnamedLevel(open(UNNAMED_FORMAT_1_FILE, {}))).toEqual(EXPECTED);
  });

  test('and once its tables have names, can be saved again', () => {
    const ids = { pools: 'pool', randoms: 'random', lists: 'List', stores: 'store', entityPools: 'entities' };
    const entries = Object.entries(NAMES).flatMap(([kind, names]) =>
      names.map((name, at) => [`${ids[kind]} #${at + 1}`, name]),
    );
    const level = open(UNNAMED_FORMAT_1_FILE, NAMES, { rename: Object.fromEntries(entries) });
    const player = level.pools[1].handle(0);
    level.snapshot.save();
    const next = buildUnnamedLevel(NAMES);
    next.snapshot.fromBytes(level.snapshot.toBytes());
    next.snapshot.restore();
    expect(describeUnnamedLevel({ ...next, player })).toEqual(EXPECTED);
  });

  test('format 1 leaves a new pool and a new list as they were built', () => {
    const added = [];
    const level = buildUnnamedLevel({}, (it) =>
      added.push(poolOf(it, 'wallet', { gold: i32(55) }), listOf(it, 'prices', i32(3))),
    );
    const [wallet, prices] = added;
    level.snapshot.fromBytes(readFileSync(repoPath(UNNAMED_FORMAT_1_FILE)));
    level.snapshot.restore();
    expect([rowsOf(wallet), prices.length]).toEqual([{ gold: [55] }, 1]);
  });

  test('format 1 gave handles in the order of asking, so none from the building of the level finds a row', () => {
    const { pools, player, snapshot } = buildUnnamedLevel({});
    const enemies = pools[1];
    const built = [player, ...[1, 2, 3, 4].map(() => enemies.handle(enemies.spawn()))];
    snapshot.fromBytes(readFileSync(repoPath(UNNAMED_FORMAT_1_FILE)));
    snapshot.restore();
    for (const handle of built) expect(() => enemies.rowOf(handle)).toThrow(/taken as a level was built/);
  });

  test('nor does one that it holds find a row of a pool that is left as it was built', () => {
    const { pools, snapshot } = buildUnnamedLevel({ pools: ['coins'] });
    const [coins, enemies] = pools;
    enemies.spawnMany(4);
    snapshot.fromBytes(readFileSync(repoPath(UNNAMED_FORMAT_1_FILE)), {
      rename: { 'pool #1': 'coins' },
      drop: ['pool #2'],
    });
    snapshot.restore();
    for (const row of [0, 1, 2]) expect(() => enemies.rowOf(coins.columns.target[row])).toThrow(/save both this pool/);
  });

  test('format 2 opens whole', () => {
    expect(describeUnnamedLevel(open(NAMED_FORMAT_2_FILE, NAMES))).toEqual(EXPECTED);
  });
});
