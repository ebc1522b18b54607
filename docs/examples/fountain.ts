// The rules of the three.js example.
import { compileKernel, compileSpawner, FrameMemory, FrameObjects, Pool, packColor } from 'framemem';
import { Object3D, Vector3 } from 'three';
import { TICK_SECONDS } from './fixed-step.js';

const JET_COLORS = [0xff4a6e, 0xffb030, 0x40d8c8, 0x40a8ff, 0xb060ff].map((rgb) => packColor(rgb));
const GRAVITY = 9.8;

export const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });

const F = Float32Array;
const columns = { x: F, y: F, z: F, vx: F, vy: F, vz: F, size: F, color: Uint32Array };
export const darts = new Pool(memory.level, { name: 'darts', capacity: 1000, columns });
export const sparks = new Pool(memory.level, { name: 'sparks', capacity: 5000, columns });

/** Where the jets stand, and where they are gliding to. */
export const base = new Vector3();
export const goal = new Vector3();

// Each take() is a vector of its own until endTick(), so no helper overwrites another's, as a shared `tmp` would.
const vectors = new FrameObjects(memory, { name: 'vectors', create: () => new Vector3() });

function jetDirection(jet: number): Vector3 {
  const seconds = memory.ticks * TICK_SECONDS;
  const lean = 0.3 + 0.1 * Math.sin(seconds * 1.3);
  const heading = seconds * 1.5 + (jet / JET_COLORS.length) * 2 * Math.PI;
  return vectors.take().set(lean, 1, 0).normalize().applyAxisAngle(Object3D.DEFAULT_UP, heading);
}

const shoot = compileSpawner(
  darts,
  ['atX', 'atZ', 'aimX', 'aimY', 'aimZ', 'tint'],
  `x = atX; z = atZ; size = mix(0.8, 1.3, random()); color = tint;
   vx = 10 * aimX + mix(-0.3, 0.3, random());
   vy = 10 * aimY + mix(-0.3, 0.3, random());
   vz = 10 * aimZ + mix(-0.3, 0.3, random());`,
);

const splash = compileSpawner(
  sparks,
  ['atX', 'atZ', 'tint'],
  `x = atX; y = 0.2; z = atZ; size = 0.5; color = tint;
   vx = mix(-1.5, 1.5, random()); vy = mix(2, 4, random()); vz = mix(-1.5, 1.5, random());`,
);

const FALL = `vy -= ${GRAVITY} * dt; x += vx * dt; y += vy * dt; z += vz * dt;`;
const fly = compileKernel(darts, ['dt'], FALL);
const fade = compileKernel(sparks, ['dt'], `${FALL} size -= 0.8 * dt; if (size <= 0 || y < 0) kill();`);

function land(): void {
  const { x, y, z, color } = darts.columns;
  for (let row = 0; row < darts.count; row++) {
    if (y[row] >= 0) continue;
    splash(4, x[row], z[row], color[row]);
    darts.kill(row);
  }
}

export function tick(): void {
  base.lerp(goal, 0.08);
  for (let jet = 0; jet < JET_COLORS.length; jet++) {
    const aim = jetDirection(jet);
    shoot(1, base.x, base.z, aim.x, aim.y, aim.z, JET_COLORS[jet]);
  }
  fly(TICK_SECONDS);
  fade(TICK_SECONDS);
  land();
  memory.endTick(); // Sweeps the dead rows, and takes every vector back.
}
