import { addComponents, addEntity, createWorld } from 'bitecs';
import { COMPONENT_COLUMNS, type ComponentName, type Components, MAX_ENTITIES, type Store } from '../components.js';
import type { Storage } from '../storage.js';
import { HeapBullets } from './bullets.js';
import { HeapDust } from './dust.js';
import { PlainEntities } from './entities.js';
import { ReusedList } from './int-list.js';
import { HeapShots } from './shots.js';
import { HeapSparks } from './sparks.js';

function plainStore<Name extends ComponentName>(name: Name): Store<Name> {
  const columns = Object.keys(COMPONENT_COLUMNS[name]).map((column) => [column, new Int32Array(MAX_ENTITIES + 1)]);
  return Object.fromEntries(columns);
}

/** The same level without framemem. It reuses its scratch, so its garbage is only what dies in the game, and bitECS's. */
export class HeapStorage implements Storage {
  readonly components: Components = {
    Position: plainStore('Position'),
    Velocity: plainStore('Velocity'),
    Player: plainStore('Player'),
    Enemy: plainStore('Enemy'),
    Pickup: plainStore('Pickup'),
  };
  readonly player: number;
  readonly enemies: PlainEntities;
  readonly pickups: PlainEntities;
  readonly bullets = new HeapBullets();
  readonly shots = new HeapShots(this.components.Enemy.serial);
  readonly sparks = new HeapSparks();
  dust: HeapDust;
  readonly gridLinks = new ReusedList();
  readonly hits = new ReusedList();
  private cells = new Int32Array(0);

  constructor(
    readonly waves: readonly number[],
    stress: number,
  ) {
    const { Position, Velocity, Player, Enemy, Pickup } = this.components;
    const world = createWorld();
    this.player = addEntity(world);
    addComponents(world, this.player, [Position, Velocity, Player]);
    this.enemies = new PlainEntities(world, [Position, Velocity, Enemy]);
    this.pickups = new PlainEntities(world, [Position, Velocity, Pickup]);
    this.dust = new HeapDust(stress);
  }

  gridCells(count: number): Int32Array {
    if (this.cells.length !== count) this.cells = new Int32Array(count);
    return this.cells.fill(0);
  }

  setStress(particles: number): void {
    this.dust = new HeapDust(particles);
  }

  endTick(): void {
    this.bullets.advance();
    this.shots.advance();
    this.sparks.advance();
    this.enemies.removeKilled();
    this.pickups.removeKilled();
    this.gridLinks.length = 0;
    this.hits.length = 0;
  }

  unload(): void {
    // The garbage collector's job.
  }
}
