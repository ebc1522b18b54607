import { compileSpawner } from 'framemem';
import { ENEMY_TYPES } from '../content/enemies.js';
import type { Gun } from '../content/guns.js';
import { Frame } from '../frames.js';
import type { Scene, System } from '../scene.js';
import { HEIGHT } from '../units.js';

/** Bullets start a little way out, so that they do not bury the ship that fires them. */
const WING_BARREL = 18;
/** No enemy fires from below this line, where the player could not react. */
const LOWEST_MUZZLE = HEIGHT - 230;

const PARAMETERS = ['fromX', 'fromY', 'barrel', 'playerX', 'playerY', 'volley', 'side', 'stray'] as const;

const formulaOf = ({ pattern }: Gun): string => `
  const toPlayer = atan2(playerY - fromY, playerX - fromX);
  ${pattern}
  x = fromX + barrel * cos(heading);
  y = fromY + barrel * sin(heading);
  vx = speed * cos(heading);
  vy = speed * sin(heading);

  // Each is well inside its picture, as players of the genre expect.
  if (frame == ${Frame.Globe}) radius = 10;
  else if (frame == ${Frame.Orb}) radius = 5;
  else if (frame == ${Frame.Bead} || frame == ${Frame.Pearl}) radius = 2;
  else radius = 3;`;

/**
 * Fires every enemy gun that is due.
 * Lesson: a bullet pattern is a spawner, which makes a whole volley in one call.
 */
export function gunSystem({ random, bullets, enemies, allEnemies, player, Body, Enemy }: Scene): System {
  const guns = ENEMY_TYPES.flatMap(({ stages }) => stages.flat());
  const spawners = new Map(guns.map((gun) => [gun, compileSpawner(bullets, PARAMETERS, formulaOf(gun))]));

  function fire(eid: number, gun: Gun, volley: number, side: number, stray: number): void {
    // Not `-gun.wing`: that could be -0, which V8 boxes like a fraction.
    const x = Body.pixelX[eid] + (side > 0 ? gun.wing : 0 - gun.wing);
    const barrel = gun.wing > 0 ? WING_BARREL : Enemy.radius[eid];
    const spawn = spawners.get(gun);
    spawn?.(gun.count, x, Body.pixelY[eid], barrel, Body.pixelX[player], Body.pixelY[player], volley, side, stray);
  }

  return () => {
    const entities = allEnemies();
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index];
      const y = Body.pixelY[eid];
      if (!enemies.isAlive(eid) || Enemy.health[eid] <= 0 || y < 0 || y > LOWEST_MUZZLE) continue;
      const attack = ENEMY_TYPES[Enemy.kind[eid]].stages[Enemy.stage[eid]];
      for (let slot = 0; slot < attack.length; slot++) {
        const gun = attack[slot];
        const ticks = Enemy.stageAge[eid] - gun.delay;
        if (ticks < 0 || ticks % gun.every !== 0) continue;
        const volley = ticks / gun.every;
        if (volley % (gun.burst + gun.rest) >= gun.burst) continue;
        const stray = random.between(0 - gun.scatter, gun.scatter);
        fire(eid, gun, volley, Enemy.side[eid], stray);
        if (gun.wing > 0) fire(eid, gun, volley, -Enemy.side[eid], stray);
      }
    }
  };
}
