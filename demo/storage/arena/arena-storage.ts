import { addComponents, addEntity } from 'bitecs';
import { FrameMemory, List } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { COMPONENT_COLUMNS, type Components, MAX_ENEMIES, MAX_ENTITIES, MAX_PICKUPS } from '../components.js';
import type { Entities, Storage } from '../storage.js';
import { ArenaBullets } from './bullets.js';
import { ArenaDust } from './dust.js';
import { ArenaShots } from './shots.js';
import { ArenaSparks } from './sparks.js';

/** The level arena has room for a million particles. Pages that are never touched cost no RAM. */
export const createMemory = (checked: boolean): FrameMemory =>
  new FrameMemory({ frameBytes: 16 << 10, levelBytes: 48 << 20, persistentBytes: 128 << 10, checked });

class PooledEntities implements Entities {
  constructor(
    readonly pool: EntityPool,
    readonly all: () => ArrayLike<number>,
  ) {}

  spawn(): number {
    return this.pool.spawn();
  }

  kill(eid: number): void {
    this.pool.kill(eid);
  }
}

/** A level in frame memory. Loading takes all that it will need from the level arena, and ticks take nothing more. */
export class ArenaStorage implements Storage {
  readonly components: Components;
  readonly player: number;
  readonly enemies: PooledEntities;
  readonly pickups: PooledEntities;
  readonly bullets: ArenaBullets;
  readonly shots: ArenaShots;
  readonly sparks: ArenaSparks;
  dust: ArenaDust;
  readonly waves: Int32Array;
  readonly gridLinks: List<Int32Array>;
  readonly hits: List<Int32Array>;
  private readonly beforeDust: number;

  constructor(
    private readonly memory: FrameMemory,
    waves: readonly number[],
    stress: number,
  ) {
    const { level, frame } = memory;
    const world = createArenaWorld(level, { maxEntities: MAX_ENTITIES });
    const Position = createStore(world, { name: 'Position', columns: COMPONENT_COLUMNS.Position });
    const Velocity = createStore(world, { name: 'Velocity', columns: COMPONENT_COLUMNS.Velocity });
    const Player = createStore(world, { name: 'Player', columns: COMPONENT_COLUMNS.Player });
    const Enemy = createStore(world, { name: 'Enemy', columns: COMPONENT_COLUMNS.Enemy });
    const Pickup = createStore(world, { name: 'Pickup', columns: COMPONENT_COLUMNS.Pickup });
    this.components = { Position, Velocity, Player, Enemy, Pickup };

    this.player = addEntity(world);
    addComponents(world, this.player, [Position, Velocity, Player]);
    this.enemies = new PooledEntities(
      new EntityPool(world, { name: 'enemies', capacity: MAX_ENEMIES, components: [Position, Velocity, Enemy] }),
      cachedQuery(world, [Position, Enemy]),
    );
    this.pickups = new PooledEntities(
      new EntityPool(world, { name: 'pickups', capacity: MAX_PICKUPS, components: [Position, Velocity, Pickup] }),
      cachedQuery(world, [Position, Pickup]),
    );

    this.waves = level.array(Int32Array, waves.length);
    this.waves.set(waves);
    this.bullets = new ArenaBullets(memory);
    this.shots = new ArenaShots(level, this.enemies.pool);
    this.sparks = new ArenaSparks(level);
    // The dust comes last, so that a rewind can free it and leave the rest of the level alone.
    this.beforeDust = level.mark();
    this.dust = new ArenaDust(level, stress);

    // A list in the frame arena is made once, and every endTick() empties it.
    this.gridLinks = new List(Int32Array, frame);
    this.hits = new List(Int32Array, frame);
  }

  gridCells(count: number): Int32Array {
    return this.memory.frame.array(Int32Array, count);
  }

  setStress(particles: number): void {
    this.memory.level.rewind(this.beforeDust);
    this.dust = new ArenaDust(this.memory.level, particles);
  }

  endTick(): void {
    this.bullets.advance();
    this.shots.advance();
    this.sparks.advance();
    this.memory.endTick();
  }

  unload(): void {
    this.memory.unloadLevel();
  }
}
