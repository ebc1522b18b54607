import { addComponents, addEntity, createWorld, query } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { FrameMemory, Snapshot } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import type { Run } from '../../harness/workload.js';

// Each tick moves one of 2,000 entities with three stores, saves them all, moves another, and restores the save.

const ENTITIES = 2000;
const MAX_ENTITIES = 4096;
const VECTOR = { x: Float32Array, y: Float32Array };
/** bitECS's serializer copies its whole buffer at each call, so it gets one that is just large enough. */
const SERIALIZER_BYTES = 80 << 10;

interface Game {
  x: Float32Array;
  entities(): ArrayLike<number>;
}

function rollBack<Save>({ x, entities }: Game, save: () => Save, restore: (saved: Save) => void): Run {
  const eids = Int32Array.from(entities());
  let turn = 0;
  return {
    tick() {
      turn = (turn + 1) % ENTITIES;
      x[eids[turn]] += 1;
      const saved = save();
      x[eids[ENTITIES - 1 - turn]] += 1000;
      restore(saved);
    },
    checksum: () => Array.from(entities()).reduce((sum, eid) => sum + x[eid], 0),
  };
}

export function worldSnapshot(): Run {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  const world = createArenaWorld(memory.level, { maxEntities: MAX_ENTITIES });
  const Position = createStore(world, { name: 'Position', columns: VECTOR });
  const Velocity = createStore(world, { name: 'Velocity', columns: VECTOR });
  const Health = createStore(world, { name: 'Health', columns: { hp: Float32Array } });
  const enemies = new EntityPool(world, { capacity: ENTITIES, components: [Position, Velocity, Health] });
  const entities = cachedQuery(world, [Position, Velocity]);
  while (enemies.count < ENTITIES) enemies.spawn();
  const snapshot = new Snapshot(memory.level);
  return rollBack(
    { x: Position.x, entities },
    () => snapshot.save(),
    () => snapshot.restore(),
  );
}

export function bitecsSnapshot(): Run {
  const world = createWorld();
  const column = (): Float32Array => new Float32Array(MAX_ENTITIES);
  const Position = { x: column(), y: column() };
  const Velocity = { x: column(), y: column() };
  const components = [Position, Velocity, { hp: column() }];
  // Its best case: every saved entity still exists under the same id, so none is removed or made again.
  const sameIds = new Map<number, number>();
  while (sameIds.size < ENTITIES) {
    const eid = addEntity(world);
    addComponents(world, eid, components);
    sameIds.set(eid, eid);
  }
  return rollBack(
    { x: Position.x, entities: () => query(world, [Position, Velocity]) },
    createSnapshotSerializer(world, components, new ArrayBuffer(SERIALIZER_BYTES)),
    createSnapshotDeserializer(world, components, sameIds),
  );
}
