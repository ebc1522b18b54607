import { compileKernel, compileSpawner, type Kernel } from 'framemem';
import { along, count, follow, handle, hypot, index, kill, mix, nearest, type RowOf, within } from 'framemem/formulas';
import type { Effects } from './effects.js';
import { tileAt, WALLS } from './map.js';
import type { Tables } from './tables.js';
import * as tuning from './tuning.js';

const { AURA_DAMAGE, AURA_RADIUS, AURA_TICKS, KNOCKBACK, SIGHT } = tuning;
const { GUN_TICKS, SHOT_DAMAGE, SHOT_HITS, SHOT_RADIUS, SHOT_SPEED, SHOT_SPREAD, SHOT_TICKS } = tuning;
const { BLAST_DAMAGE, BLAST_RADIUS, FUSE_RADIUS, SPARKS_PER_BLAST } = tuning;
const { MISSILE_AGILITY, MISSILE_SPEED, MISSILE_TICKS, VOLLEY_TICKS } = tuning;

export interface Weapons {
  attack: Kernel;
  flyShots: Kernel;
  flyMissiles: Kernel;
}

export function compileWeapons(tables: Tables, { burst, showNumber }: Effects): Weapons {
  const { players, enemies, crowd, shots, missiles } = tables;

  function hurt(enemy: RowOf<typeof enemies>, damage: number): void {
    'use formula';
    enemy.health -= damage;
    showNumber(damage < 10 ? 1 : 2, enemy.x, enemy.y, damage);
  }

  const fire = compileSpawner(shots, (shot, x: number, y: number, aim: number) => {
    shot.x = x;
    shot.y = y;
    shot.angle = aim + (index() - (count() - 1) / 2) * SHOT_SPREAD;
    shot.vx = Math.cos(shot.angle) * SHOT_SPEED;
    shot.vy = Math.sin(shot.angle) * SHOT_SPEED;
    shot.life = SHOT_TICKS;
    shot.hitsLeft = SHOT_HITS;
  });

  const launch = compileSpawner(missiles, (missile, x: number, y: number) => {
    const angle = (2 * Math.PI * index()) / count();
    missile.x = x;
    missile.y = y;
    missile.vx = Math.cos(angle) * MISSILE_SPEED;
    missile.vy = Math.sin(angle) * MISSILE_SPEED;
    missile.life = MISSILE_TICKS;
  });

  const attack = compileKernel(players, ({ x, y, level, ticks }) => {
    if (ticks % VOLLEY_TICKS === 0) launch(2 + 2 * level, x, y);
    if (ticks % GUN_TICKS === 0) {
      const prey = nearest(crowd, x, y, SIGHT);
      if (prey) fire(2 + level, x, y, Math.atan2(prey.y - y, prey.x - x));
    }
    if (ticks % AURA_TICKS !== 0) return;
    for (const enemy of within(crowd, x, y, AURA_RADIUS)) {
      const shove = KNOCKBACK[enemy.kind] / (hypot(enemy.x - x, enemy.y - y) + 0.001);
      enemy.vx += (enemy.x - x) * shove;
      enemy.vy += (enemy.y - y) * shove;
      enemy.health -= AURA_DAMAGE + level;
    }
  });

  const flyShots = compileKernel(shots, (shot) => {
    const { x, y, vx, vy } = shot;
    for (const enemy of along(crowd, x, y, x + vx, y + vy, SHOT_RADIUS)) {
      // An enemy counts in the step that passes its centre, so one shot hits it once.
      const ahead = (enemy.x - x) * vx + (enemy.y - y) * vy;
      if (ahead < 0 || ahead >= SHOT_SPEED * SHOT_SPEED) continue;
      hurt(enemy, SHOT_DAMAGE + players.columns.level[0]);
      shot.hitsLeft--;
      if (shot.hitsLeft === 0) break;
    }
    shot.x += vx;
    shot.y += vy;
    shot.life--;
    if (shot.life === 0 || shot.hitsLeft === 0 || WALLS[tileAt(shot.x, shot.y)]) kill(shot);
  });

  const flyMissiles = compileKernel(missiles, (missile) => {
    missile.x += missile.vx;
    missile.y += missile.vy;
    missile.life--;
    if (missile.life === 0) kill(missile);
    const prey = follow(enemies, missile.target) || nearest(crowd, missile.x, missile.y, SIGHT);
    if (!prey) return;
    missile.target = handle(prey);
    const distance = hypot(prey.x - missile.x, prey.y - missile.y);
    if (distance > FUSE_RADIUS) {
      missile.vx = mix(missile.vx, ((prey.x - missile.x) * MISSILE_SPEED) / distance, MISSILE_AGILITY);
      missile.vy = mix(missile.vy, ((prey.y - missile.y) * MISSILE_SPEED) / distance, MISSILE_AGILITY);
      return;
    }
    for (const enemy of within(crowd, missile.x, missile.y, BLAST_RADIUS)) hurt(enemy, BLAST_DAMAGE);
    burst(SPARKS_PER_BLAST, missile.x, missile.y);
    kill(missile);
  });

  return { attack, flyShots, flyMissiles };
}
