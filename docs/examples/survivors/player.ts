import { compileKernel, compileSpawner, type Kernel, type Spawner } from 'framemem';
import { hypot, max, min, within } from 'framemem/formulas';
import { MIDDLE, slide, tileAt } from './map.js';
import type { Tables } from './tables.js';
import { BITE, BITE_RADIUS, LEVEL_EXPERIENCE, PLAYER_HEALTH, PLAYER_SPEED, TOP_LEVEL } from './tuning.js';

export interface Player {
  enter: Spawner;
  /** Takes a direction of any length. */
  walk: Kernel<[towardX: number, towardY: number]>;
  endure: Kernel;
}

export const compilePlayer = ({ players, crowd }: Tables): Player => ({
  enter: compileSpawner(players, (player) => {
    player.previousX = player.x = MIDDLE;
    player.previousY = player.y = MIDDLE;
    player.facing = 1;
    player.health = PLAYER_HEALTH;
    player.level = 1;
  }),

  walk: compileKernel(players, (player, towardX: number, towardY: number) => {
    const pace = PLAYER_SPEED / max(hypot(towardX, towardY), 1);
    slide(player, towardX * pace, towardY * pace);
    if (towardX !== 0) player.facing = towardX < 0 ? -1 : 1;
    player.tile = tileAt(player.x, player.y);
    player.ticks += 1;
  }),

  endure: compileKernel(players, (player) => {
    player.health = min(player.health + 1, PLAYER_HEALTH);
    for (const enemy of within(crowd, player.x, player.y, BITE_RADIUS)) player.health -= BITE[enemy.kind];
    if (player.level < TOP_LEVEL && player.experience >= LEVEL_EXPERIENCE * player.level ** 2) player.level += 1;
  }),
});
