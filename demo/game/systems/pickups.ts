import { compileKernel, Grid, List, packColor } from 'framemem';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import { MOVE } from '../motion.js';
import type { Scene, System } from '../scene.js';
import { Phase } from '../state.js';
import { EDGE, HEIGHT, WIDTH } from '../units.js';
import { isFlying } from './player.js';
import { MAX_POWER } from './weapons.js';

const MAX_STOCK = 6;
const PULL_RADIUS = 110;
const TAKE_RADIUS = 22;
const SPARKLE_COLOR = packColor(0x7dffb8);

const DRIFT = `
  age++;
  const dx = shipX - x, dy = shipY - y;
  const distance = max(hypot(dx, dy), 1);
  if (age > 20 && distance < pullRadius) {
    vx = mix(vx, 11 * dx / distance, 1 / 4);
    vy = mix(vy, 11 * dy / distance, 1 / 4);
  } else {
    vx = mix(vx, 0, 1 / 16);
    vy = mix(vy, 1.7, 1 / 16);
  }
  vx = clamp(x + vx, ${EDGE}, ${WIDTH - EDGE}) - x;
  ${MOVE}
  scale = 1 + 0.1 * sin(age / 6);
  if (y > ${HEIGHT + EDGE}) kill();`;

/**
 * Pickups fall, and fly to a ship that comes near.
 * Lesson: a formula attracts them all, and a grid finds the few that arrive.
 */
export function pickupSystem(scene: Scene): System {
  const { state, effects, pickups, pickupView, player, Body, Look } = scene;
  const drift = compileKernel(pickupView, ['shipX', 'shipY', 'pullRadius'], DRIFT);
  const grid = new Grid(pickupView, { x: 'x', y: 'y', cellSize: TAKE_RADIUS });
  const taken = new List(Int32Array, scene.frameArena);

  return () => {
    const x = Body.pixelX[player];
    const y = Body.pixelY[player];
    const pullRadius = state.phase === Phase.LevelClear ? WIDTH + HEIGHT : PULL_RADIUS;
    drift(x, y, isFlying(scene) ? pullRadius : 0);
    if (!isFlying(scene)) return;

    grid.rebuild();
    grid.within(x, y, TAKE_RADIUS, taken);
    for (let index = 0; index < taken.length; index++) {
      const eid = taken.get(index);
      const kind = Look.frame[eid];
      const isGem = kind === Frame.Gem;
      if (isGem) state.gems++;
      else if (kind === Frame.Power) state.power = Math.min(state.power + 1, MAX_POWER);
      else if (kind === Frame.Bomb) state.bombs = Math.min(state.bombs + 1, MAX_STOCK);
      else state.lives = Math.min(state.lives + 1, MAX_STOCK);
      state.score += isGem ? 100 : 1000;
      effects.cues |= isGem ? Cue.Gem : Cue.Upgrade;
      effects.spray(Body.pixelX[eid], Body.pixelY[eid], SPARKLE_COLOR, isGem ? 3 : 24);
      pickups.kill(eid);
    }
  };
}
