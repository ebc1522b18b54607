import { opaque } from '../frames.js';
import { Random } from '../random.js';
import { Phase, type Scene } from '../state.js';
import { HEIGHT, px, WIDTH } from '../units.js';
import { explode } from './effects.js';

const TICKS_APART = 16;
const RADIUS = px(34);
const COLORS = [0x4de8ff, 0x5dffb0, 0xffb13d, 0xff5c8a, 0xc77dff].map(opaque);

const random = new Random();

export function launchFireworks(scene: Scene): void {
  const { phase, phaseTicks, seed } = scene.state;
  if (phase !== Phase.Victory || phaseTicks % TICKS_APART !== 0) return;
  random.reseed(seed, phaseTicks);
  const color = COLORS[random.between(0, COLORS.length - 1)];
  explode(scene, random.between(RADIUS, WIDTH - RADIUS), random.between(RADIUS, HEIGHT - RADIUS), color, RADIUS);
}
