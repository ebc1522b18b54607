import * as ecs from 'bitecs';
import { compileKernel, FrameMemory, HandleArray, List, Pool, Random, Snapshot } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';

/** Written by 0.2.0 from `buildUnnamedLevel({})` and `playUnnamedLevel`. */
export const UNNAMED_FORMAT_1_FILE = 'test/snapshots/fixtures/unnamed-version-1.snapshot';
/** Written in the same way, from a level with `NAMES`. */
export const NAMED_FORMAT_2_FILE = 'test/snapshots/fixtures/version-2.snapshot';

export const NAMES = {
  pools: ['coins', 'enemies'],
  randoms: ['loot', 'weather'],
  lists: ['route', 'spare', 'visited'],
  stores: ['Position', 'Velocity'],
  entityPools: ['ships', 'drones'],
};

/** A level with twins of every kind: things that only their order, or `names`, tells apart. */
export function buildUnnamedLevel(names: Partial<typeof NAMES>, addMore = (_level) => {}) {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 16 });
  const { level } = memory;
  const several = (count, kind, make) => Array.from({ length: count }, (_, at) => make(names[kind]?.[at], at));
  const columns = { x: Float32Array, target: HandleArray };
  const pools = several(2, 'pools', (name) => new Pool(level, { name, capacity: 8, columns }));
  const randoms = several(2, 'randoms', (name, at) => new Random(level, at, { name }));
  const lists = several(3, 'lists', (name) => new List(Int32Array, level, { name }));
  const stars = new Pool(level, { name: 'stars', capacity: 4, columns: { glow: Float32Array } });
  const twinkle = compileKernel(stars, [], 'glow = random();');
  const world = createArenaWorld(level, { maxEntities: 16 });
  const stores = several(2, 'stores', (name) => createStore(world, { name, columns }));
  const entityPools = several(
    2,
    'entityPools',
    (name) => new EntityPool(world, { name, capacity: 4, components: stores }),
  );
  addMore(level);
  const player = pools[1].handle(pools[1].spawn());
  return {
    memory,
    pools,
    randoms,
    lists,
    stars,
    twinkle,
    world,
    stores,
    entityPools,
    player,
    snapshot: new Snapshot(level),
  };
}

export function playUnnamedLevel({ memory, pools, randoms, lists, stars, twinkle, stores, entityPools, snapshot }) {
  const [coins, enemies] = pools;
  coins.columns.x.set([1, 2, 3], coins.spawnMany(3));
  enemies.columns.x.set([10, 20, 30, 40], enemies.spawnMany(4));
  coins.columns.target.set([4, 1, 2].map((row) => enemies.handle(row)));
  enemies.kill(1);
  randoms[1].below(100);
  lists[0].push(5);
  lists[2].assign(Int32Array.of(6, 7));
  stars.spawnMany(2);
  twinkle();
  const entities = [0, 1, 0, 1, 1].map((at) => entityPools[at].spawn());
  for (const eid of entities) [stores[0].x[eid], stores[1].x[eid]] = [eid, -eid];
  stores[0].target[entities[0]] = entityPools[1].handle(entities[3]);
  stores[0].target[entities[2]] = entityPools[1].handle(entities[1]);
  entityPools[1].kill(entities[1]);
  memory.endTick();
  snapshot.save();
  return snapshot.toBytes();
}

export function describeUnnamedLevel({ pools, randoms, lists, stars, twinkle, world, stores, entityPools, player }) {
  const [coins, enemies] = pools;
  const rowsOf = ({ count }) => Array.from({ length: count }, (_, row) => row);
  twinkle();
  return {
    coins: rowsOf(coins).map((row) => `${coins.columns.x[row]} follows ${enemies.rowOf(coins.columns.target[row])}`),
    enemies: rowsOf(enemies).map((row) => `${enemies.columns.x[row]} in ${enemies.rowOf(enemies.handle(row))}`),
    player: enemies.rowOf(player),
    randoms: randoms.map((random) => random.below(1000)),
    lists: lists.map((list) => list.view().join()),
    glow: [...stars.columns.glow.subarray(0, 2)],
    entities: ecs.getAllEntities(world).map((eid) => {
      const pool = entityPools.findIndex((it) => it.isAlive(eid) && it.entityOf(it.handle(eid)) === eid);
      return `${eid} of ${pool}: ${stores[0].x[eid]} ${stores[1].x[eid]} follows ${entityPools[1].entityOf(stores[0].target[eid])}`;
    }),
  };
}
