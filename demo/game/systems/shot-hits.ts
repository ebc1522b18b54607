import { Grid, List } from 'framemem';
import { Cue } from '../effects.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { PLAYER_COLOR } from './player.js';

const SHOT_RADIUS = 5;
const MISSILE_DAMAGE = 3;
const FLASH_TICKS = 4;

/**
 * Shots hurt enemies.
 * Lesson: pairs from two grids, into lists in the frame arena.
 */
export function shotHitSystem({ state, effects, frameArena, shots, enemyGrid, Enemy }: Scene): System {
  const { pixelX, pixelY, frame } = shots.columns;
  const shotGrid = new Grid(shots, { x: 'x', y: 'y', cellSize: 64 });
  // Made once. They take memory as they fill, and the end of each tick takes it back.
  const hitEnemies = new List(Int32Array, frameArena);
  const hitShots = new List(Int32Array, frameArena);

  return () => {
    shotGrid.rebuild();
    const hits = enemyGrid.pairsWith(shotGrid, SHOT_RADIUS, hitEnemies, hitShots);
    for (let hit = 0; hit < hits; hit++) {
      const eid = hitEnemies.get(hit);
      const row = hitShots.get(hit);
      // A shot that touches two enemies is spent on the first.
      if (!shots.isAlive(row)) continue;
      shots.kill(row);
      Enemy.health[eid] -= frame[row] === Frame.Missile ? MISSILE_DAMAGE : 1;
      Enemy.flash[eid] = FLASH_TICKS;
      state.score += 10;
      effects.spray(pixelX[row], pixelY[row], PLAYER_COLOR, 2);
      effects.cues |= Cue.Hit;
    }
  };
}
