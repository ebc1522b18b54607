import { NONE } from 'framemem';
import { Shot } from '../../storage/items.js';
import { enemyGrid } from '../enemy-grid.js';
import { Frame } from '../frames.js';
import { Cue, type Scene } from '../state.js';
import { spray } from './effects.js';
import { PLAYER_COLOR } from './player.js';

const MISSILE_DAMAGE = 3;
const FLASH_TICKS = 4;

const shot = new Shot();

/** Finds the shots that hit, then deals their damage. The grid and the hit list last for this tick only. */
export function resolveShots(scene: Scene): void {
  const { storage } = scene;
  const { shots, hits } = storage;
  const { Enemy } = storage.components;
  const cells = enemyGrid.build(storage);
  for (let row = 0; row < shots.count; row++) {
    shots.read(row, shot);
    const eid = enemyGrid.enemyAt(storage, cells, shot.x, shot.y);
    if (eid === NONE) continue;
    hits.push(row);
    hits.push(eid);
  }

  for (let at = 0; at < hits.length; at += 2) {
    const eid = hits.get(at + 1);
    shots.read(hits.get(at), shot);
    shots.kill(hits.get(at));
    Enemy.health[eid] -= shot.frame === Frame.Missile ? MISSILE_DAMAGE : 1;
    Enemy.flash[eid] = FLASH_TICKS;
    spray(scene, shot.x, shot.y, PLAYER_COLOR, 2);
    scene.state.score += 10;
    scene.cues |= Cue.Hit;
  }
}
