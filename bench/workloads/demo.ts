import { Game } from '../../demo/game/game.js';
import type { Run } from '../harness/workload.js';

/** The rules are the same code for both. Only the sparks and the dust differ. */
export function demoTick(storage: 'framemem' | 'heap'): Run {
  const game = new Game({ seed: 1, storage, stress: 100_000, autoplay: true });
  return { tick: () => game.tick(), checksum: () => game.checksum() + game.effects.particles.dustCount };
}
