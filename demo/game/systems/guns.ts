import { Bullet } from '../../storage/items.js';
import { alongX, alongY, DOWN, headingOf, TURN } from '../angles.js';
import { ENEMY_TYPES } from '../content/enemies.js';
import type { Gun } from '../content/gun.js';
import { hash } from '../random.js';
import type { Scene } from '../state.js';
import { HEIGHT, px } from '../units.js';

const LAYER_SPEED = px(0.5);
const WING_BARREL = px(18);
const SWING_PER_TICK = 17;
/** No enemy fires from below this line, where the player could not react. */
const LOWEST_MUZZLE = HEIGHT - px(230);

const bullet = new Bullet();

/** `side` is -1 for the mirror image. */
function fireVolley({ state, storage }: Scene, eid: number, gun: Gun, volley: number, side: number): void {
  const { Position, Enemy } = storage.components;
  const { player } = storage;
  const x = Position.x[eid] + Math.imul(side, gun.wing);
  const y = Position.y[eid];
  // Bullets start a little way out, so that they do not bury the ship that fires them.
  const barrel = gun.wing > 0 ? WING_BARREL : ENEMY_TYPES[Enemy.kind[eid]].radius;
  bullet.frame = gun.frame;
  bullet.gravity = gun.gravity;

  const aim = gun.aimed ? headingOf(Position.x[player] - x, Position.y[player] - y) : DOWN;
  const stray = (hash(state.seed + Enemy.serial[eid], volley) % (2 * gun.scatter + 1)) - gun.scatter;
  const turn = Math.imul(volley, gun.spin) + alongY(volley * gun.every * SWING_PER_TICK, gun.swing) + stray;
  const first = aim + Math.imul(side, turn) - (((gun.count - 1) * gun.gap) >> 1);
  for (let layer = 0; layer < gun.layers; layer++) {
    const speed = gun.speed + layer * LAYER_SPEED;
    for (let index = 0; index < gun.count; index++) {
      bullet.heading = (first + index * gun.gap) & (TURN - 1);
      bullet.x = x + alongX(bullet.heading, barrel);
      bullet.y = y + alongY(bullet.heading, barrel);
      bullet.vx = alongX(bullet.heading, speed);
      bullet.vy = alongY(bullet.heading, speed);
      storage.bullets.add(bullet);
    }
  }
}

/** Fires every enemy gun that is due. */
export function fireGuns(scene: Scene): void {
  const { Position, Enemy } = scene.storage.components;
  const enemies = scene.storage.enemies.all();
  for (let index = 0; index < enemies.length; index++) {
    const eid = enemies[index];
    if (Enemy.health[eid] <= 0 || Position.y[eid] < 0 || Position.y[eid] > LOWEST_MUZZLE) continue;
    const guns = ENEMY_TYPES[Enemy.kind[eid]].stages[Enemy.stage[eid]];
    for (let slot = 0; slot < guns.length; slot++) {
      const gun = guns[slot];
      const ticks = Enemy.stageAge[eid] - gun.delay;
      if (ticks < 0 || ticks % gun.every !== 0) continue;
      const volley = (ticks / gun.every) | 0;
      if (volley % (gun.burst + gun.rest) >= gun.burst) continue;
      fireVolley(scene, eid, gun, volley, Enemy.side[eid]);
      if (gun.wing > 0) fireVolley(scene, eid, gun, volley, -Enemy.side[eid]);
    }
  }
}
