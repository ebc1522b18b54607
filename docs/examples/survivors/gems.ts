import { compileKernel, compileSpawner, type Kernel, type Spawner } from 'framemem';
import { hypot, kill } from 'framemem/formulas';
import type { Tables } from './tables.js';
import { EXPERIENCE, GEM_SPEED, GEM_TICKS, MAGNET_RADIUS } from './tuning.js';

export interface Gems {
  drop: Spawner<[x: number, y: number, kind: number]>;
  attract: Kernel;
}

export function compileGems({ gems, players }: Tables): Gems {
  const player = players.columns;
  return {
    drop: compileSpawner(gems, (gem, x: number, y: number, kind: number) => {
      gem.x = x;
      gem.y = y;
      gem.kind = kind;
      gem.life = GEM_TICKS;
    }),

    attract: compileKernel(gems, (gem) => {
      const dx = player.x[0] - gem.x;
      const dy = player.y[0] - gem.y;
      const distance = hypot(dx, dy);
      gem.life--;
      if (gem.life === 0) kill(gem);
      if (distance < GEM_SPEED) {
        player.experience[0] += EXPERIENCE[gem.kind];
        kill(gem);
      } else if (distance < MAGNET_RADIUS) {
        const share = GEM_SPEED / distance;
        gem.x += dx * share;
        gem.y += dy * share;
      }
    }),
  };
}
