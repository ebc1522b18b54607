import { NONE } from 'framemem';
import type { ComponentName } from './components.js';
import { Bullet, Shot, Spark } from './items.js';
import type { Storage, Swarm } from './storage.js';

const PLAYER: ComponentName[] = ['Position', 'Velocity', 'Player'];
const ENEMY: ComponentName[] = ['Position', 'Velocity', 'Enemy'];
const PICKUP: ComponentName[] = ['Position', 'Velocity', 'Pickup'];

/** A level, but for its dust, as plain data with no entity ids: a shot's target is the enemy's serial number. */
export interface Snapshot {
  player: number[];
  enemies: number[][];
  pickups: number[][];
  bullets: Bullet[];
  shots: Shot[];
  sparks: Spark[];
}

const columnsOf = (storage: Storage, names: ComponentName[]): Int32Array[] =>
  names.flatMap((name) => Object.values(storage.components[name]));

function itemsOf<Item>(swarm: Swarm<Item>, type: new () => Item): Item[] {
  return Array.from({ length: swarm.count }, (_, row) => {
    const item = new type();
    swarm.read(row, item);
    return item;
  });
}

/** Call it between ticks. It allocates freely. */
export function takeSnapshot(storage: Storage): Snapshot {
  const valuesOf = (eid: number, names: ComponentName[]): number[] =>
    columnsOf(storage, names).map((column) => column[eid]);
  const shots = itemsOf(storage.shots, Shot);
  for (const shot of shots) if (shot.target !== NONE) shot.target = storage.components.Enemy.serial[shot.target];
  return {
    player: valuesOf(storage.player, PLAYER),
    enemies: Array.from(storage.enemies.all(), (eid) => valuesOf(eid, ENEMY)),
    pickups: Array.from(storage.pickups.all(), (eid) => valuesOf(eid, PICKUP)),
    bullets: itemsOf(storage.bullets, Bullet),
    shots,
    sparks: itemsOf(storage.sparks, Spark),
  };
}

/** Fills a newly loaded storage, of either kind. */
export function restoreSnapshot(storage: Storage, snapshot: Snapshot): void {
  const fill = (eid: number, names: ComponentName[], values: number[]): number => {
    for (const [index, column] of columnsOf(storage, names).entries()) column[eid] = values[index];
    return eid;
  };
  fill(storage.player, PLAYER, snapshot.player);
  const enemies = snapshot.enemies.map((values) => fill(storage.enemies.spawn(), ENEMY, values));
  for (const values of snapshot.pickups) fill(storage.pickups.spawn(), PICKUP, values);
  for (const bullet of snapshot.bullets) storage.bullets.add(bullet);
  for (const spark of snapshot.sparks) storage.sparks.add(spark);
  for (const shot of snapshot.shots) {
    const target = enemies.find((eid) => storage.components.Enemy.serial[eid] === shot.target) ?? NONE;
    storage.shots.add(Object.assign(new Shot(), shot, { target }));
  }
}
