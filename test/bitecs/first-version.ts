import * as ecs from 'bitecs';
import { FrameMemory, HandleArray, Snapshot } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool, nameComponents } from 'framemem/bitecs';

export const FIRST_VERSION_FILE = 'test/bitecs/fixtures/world-version-1.snapshot';

const POSITION = { x: Float32Array, y: Float64Array };

/** The level that the file was saved from, or with `changes` the same level after an update of the game. */
export function buildLevel(changes = {}) {
  const { capacity = 6, maxEntities = 16, columns = POSITION, name = 'ships', checked = false } = changes;
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 14, checked });
  changes.before?.(memory.level);
  const world = createArenaWorld(memory.level, { maxEntities });
  const parts = {
    Position: createStore(world, { name: 'Position', columns }),
    Homing: createStore(world, { name: 'Homing', columns: { target: HandleArray, fuel: Uint8Array } }),
    Ship: {},
    Frozen: {},
    ChildOf: ecs.createRelation(ecs.withAutoRemoveSubject),
  };
  const { Position, Ship, Frozen, ChildOf } = parts;
  nameComponents(world, changes.names?.(parts) ?? { Ship, Frozen, ChildOf });
  const components = changes.components?.(parts, world) ?? [Position, Ship];
  const ships = new EntityPool(world, { name, capacity, components });
  const player = ships.spawn();
  const prefab = ecs.addPrefab(world);
  const moving = cachedQuery(world, [Position, ecs.Not(Frozen)]);
  changes.after?.(memory.level);
  return { ...parts, memory, world, ships, player, prefab, moving, snapshot: new Snapshot(memory.level) };
}

/** Leaves something in every field of a world. */
export function play(level) {
  const { memory, world, Position, Homing, Ship, Frozen, ChildOf, ships, player, prefab, snapshot } = level;
  const [gone, wingman, drone, doomed] = [1, 2, 3, 4].map(() => ships.spawn());
  ecs.addComponent(world, prefab, Homing);
  const missile = ecs.addEntity(world, Position, ecs.IsA(prefab));
  ecs.removeEntity(world, ecs.addEntity(world));
  for (const eid of ecs.query(world, [Position])) [Position.x[eid], Position.y[eid]] = [eid / 2, eid / 10];
  [Homing.target[missile], Homing.fuel[missile]] = [ships.handle(wingman), 200];
  ships.kill(gone);
  memory.endTick();
  ecs.addComponent(world, drone, ChildOf(wingman));
  ecs.query(world, [Ship, ecs.Hierarchy(ChildOf)]);
  ecs.query(world, [ecs.Or(Homing, Frozen)], ecs.asBuffer);
  ecs.addComponent(world, player, Frozen);
  ships.kill(doomed);
  snapshot.save();
  return snapshot.toBytes();
}

export function describeLevel({ world, Position, Homing, Ship, Frozen, ChildOf, ships, prefab, moving }) {
  const [missile] = ecs.query(world, [ecs.IsA(prefab)], ecs.noCommit);
  return {
    entities: ecs.getAllEntities(world),
    beforeCommit: [...ecs.query(world, [Position, ecs.Not(Frozen)], ecs.noCommit)],
    moving: moving().map((eid) => `${eid}: ${Position.x[eid]} ${Position.y[eid]} ${ships.isAlive(eid)}`),
    missile: [missile, ships.entityOf(Homing.target[missile]), Homing.fuel[missile]],
    children: [...ecs.query(world, [ecs.Hierarchy(ChildOf, 1)])],
    byDepth: [...ecs.query(world, [Ship, ecs.Hierarchy(ChildOf)])],
    next: [ships.spawn(), ecs.addEntity(world), ecs.addEntity(world)],
  };
}
