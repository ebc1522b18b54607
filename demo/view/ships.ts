import { alongX, alongY, DOWN, headingOf, TURN } from '../game/angles.js';
import { ENEMY_TYPES, Flight, isBoss } from '../game/content/enemies.js';
import { Frame, opaque } from '../game/frames.js';
import type { Scene, State } from '../game/state.js';
import { isFlying, PLAYER_COLOR } from '../game/systems/player.js';
import { SHOCK_SPEED } from '../game/systems/shock-wave.js';
import { PIXEL_BITS, px } from '../game/units.js';
import type { Storage } from '../storage/storage.js';
import { FIRST_FLASH_FRAME } from './atlas.js';
import { type DrawList, WHITE } from './draw-list.js';

const FLASH = opaque(0x909090);
/** A ship this large is hit all the time, so its flash is a sheen in its own colour and not a strobe. */
const LARGE_RADIUS = px(32);
const FLAME_OFFSET = px(20);
const SHOCK_SEGMENTS = 128;
const SHOCK_COLOR = opaque(0xffd9a0);

/** A quarter as bright, for additive drawing. */
const dim = (color: number): number => (0xff << 24) | ((color >> 2) & 0x3f3f3f);

export function drawPickups({ components, pickups }: Storage, ships: DrawList): void {
  const { Position, Velocity, Pickup } = components;
  const all = pickups.all();
  for (let index = 0; index < all.length; index++) {
    const eid = all[index];
    ships.at(Position.x[eid], Position.y[eid], Velocity.x[eid], Velocity.y[eid]);
    ships.draw(Pickup.frame[eid], 0, 100 + alongY(Pickup.age[eid] * 110, 10), WHITE);
  }
}

export function drawEnemies({ components, enemies }: Storage, ships: DrawList, lights: DrawList): void {
  const { Position, Velocity, Enemy } = components;
  const all = enemies.all();
  for (let index = 0; index < all.length; index++) {
    const eid = all[index];
    const kind = Enemy.kind[eid];
    const age = Enemy.age[eid];
    const { frame, flight, color, radius } = ENEMY_TYPES[kind];
    const vx = Velocity.x[eid];
    const vy = Velocity.y[eid];
    let heading = 0 - (vx >> 1);
    if (flight === Flight.Drift) heading = age * 18;
    else if (flight === Flight.Weave || flight === Flight.Swoop) heading = headingOf(vx, vy) - DOWN;

    ships.at(Position.x[eid], Position.y[eid], vx, vy);
    lights.at(Position.x[eid], Position.y[eid], vx, vy);
    if (isBoss(kind)) ships.draw(Frame.Halo, age * 7, 112 + alongY(age * 25, 4), color);
    ships.draw(frame, heading, 100, WHITE);
    lights.draw(Frame.Glow, 0, (radius >> PIXEL_BITS) * (11 + alongY(age * 70, 3)), dim(color));
    if (Enemy.flash[eid] > 0)
      lights.draw(FIRST_FLASH_FRAME + kind, heading, 100, radius > LARGE_RADIUS ? dim(color) : FLASH);
  }
}

export function drawPlayer({ state, storage, input }: Scene, ships: DrawList, lights: DrawList): void {
  if (!isFlying(storage)) return;
  const { Position, Velocity, Player } = storage.components;
  const x = Position.x[storage.player];
  const y = Position.y[storage.player];
  const vx = Velocity.x[storage.player];
  const vy = Velocity.y[storage.player];
  const shield = Player.shield[storage.player];
  ships.at(x, y, vx, vy).draw(Frame.Player, vx >> 3, 100, WHITE);
  ships.draw(Frame.Core, 0, input.focus ? 100 : 65, WHITE);
  lights.at(x, y + FLAME_OFFSET, vx, vy).draw(Frame.Streak, DOWN, 110 + alongY(state.ticks << 10, 20), PLAYER_COLOR);
  if (shield === 0) return;
  lights
    .at(x, y, vx, vy)
    .draw(Frame.Shield, (state.ticks << 5) & (TURN - 1), Math.min(100, 40 + 2 * shield), PLAYER_COLOR);
}

/** As a ring of short strokes: one quad of that size would cost a whole screen of fill. */
export function drawShockWave({ shockX, shockY, shockRadius, shockDamage }: State, lights: DrawList): void {
  if (shockRadius === 0) return;
  const color = shockDamage > 0 ? PLAYER_COLOR : SHOCK_COLOR;
  for (let segment = 0; segment < SHOCK_SEGMENTS; segment++) {
    const heading = segment * (TURN / SHOCK_SEGMENTS);
    const x = shockX + alongX(heading, shockRadius);
    const y = shockY + alongY(heading, shockRadius);
    lights.at(x, y, alongX(heading, SHOCK_SPEED), alongY(heading, SHOCK_SPEED));
    lights.draw(Frame.Streak, heading + DOWN, 80 + (shockRadius >> 8), color);
  }
}
