import { alongX, alongY, DOWN, degrees } from '../angles.js';
import { ENEMY_TYPES, Flight } from '../content/enemies.js';
import type { Scene } from '../state.js';
import { CENTRE_X, clamp, HEIGHT, px, seconds, WIDTH } from '../units.js';

const WEAVE_SPEED = px(2.1);
const WEAVE_SWAY = px(1.3);
const SWOOP_SPEED = px(3.4);
const SWOOP_TURN = degrees(105);
const DRIFT_SPEED = px(1);
const HOVER_Y = px(150);
const HOVER_SWAY = px(0.4);
const HOVER_TICKS = seconds(8);
const PATROL_WIDTH = px(110);
const PATROL_HEIGHT = px(22);
const MARGIN = px(100);

/** Flies each enemy along its kind's path. */
export function flyEnemies({ storage }: Scene): void {
  const { Position, Velocity, Enemy } = storage.components;
  const enemies = storage.enemies.all();
  for (let index = 0; index < enemies.length; index++) {
    const eid = enemies[index];
    const age = ++Enemy.age[eid];
    const side = Enemy.side[eid];
    let vx = 0;
    let vy = DRIFT_SPEED;
    switch (ENEMY_TYPES[Enemy.kind[eid]].flight) {
      case Flight.Weave:
        vx = alongX(age * 30, side * WEAVE_SWAY);
        vy = WEAVE_SPEED;
        break;
      case Flight.Swoop: {
        const heading = DOWN - Math.imul(side, clamp((age - 35) * 13, 0, SWOOP_TURN));
        vx = alongX(heading, SWOOP_SPEED);
        vy = alongY(heading, SWOOP_SPEED);
        break;
      }
      case Flight.Hover:
        vx = alongY(age * 14, side * HOVER_SWAY);
        vy = age < HOVER_TICKS ? (HOVER_Y - Position.y[eid]) >> 5 : (HOVER_TICKS - age) << 2;
        break;
      case Flight.Patrol:
        vx = (CENTRE_X + alongY(age * 6, PATROL_WIDTH) - Position.x[eid]) >> 5;
        vy = (HOVER_Y + alongY(age * 12, PATROL_HEIGHT) - Position.y[eid]) >> 5;
        break;
    }
    Velocity.x[eid] = vx;
    Velocity.y[eid] = vy;
    Position.x[eid] += vx;
    Position.y[eid] += vy;
    Enemy.stageAge[eid]++;
    if (Enemy.flash[eid] > 0) Enemy.flash[eid]--;
  }
}

export const hasLeft = (x: number, y: number): boolean =>
  x < -MARGIN || x > WIDTH + MARGIN || y < -MARGIN || y > HEIGHT + MARGIN;
