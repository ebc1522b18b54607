import { compileKernel, packColor } from 'framemem';
import { Frame } from '../frames.js';
import { FULL_TILT } from '../input.js';
import { MOVE } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { CENTRE_X, EDGE, HEIGHT, seconds, UP, WIDTH } from '../units.js';

export const PLAYER_RADIUS = 2;
export const PLAYER_COLOR = packColor(0x4de8ff);
export const FAST_SPEED = 5;
export const FOCUS_SPEED = 2;

const START_Y = HEIGHT - 100;
const SPAWN_SHIELD_TICKS = seconds(2.5);
const EXHAUST_OFFSET = 12;
const EXHAUST_COLOR = packColor(0x1f7fe0);

const STEER = `
  const isFlying = respawn == 0;
  const speed = isFlying * (focus ? ${FOCUS_SPEED} : ${FAST_SPEED});
  const tilt = max(hypot(moveX, moveY), ${FULL_TILT});   // so that a diagonal is no faster
  vx = clamp(x + speed * moveX / tilt, ${EDGE}, ${WIDTH - EDGE}) - x;
  vy = clamp(y + speed * moveY / tilt, ${EDGE}, ${HEIGHT - EDGE}) - y;
  ${MOVE}
  shield = max(shield - 1, 0);

  frame = focus ? ${Frame.FocusedPlayer} : ${Frame.Player};
  rotation = vx / 40;
  scale = isFlying;
  auraRotation = shield / -20;
  auraScale = shield > 0 ? min(1, 0.4 + shield / 50) : 0;`;

export const isFlying = ({ Player, player }: Scene): boolean => Player.respawn[player] === 0;

/**
 * The player's ship.
 * Lesson: a formula on a view of an entity pool, with the input as its arguments.
 */
export function playerSystem(scene: Scene): System {
  const { state, input, effects, player, playerView, Body, Aura, Player } = scene;
  const steer = compileKernel(playerView, ['moveX', 'moveY', 'focus'], STEER);

  function launch(): void {
    Body.x[player] = CENTRE_X;
    Body.y[player] = START_Y;
    Player.shield[player] = SPAWN_SHIELD_TICKS;
  }

  Aura.auraFrame[player] = Frame.Shield;
  Aura.auraColor[player] = PLAYER_COLOR;
  launch();
  steer(0, 0, 0);

  return () => {
    if (!isFlying(scene) && state.lives > 0 && --Player.respawn[player] === 0) launch();
    steer(input.moveX, input.moveY, input.focus ? 1 : 0);
    if (!isFlying(scene)) return;
    effects.particles.trail(Body.pixelX[player], Body.pixelY[player] + EXHAUST_OFFSET, UP, EXHAUST_COLOR);
  };
}
