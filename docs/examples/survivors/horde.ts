import { compileKernel, compileSpawner, type Kernel, type Spawner } from 'framemem';
import { clamp, floor, index, kill, mix, random, within } from 'framemem/formulas';
import type { Effects } from './effects.js';
import type { FlowField } from './flow-field.js';
import type { Gems } from './gems.js';
import { SIDE, slide, TILE, tileAt } from './map.js';
import type { Tables } from './tables.js';
import * as tuning from './tuning.js';

const { AGILITY, FARTHEST_ARRIVAL, HEALTH, LONGEST_STEP, NEAREST_ARRIVAL, ROSTER, ROSTER_MASK } = tuning;
const { SOFTNESS, SPACING, SPARKS_PER_DEATH, SPEED, STIFFNESS, TOUGHENING } = tuning;

export interface Horde {
  /** Takes the number of enemies that came before. */
  summon: Spawner<[earlier: number]>;
  jostle: Kernel;
  march: Kernel;
}

export function compileHorde(tables: Tables, flow: FlowField, { burst }: Effects, { drop }: Gems): Horde {
  const { enemies, crowd } = tables;
  const { kills } = tables.players.columns;
  return {
    summon: compileSpawner(enemies, (enemy, earlier: number) => {
      const tile = flow.byDistance[mix(NEAREST_ARRIVAL, FARTHEST_ARRIVAL, random())];
      enemy.previousX = enemy.x = ((tile % SIDE) + mix(0.1, 0.9, random())) * TILE;
      enemy.previousY = enemy.y = (floor(tile / SIDE) + mix(0.1, 0.9, random())) * TILE;
      enemy.kind = ROSTER[(earlier + index()) & ROSTER_MASK];
      enemy.health = HEALTH[enemy.kind] * (1 + earlier * TOUGHENING);
    }),

    jostle: compileKernel(enemies, (enemy) => {
      let pushX = 0;
      let pushY = 0;
      for (const other of within(crowd, enemy.x, enemy.y, SPACING)) {
        const dx = enemy.x - other.x;
        const dy = enemy.y - other.y;
        // It grows from 0 as they close in, and needs no square root.
        const force = (SPACING * SPACING + SOFTNESS) / (dx * dx + dy * dy + SOFTNESS) - 1;
        pushX += dx * force;
        pushY += dy * force;
      }
      enemy.vx += pushX * STIFFNESS;
      enemy.vy += pushY * STIFFNESS;
    }),

    march: compileKernel(enemies, (enemy) => {
      const tile = tileAt(enemy.x, enemy.y);
      const speed = SPEED[enemy.kind];
      enemy.vx = clamp(mix(enemy.vx, flow.x[tile] * speed, AGILITY), -LONGEST_STEP, LONGEST_STEP);
      enemy.vy = clamp(mix(enemy.vy, flow.y[tile] * speed, AGILITY), -LONGEST_STEP, LONGEST_STEP);
      slide(enemy, enemy.vx, enemy.vy);
      if (enemy.health > 0) return;
      kill(enemy);
      kills[0] += 1;
      burst(SPARKS_PER_DEATH, enemy.x, enemy.y);
      drop(1, enemy.x, enemy.y, enemy.kind);
    }),
  };
}
