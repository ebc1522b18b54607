import { addComponent, createRelation, hasComponent, query, removeComponent, Wildcard } from 'bitecs';
import {
  BlockPool,
  compileKernel,
  compileSpawner,
  FrameMemory,
  Grid,
  HandleArray,
  List,
  NONE,
  Pool,
  Random,
  Snapshot,
} from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool, nameComponents } from 'framemem/bitecs';

const F = Float32Array;

/** A level in which each part feeds the next, so that a fault in any of them changes the later checksums. */
function buildLevel() {
  const memory = new FrameMemory({ frameBytes: 1 << 18, levelBytes: 1 << 20 });
  const { level } = memory;
  const random = new Random(level, 11);
  const columns = { x: F, y: F, heading: F, root: F, age: Uint8Array, friend: HandleArray };
  const motes = new Pool(level, { name: 'motes', capacity: 600, columns });
  const grid = new Grid(motes, { x: 'x', y: 'y', cellSize: 8 });
  const [firsts, seconds] = [new List(Int32Array, memory.frame), new List(Int32Array, memory.frame)];
  const records = new BlockPool(level, { name: 'records', blockBytes: 8, capacity: 24 });
  const recordList = new List(Int32Array, level, { name: 'records' });
  const trail = new List(Float64Array, level);
  const totals = level.array(Int32Array, 4);

  const world = createArenaWorld(level, { maxEntities: 64 });
  const Body = createStore(world, { name: 'Body', columns: { x: F, y: F, prey: HandleArray } });
  const Angry = {};
  const Follows = createRelation({ exclusive: true });
  nameComponents(world, { Angry, Follows });
  const hunters = new EntityPool(world, { name: 'hunters', capacity: 40, components: [Body] });
  const [bodies, angry] = [cachedQuery(world, [Body]), cachedQuery(world, [Body, Angry])];
  const followers = () => query(world, [Follows(Wildcard)]);
  followers();

  const hatch = compileSpawner(motes, [], 'x = 200 * random(); y = 200 * random(); heading = 2 * PI * random();');
  const wander = compileKernel(
    motes,
    [],
    `heading += random() - 0.5;
     x += sin(heading);
     y += cos(heading) * exp(-age / 100);
     root = -sqrt(x - 100) + atan2(y, x);
     if (random() < 0.002) x = (x - x) / 0;
     age++;
     if (age > 60) kill();`,
  );
  const prowl = compileKernel(hunters.view({ x: Body.x, y: Body.y }), [], 'x += 3 * sin(y); y += random();');

  function befriend() {
    const { friend, heading } = motes.columns;
    for (let pair = grid.pairs(4, firsts, seconds) - 1; pair >= 0; pair--) {
      friend[firsts.get(pair)] = motes.handle(seconds.get(pair));
    }
    for (let row = 0; row < motes.count; row++) {
      const other = motes.rowOf(friend[row]);
      if (other !== NONE) heading[row] = (heading[row] + heading[other]) / 2;
    }
  }

  function hunt() {
    const born = hunters.trySpawn();
    if (born !== NONE) [Body.x[born], Body.y[born]] = [random.below(200), random.below(200)];
    const all = [...bodies()];
    const pick = () => all[random.below(all.length)];
    const [moody, follower, leader] = [pick(), pick(), pick()];
    (hasComponent(world, moody, Angry) ? removeComponent : addComponent)(world, moody, Angry);
    if (follower !== leader) addComponent(world, follower, Follows(leader));
    for (const eid of followers()) Body.y[eid] -= random.float();
    for (const eid of angry()) {
      const prey = motes.rowOf(Body.prey[eid]);
      if (prey !== NONE && random.chance(1, 10)) eat(prey);
      const nearest = grid.nearest(Body.x[eid], Body.y[eid], 30);
      if (nearest !== NONE) Body.prey[eid] = motes.handle(nearest);
    }
    if (random.chance(all.length, 40)) hunters.kill(pick());
  }

  function eat(row: number) {
    motes.kill(row);
    if (trail.length > 30) trail.clear();
    trail.push(motes.columns.y[row] / 3);
    if (recordList.length > random.between(8, 20)) {
      const index = random.below(recordList.length);
      totals[index % 4] += level.i32[recordList.get(index) / 4];
      records.free(recordList.get(index));
      recordList.swapRemove(index);
    }
    const record = records.alloc();
    level.i32[record / 4] = motes.handle(0) ^ row;
    recordList.push(record);
  }

  function tick() {
    hatch(random.between(4, 10));
    wander();
    prowl();
    grid.rebuild();
    befriend();
    hunt();
    memory.endTick();
  }

  const nansIn = (column) => column.subarray(0, motes.count).filter(Number.isNaN).length;
  const census = () => ({
    lostMotes: nansIn(motes.columns.x),
    nanRoots: nansIn(motes.columns.root),
    friends: motes.columns.friend.subarray(0, motes.count).filter((it) => motes.rowOf(it) !== NONE).length,
    records: records.used,
    trail: trail.length,
    totals: totals.filter(Boolean).length,
    angry: angry().length,
    followers: followers().length,
  });

  return { snapshot: new Snapshot(level), tick, census, motes, backend: wander.backend };
}

/** Builds the level, loads `bytes` if there are any, and plays. `nudge` first flips the lowest bit of one float. */
export function play({ bytes, ticks, nudge }: { bytes?: number[]; ticks: number; nudge?: boolean }) {
  const { snapshot, tick, census, motes, backend } = buildLevel();
  if (bytes) {
    snapshot.fromBytes(Uint8Array.from(bytes));
    snapshot.restore();
  }
  if (nudge) new Int32Array(motes.columns.y.buffer, motes.columns.y.byteOffset)[0] ^= 1;
  const checksums = Array.from({ length: ticks + 1 }, (_, done) => {
    if (done > 0) tick();
    snapshot.save();
    return snapshot.checksum();
  });
  return { checksums, bytes: [...snapshot.toBytes()], census: census(), backend };
}
