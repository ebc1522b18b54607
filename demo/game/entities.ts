import type { Arena } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { BODY } from './motion.js';

const MAX_ENEMIES = 64;
const MAX_PICKUPS = 256;

/** Ships and pickups mix components, so they are bitECS entities. Entity pools spawn and kill them with no garbage. */
export function createEntities(arena: Arena) {
  const world = createArenaWorld(arena, { maxEntities: 1 + MAX_ENEMIES + MAX_PICKUPS });

  const Body = createStore(world, { name: 'Body', columns: BODY });
  const Look = createStore(world, {
    name: 'Look',
    columns: { frame: Uint8Array, rotation: Float32Array, scale: Float32Array },
  });
  /** A second picture in the same place: an enemy's glow, a boss's halo or the player's shield. */
  const Aura = createStore(world, {
    name: 'Aura',
    columns: { auraFrame: Uint8Array, auraRotation: Float32Array, auraScale: Float32Array, auraColor: Uint32Array },
  });
  /** Each counts ticks down to 0. */
  const Player = createStore(world, {
    name: 'Player',
    columns: { reload: Int16Array, missileReload: Int16Array, shield: Int32Array, respawn: Int16Array },
  });
  const Enemy = createStore(world, {
    name: 'Enemy',
    columns: {
      kind: Uint8Array,
      flight: Uint8Array,
      /** 1 flies the path as written, and -1 its mirror image. */
      side: Int8Array,
      age: Int32Array,
      health: Int16Array,
      radius: Uint8Array,
      /** The radius while it can be hit, and otherwise NaN, which no grid finds. */
      hitRadius: Float32Array,
      /** Ticks for which it stays lit after a hit. */
      flash: Uint8Array,
      drop: Uint8Array,
      /** A boss's attack, and for how many ticks it has lasted. */
      stage: Uint8Array,
      stageAge: Int32Array,
    },
  });
  const Pickup = createStore(world, { name: 'Pickup', columns: { age: Int32Array } });

  const players = new EntityPool(world, { name: 'player', capacity: 1, components: [Body, Look, Aura, Player] });
  const enemies = new EntityPool(world, {
    name: 'enemies',
    capacity: MAX_ENEMIES,
    components: [Body, Look, Aura, Enemy],
  });
  const pickups = new EntityPool(world, { name: 'pickups', capacity: MAX_PICKUPS, components: [Body, Look, Pickup] });

  return {
    Body,
    Look,
    Aura,
    Player,
    Enemy,
    player: players.spawn(),
    enemies,
    pickups,
    /** As bitECS's `query`, with no garbage. An enemy that is killed stays in it until the tick ends. */
    allEnemies: cachedQuery(world, [Enemy]),
    allPickups: cachedQuery(world, [Pickup]),
    // A view makes an entity pool a table for formulas, grids and sprites. Its row numbers are entity ids.
    playerView: players.view({ ...Body, ...Look, ...Aura, ...Player }),
    enemyView: enemies.view({ ...Body, ...Look, ...Aura, ...Enemy }),
    pickupView: pickups.view({ ...Body, ...Look, ...Pickup }),
  };
}
