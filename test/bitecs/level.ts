import { FrameMemory } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';

/** A small level: one world, one store, one tag, and a pool and a cached query of both. */
export function loadLevel({
  capacity = 8,
  maxEntities = 32,
  checked = false,
  memory = new FrameMemory({ frameBytes: 1024, levelBytes: 1 << 20, checked }),
} = {}) {
  const world = createArenaWorld(memory.level, { maxEntities });
  const Position = createStore(world, { name: 'Position', columns: { x: Float32Array, y: Float64Array } });
  const Enemy = {};
  const enemies = new EntityPool(world, { name: 'enemies', capacity, components: [Position, Enemy] });
  const onScreen = cachedQuery(world, [Position, Enemy]);
  const spawn = (count: number) => Array.from({ length: count }, () => enemies.spawn());
  return { memory, world, Position, Enemy, enemies, onScreen, spawn };
}

export const sorted = (entities: Iterable<number>) => [...entities].sort((a, b) => a - b);

export function fail(message: string): never {
  throw new Error(message);
}
