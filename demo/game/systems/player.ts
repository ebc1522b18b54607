import { compileKernel, packColor } from 'framemem';
import { clamp, hypot, max, min } from 'framemem/formulas';
import { Frame } from '../frames.js';
import { FULL_TILT } from '../input.js';
import { move, roundToPixel } from '../motion.js';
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

export const isFlying = ({ Player, player }: Scene): boolean => Player.respawn[player] === 0;

/**
 * The player's ship.
 * Lesson: a formula on a view of an entity pool, with the input as its arguments.
 */
export function playerSystem(scene: Scene): System {
  const { state, input, effects, player, playerView, Body, Aura, Player } = scene;
  const steer = compileKernel(playerView, (ship, moveX: number, moveY: number, focus: number) => {
    const isWhole = ship.respawn === 0;
    const speed = isWhole ? (focus ? FOCUS_SPEED : FAST_SPEED) : 0;
    // So that a diagonal is no faster.
    const tilt = max(hypot(moveX, moveY), FULL_TILT);
    ship.vx = clamp(ship.x + (speed * moveX) / tilt, EDGE, WIDTH - EDGE) - ship.x;
    ship.vy = clamp(ship.y + (speed * moveY) / tilt, EDGE, HEIGHT - EDGE) - ship.y;
    move(ship);
    roundToPixel(ship);
    ship.shield = max(ship.shield - 1, 0);

    ship.frame = focus ? Frame.FocusedPlayer : Frame.Player;
    ship.rotation = ship.vx / 40;
    ship.scale = isWhole ? 1 : 0;
    ship.auraRotation = ship.shield / -20;
    ship.auraScale = ship.shield > 0 ? min(1, 0.4 + ship.shield / 50) : 0;
  });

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
    effects.trail(Body.pixelX[player], Body.pixelY[player] + EXHAUST_OFFSET, UP, EXHAUST_COLOR);
  };
}
