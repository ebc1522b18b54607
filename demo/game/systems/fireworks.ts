import { packColor } from 'framemem';
import type { Scene, System } from '../scene.js';
import { Phase } from '../state.js';
import { HEIGHT, WIDTH } from '../units.js';

const TICKS_APART = 16;
const RADIUS = 34;
const COLORS = [0x4de8ff, 0x5dffb0, 0xffb13d, 0xff5c8a, 0xc77dff].map((rgb) => packColor(rgb));

/**
 * Celebrates a win.
 * Lesson: `Random` gives whole numbers with no garbage, and the same ones after a restore.
 */
export function fireworkSystem({ state, random, effects }: Scene): System {
  return () => {
    if (state.phase !== Phase.Victory || state.phaseTicks % TICKS_APART !== 0) return;
    const color = COLORS[random.below(COLORS.length)];
    effects.explode(random.between(RADIUS, WIDTH - RADIUS), random.between(RADIUS, HEIGHT - RADIUS), color, RADIUS);
  };
}
