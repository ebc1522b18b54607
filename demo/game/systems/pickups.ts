import { compileKernel, packColor } from 'framemem';
import { clamp, hypot, kill, max, min, mix, sin } from 'framemem/formulas';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import { move, roundToPixel } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { Phase } from '../state.js';
import { EDGE, HEIGHT, WIDTH } from '../units.js';
import { isFlying } from './player.js';
import { MAX_POWER } from './weapons.js';

const MAX_STOCK = 6;
const PULL_RADIUS = 110;
const TAKE_RADIUS = 22;
const SPARKLE_COLOR = packColor(0x7dffb8);

/**
 * Pickups fall, fly to a ship that comes near, and are taken.
 * Lesson: a formula moves them all, and calls plain JavaScript for the few that arrive.
 */
export function pickupSystem(scene: Scene): System {
  const { state, effects, pickupView, player, Body } = scene;

  function take(kind: Frame, x: number, y: number): void {
    const isGem = kind === Frame.Gem;
    if (isGem) state.gems++;
    else if (kind === Frame.Power) state.power = Math.min(state.power + 1, MAX_POWER);
    else if (kind === Frame.Bomb) state.bombs = Math.min(state.bombs + 1, MAX_STOCK);
    else state.lives = Math.min(state.lives + 1, MAX_STOCK);
    state.score += isGem ? 100 : 1000;
    effects.play(isGem ? Cue.Gem : Cue.Upgrade);
    effects.spray(x, y, SPARKLE_COLOR, isGem ? 3 : 24);
  }

  const drift = compileKernel(pickupView, (pickup, pullRadius: number) => {
    const dx = Body.x[player] - pickup.x;
    const dy = Body.y[player] - pickup.y;
    const distance = max(hypot(dx, dy), 1);
    pickup.age++;
    if (pickup.age > 20 && distance < pullRadius) {
      pickup.vx = mix(pickup.vx, (11 * dx) / distance, 1 / 4);
      pickup.vy = mix(pickup.vy, (11 * dy) / distance, 1 / 4);
    } else {
      pickup.vx = mix(pickup.vx, 0, 1 / 16);
      pickup.vy = mix(pickup.vy, 1.7, 1 / 16);
    }
    pickup.vx = clamp(pickup.x + pickup.vx, EDGE, WIDTH - EDGE) - pickup.x;
    move(pickup);
    roundToPixel(pickup);
    pickup.scale = 1 + 0.1 * sin(pickup.age / 6);

    const isTaken = distance <= min(TAKE_RADIUS, pullRadius);
    if (isTaken) take(pickup.frame, pickup.pixelX, pickup.pixelY);
    if (isTaken || pickup.y > HEIGHT + EDGE) kill(pickup);
  });

  return () => {
    const pullRadius = state.phase === Phase.LevelClear ? WIDTH + HEIGHT : PULL_RADIUS;
    drift(isFlying(scene) ? pullRadius : 0);
  };
}
