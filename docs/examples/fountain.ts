// The rules of the three.js example.
import { addConstant, addScaled, countDown, FrameMemory, FrameObjects, NONE, Pool } from 'framemem';
import { Object3D, Vector3 } from 'three';
import { TICK_SECONDS } from './fixed-step.js';
import { random } from './random.js';

const JETS = 5;
const DROPS_PER_JET = 4;
const LIFE_SECONDS = 3;
const GRAVITY = 9.8;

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

function spray(jet: number): void {
  const { x, y, z, vx, vy, vz, life, hue } = drops.columns;
  const direction = jetDirection(jet);
  for (let drop = 0; drop < DROPS_PER_JET; drop++) {
    const row = drops.trySpawn();
    if (row === NONE) return;
    const velocity = vectors.take().set(random(), random(), random()).subScalar(0.5).multiplyScalar(0.5);
    velocity.addScaledVector(direction, 10);
    x[row] = base.x;
    y[row] = base.y;
    z[row] = base.z;
    vx[row] = velocity.x;
    vy[row] = velocity.y;
    vz[row] = velocity.z;
    life[row] = LIFE_SECONDS;
    hue[row] = jet / JETS;
  }
}

function bounce(): void {
  const { y, vy } = drops.columns;
  for (let row = 0; row < drops.count; row++) {
    if (y[row] >= 0) continue;
    y[row] = 0;
    vy[row] *= -0.2 - 0.25 * random();
  }
}

export function tick(): void {
  base.lerp(goal, 0.08);
  for (let jet = 0; jet < JETS; jet++) spray(jet);
  addConstant(drops, 'vy', -GRAVITY * TICK_SECONDS);
  addScaled(drops, 'x', 'vx', TICK_SECONDS);
  addScaled(drops, 'y', 'vy', TICK_SECONDS);
  addScaled(drops, 'z', 'vz', TICK_SECONDS);
  bounce();
  countDown(drops, 'life', TICK_SECONDS);
  memory.endTick(); // Sweeps the dead drops, and takes every vector back.
}
