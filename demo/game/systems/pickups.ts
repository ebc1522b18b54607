import { alongX, alongY, headingOf, TURN } from '../angles.js';
import { Frame, opaque } from '../frames.js';
import { Random } from '../random.js';
import { Cue, Phase, type Scene } from '../state.js';
import { clamp, HEIGHT, isWithin, px, WIDTH } from '../units.js';
import { spray } from './effects.js';
import { EDGE, isFlying } from './player.js';
import { MAX_POWER } from './weapons.js';

const MAX_STOCK = 6;
const FALL_SPEED = px(1.7);
const TOSS_SPEED = px(4);
const PULL_SPEED = px(11);
const PULL_RADIUS = px(110);
const TAKE_RADIUS = px(22);
const TOSS_TICKS = 20;
const SPARKLE_COLOR = opaque(0x7dffb8);

const random = new Random();

export function dropPickups({ state, storage }: Scene, x: number, y: number, frame: Frame, count: number): void {
  const { Position, Velocity, Pickup } = storage.components;
  random.reseed(x + frame, y + state.ticks);
  for (let dropped = 0; dropped < count; dropped++) {
    const eid = storage.pickups.spawn();
    const heading = random.between(0, TURN);
    const speed = random.between(0, count > 8 ? 2 * TOSS_SPEED : TOSS_SPEED);
    Position.x[eid] = x;
    Position.y[eid] = y;
    Velocity.x[eid] = alongX(heading, speed);
    Velocity.y[eid] = alongY(heading, speed);
    Pickup.frame[eid] = frame;
  }
}

function take(scene: Scene, frame: Frame): void {
  const { state } = scene;
  if (frame === Frame.Gem) state.gems++;
  else if (frame === Frame.Power) state.power = Math.min(state.power + 1, MAX_POWER);
  else if (frame === Frame.Bomb) state.bombs = Math.min(state.bombs + 1, MAX_STOCK);
  else state.lives = Math.min(state.lives + 1, MAX_STOCK);
  state.score += frame === Frame.Gem ? 100 : 1000;
  scene.cues |= frame === Frame.Gem ? Cue.Gem : Cue.Upgrade;
}

/** Pickups fall, fly to a ship that comes near, and all fly to it once the level is clear. */
export function movePickups(scene: Scene): void {
  const { state, storage } = scene;
  const { Position, Velocity, Pickup } = storage.components;
  const flying = isFlying(storage);
  const pickups = storage.pickups.all();
  for (let index = 0; index < pickups.length; index++) {
    const eid = pickups[index];
    const dx = Position.x[storage.player] - Position.x[eid];
    const dy = Position.y[storage.player] - Position.y[eid];
    const settled = ++Pickup.age[eid] > TOSS_TICKS;
    if (flying && settled && (state.phase === Phase.LevelClear || isWithin(dx, dy, PULL_RADIUS))) {
      const heading = headingOf(dx, dy);
      Velocity.x[eid] += (alongX(heading, PULL_SPEED) - Velocity.x[eid]) >> 2;
      Velocity.y[eid] += (alongY(heading, PULL_SPEED) - Velocity.y[eid]) >> 2;
    } else {
      Velocity.x[eid] -= (Velocity.x[eid] + 8) >> 4;
      Velocity.y[eid] += (FALL_SPEED - Velocity.y[eid]) >> 4;
    }
    Position.x[eid] = clamp(Position.x[eid] + Velocity.x[eid], EDGE, WIDTH - EDGE);
    Position.y[eid] += Velocity.y[eid];

    if (flying && isWithin(dx, dy, TAKE_RADIUS)) {
      take(scene, Pickup.frame[eid]);
      spray(scene, Position.x[eid], Position.y[eid], SPARKLE_COLOR, Pickup.frame[eid] === Frame.Gem ? 3 : 24);
      storage.pickups.kill(eid);
    } else if (Position.y[eid] > HEIGHT + EDGE) storage.pickups.kill(eid);
  }
}
