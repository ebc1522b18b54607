import { compileKernel, packColor } from 'framemem';
import { nearest, round, within } from 'framemem/formulas';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { enterPhase, isOver, Phase } from '../state.js';
import { seconds } from '../units.js';
import { PLAYER_COLOR, PLAYER_RADIUS } from './player.js';
import { startShockWave } from './shock-waves.js';

const GRAZE_DISTANCE = 18;
const GRAZE_COLOR = packColor(0xffffff);
/** The ship may come this far inside an enemy's circle. */
const HULL_MERCY = 8;
const WRECK_RADIUS = 44;
const RESPAWN_TICKS = seconds(1.2);
const BOMBS_AFTER_DEATH = 2;

/** The tick at whose start the ship was last whole, if it is in pieces now. */
export const tickOfDeath = ({ state, Player, player }: Scene): number =>
  state.ticks - (state.lives > 0 ? RESPAWN_TICKS - Player.respawn[player] + 1 : state.phaseTicks);

function loseShip(scene: Scene): void {
  const { state, effects, player, Body, Look, Player } = scene;
  const x = Body.pixelX[player];
  const y = Body.pixelY[player];
  effects.explode(x, y, PLAYER_COLOR, WRECK_RADIUS);
  startShockWave(scene, x, y, 0);
  Player.respawn[player] = RESPAWN_TICKS;
  Look.scale[player] = 0;
  state.gems = 0;
  if (--state.lives === 0) {
    enterPhase(state, Phase.GameOver);
    return;
  }
  state.bombs = Math.max(state.bombs, BOMBS_AFTER_DEATH);
  if (state.power === 1) return;
  state.power--;
  scene.dropPickups(1, x, y >> 1, Frame.Power);
}

/**
 * A bullet or a hull that touches the ship's core costs a life, and a near miss scores.
 * Lesson: a table of one row takes a formula too.
 */
export function playerHitSystem(scene: Scene): System {
  const { state, totals, effects, bulletGrid, enemyGrid, playerView } = scene;
  const crash = (): void => loseShip(scene);

  const collide = compileKernel(playerView, ({ x, y, respawn, shield }) => {
    if (respawn > 0 || shield > 0) return;
    // These grids have a radius column, so a distance is to the edge of a circle. A negative one is inside it.
    if (nearest(bulletGrid, x, y, PLAYER_RADIUS)) crash();
    else if (nearest(enemyGrid, x, y, -HULL_MERCY)) crash();
    else {
      for (const bullet of within(bulletGrid, x, y, GRAZE_DISTANCE)) {
        effects.spray(round((x + bullet.x) / 2), round((y + bullet.y) / 2), GRAZE_COLOR, 1);
        effects.play(Cue.Graze);
        totals.score[0] += 20;
      }
    }
  });

  return () => {
    if (!isOver(state)) collide();
  };
}
