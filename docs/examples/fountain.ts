// The rules of the three.js example.
import { compileKernel, compileSpawner, FrameMemory, FrameObjects, Pool } from 'framemem';
import { Object3D, Vector3 } from 'three';
import { TICK_SECONDS } from './fixed-step.js';

const JETS = 5;
const DROPS_PER_JET = 4;
const LIFE_SECONDS = 3;

export const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });

export const drops = new Pool(memory.level, {
  name: 'drops',
  capacity: 5000,
  columns: {
    x: Float32Array,
    y: Float32Array,
    z: Float32Array,
    vx: Float32Array,
    vy: Float32Array,
    vz: Float32Array,
    life: Float32Array,
    hue: Float32Array,
  },
});

/** Where the jets stand, and where they are gliding to. */
export const base = new Vector3();
export const goal = new Vector3();

// Each take() is a vector of its own until endTick(), so no helper overwrites another's, as a shared `tmp` would.
const vectors = new FrameObjects(memory, { name: 'vectors', create: () => new Vector3() });

function jetDirection(jet: number): Vector3 {
  const seconds = memory.ticks * TICK_SECONDS;
  const lean = 0.3 + 0.1 * Math.sin(seconds * 1.3);
  const heading = seconds * 1.5 + (jet / JETS) * 2 * Math.PI;
  return vectors.take().set(lean, 1, 0).normalize().applyAxisAngle(Object3D.DEFAULT_UP, heading);
}

const spray = compileSpawner(
  drops,
  ['atX', 'atZ', 'aimX', 'aimY', 'aimZ', 'jet'],
  `x = atX;
   z = atZ;
   vx = 10 * aimX + mix(-0.25, 0.25, random());
   vy = 10 * aimY + mix(-0.25, 0.25, random());
   vz = 10 * aimZ + mix(-0.25, 0.25, random());
   life = ${LIFE_SECONDS};
   hue = jet / ${JETS};`,
);

const fall = compileKernel(
  drops,
  ['dt'],
  `vy -= 9.8 * dt;
   x += vx * dt;
   y += vy * dt;
   z += vz * dt;
   if (y < 0) {
     y = 0;
     vy *= -mix(0.2, 0.45, random());
   }
   life -= dt;
   if (life <= 0) kill();`,
);

export function tick(): void {
  base.lerp(goal, 0.08);
  for (let jet = 0; jet < JETS; jet++) {
    const aim = jetDirection(jet);
    spray(DROPS_PER_JET, base.x, base.z, aim.x, aim.y, aim.z, jet);
  }
  fall(TICK_SECONDS);
  memory.endTick(); // Sweeps the dead drops, and takes every vector back.
}
