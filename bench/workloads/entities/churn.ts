import { addComponents, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { FrameMemory } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import type { Run } from '../../harness/workload.js';

// Each tick kills the 500 oldest of 2,000 entities with three components, spawns 500, and reads two queries.

const ENTITIES = 2000;
const CHURN = 500;
const MAX_ENTITIES = 4096;
const VECTOR = { x: Float32Array, y: Float32Array };

const sumOf = (eids: ArrayLike<number>, x: Float32Array): number =>
  Array.from(eids).reduce((sum, eid) => sum + x[eid], 0);

export function pooledEntities(): Run {
  const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });
  const world = createArenaWorld(memory.level, { maxEntities: MAX_ENTITIES });
  const Position = createStore(world, { name: 'Position', columns: VECTOR });
  const Velocity = createStore(world, { name: 'Velocity', columns: VECTOR });
  const Enemy = {};
  const components = [Position, Velocity, Enemy];
  const enemies = new EntityPool(world, { name: 'enemies', capacity: ENTITIES + CHURN, components });
  const moving = cachedQuery(world, [Position, Velocity]);
  const hostile = cachedQuery(world, [Position, Enemy]);
  const byAge = Int32Array.from({ length: ENTITIES }, () => enemies.spawn());
  let oldest = 0;
  let seen = 0;
  return {
    tick() {
      for (let slot = oldest; slot < oldest + CHURN; slot++) {
        enemies.kill(byAge[slot]);
        const eid = enemies.spawn();
        Position.x[eid] = slot;
        Position.y[eid] = 1;
        Velocity.x[eid] = 2;
        Velocity.y[eid] = 3;
        byAge[slot] = eid;
      }
      oldest = (oldest + CHURN) % ENTITIES;
      memory.endTick();
      seen += moving().length + hostile().length;
    },
    checksum: () => seen + sumOf(moving(), Position.x),
  };
}

export function plainEntities(): Run {
  const world = createWorld();
  const Position = { x: new Float32Array(MAX_ENTITIES), y: new Float32Array(MAX_ENTITIES) };
  const Velocity = { x: new Float32Array(MAX_ENTITIES), y: new Float32Array(MAX_ENTITIES) };
  const Enemy = {};
  const components = [Position, Velocity, Enemy];
  const moving = [Position, Velocity];
  const hostile = [Position, Enemy];
  const spawn = (): number => {
    const eid = addEntity(world);
    addComponents(world, eid, components);
    return eid;
  };
  const byAge = Int32Array.from({ length: ENTITIES }, spawn);
  let oldest = 0;
  let seen = 0;
  return {
    tick() {
      for (let slot = oldest; slot < oldest + CHURN; slot++) {
        removeEntity(world, byAge[slot]);
        const eid = spawn();
        Position.x[eid] = slot;
        Position.y[eid] = 1;
        Velocity.x[eid] = 2;
        Velocity.y[eid] = 3;
        byAge[slot] = eid;
      }
      oldest = (oldest + CHURN) % ENTITIES;
      seen += query(world, moving).length + query(world, hostile).length;
    },
    checksum: () => seen + sumOf(query(world, moving), Position.x),
  };
}
