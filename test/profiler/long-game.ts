import { FrameMemory, Pool } from 'framemem';
import { simulate } from './simulation.js';

export const HALF_HOUR_FRAMES = 30 * 60 * 144;

export function createGame(poolCount: number) {
  const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 1 << 20 });
  const pools = Array.from(
    { length: poolCount },
    (_, index) => new Pool(memory.level, { name: `enemy shots ${index}`, capacity: 5000, columns: { x: Uint8Array } }),
  );
  return { memory, pools, ...simulate({ memory }, 144) };
}
