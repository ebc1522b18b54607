import { compileKernel, compileSpawner } from 'framemem';
import { atan2, cos, mix, random, sin } from 'framemem/formulas';
import { ATTACK, GUN, KIND } from '../content/enemies.js';
import { Pattern } from '../content/guns.js';
import { Frame } from '../frames.js';
import type { Enemy, Scene, System } from '../scene.js';
import { HEIGHT } from '../units.js';
import { fan, maelstrom, wreaths } from './patterns.js';

/** Bullets start a little way out, so that they do not bury the ship that fires them. */
const WING_BARREL = 18;
/** No enemy fires from below this line, where the player could not react. */
const LOWEST_MUZZLE = HEIGHT - 230;

/** Each is well inside its picture, as players of the genre expect. */
function radiusOf(frame: number): number {
  'use formula';
  if (frame === Frame.Globe) return 10;
  if (frame === Frame.Orb) return 5;
  return frame === Frame.Bead || frame === Frame.Pearl ? 2 : 3;
}

/**
 * Fires every enemy gun that is due.
 * Lesson: a kernel reads its settings from typed arrays, and calls a spawner, which makes a whole volley at once.
 */
export function gunSystem({ seed, bullets, enemyView, player, Body }: Scene): System {
  const shoot = compileSpawner(
    bullets,
    (bullet, gun: number, x: number, y: number, barrel: number, volley: number, side: number, stray: number) => {
      if (GUN.pattern[gun] === Pattern.Maelstrom) maelstrom(bullet, volley);
      else if (GUN.pattern[gun] === Pattern.Wreaths) wreaths(bullet, volley);
      else fan(bullet, gun, volley, side, stray, atan2(Body.y[player] - y, Body.x[player] - x));
      bullet.x = x + barrel * cos(bullet.rotation);
      bullet.y = y + barrel * sin(bullet.rotation);
      bullet.radius = radiusOf(bullet.frame);
    },
  );

  function fireIfDue(enemy: Enemy, gun: number): void {
    'use formula';
    const ticks = enemy.stageAge - GUN.delay[gun];
    const volley = ticks / GUN.every[gun];
    if (ticks < 0 || ticks % GUN.every[gun] !== 0 || volley % (GUN.burst[gun] + GUN.rest[gun]) >= GUN.burst[gun])
      return;
    const count = GUN.count[gun] * GUN.layers[gun];
    const stray = mix(-1, 1, random()) * GUN.scatter[gun];
    const wing = enemy.side * GUN.wing[gun];
    shoot(count, gun, enemy.x + wing, enemy.y, wing ? WING_BARREL : enemy.radius, volley, enemy.side, stray);
    if (wing) shoot(count, gun, enemy.x - wing, enemy.y, WING_BARREL, volley, -enemy.side, stray);
  }

  return compileKernel(
    enemyView,
    (enemy) => {
      if (enemy.health <= 0 || enemy.y < 0 || enemy.y > LOWEST_MUZZLE) return;
      const attack = KIND.firstAttack[enemy.kind] + enemy.stage;
      fireIfDue(enemy, ATTACK.firstGun[attack]);
      if (ATTACK.gunCount[attack] > 1) fireIfDue(enemy, ATTACK.firstGun[attack] + 1);
      if (ATTACK.gunCount[attack] > 2) fireIfDue(enemy, ATTACK.firstGun[attack] + 2);
    },
    { seed: seed + 2 },
  );
}
