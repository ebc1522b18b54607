import { compileKernel, FrameMemory, Pool } from 'framemem';
import { PoolBillboards } from 'framemem/three';
import { AdditiveBlending, MeshBasicMaterial, SpriteMaterial } from 'three';
import type { DrawingRun } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';
import { COUNT, DT, drawingScene, startOf } from './scene.js';

// Glowing squares fall, age and shrink. They outlive the run, so that both sides show the same ones.

const GRAVITY = 0.01;
const LIFE_SECONDS = 100;
const SIZE = 0.6;
const LOOK = { blending: AdditiveBlending, transparent: true, depthWrite: false };

export function poolBillboards(graphics: Graphics): Promise<DrawingRun> {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
  const F = Float32Array;
  const columns = { x: F, y: F, z: F, vx: F, vy: F, vz: F, startSize: F, size: F, age: F };
  const pool = new Pool(memory.level, { capacity: COUNT, columns });
  for (let row = pool.spawnMany(COUNT); row < COUNT; row++) {
    const { position, velocity, size } = startOf(row);
    const values = [...position, ...velocity, size * SIZE, 0, 0];
    for (const [index, column] of Object.values(pool.columns).entries()) column[row] = values[index];
  }
  const fall = compileKernel(
    pool,
    ['dt'],
    `vy -= ${GRAVITY} * dt;
     size = startSize * (1 - age / ${LIFE_SECONDS});
     x += vx * dt; y += vy * dt; z += vz * dt;
     age += dt;
     if (age >= ${LIFE_SECONDS}) kill();`,
  );
  const material = new SpriteMaterial(LOOK);
  const billboards = new PoolBillboards({ pool, material, columns: { x: 'x', y: 'y', z: 'z', scale: 'size' } });
  return drawingScene(graphics, [billboards], () => {
    fall(DT);
    memory.endTick();
  });
}

export async function quarks(graphics: Graphics): Promise<DrawingRun> {
  const { ApplyForce, BatchedRenderer, ConstantValue, ParticleSystem, PointEmitter, Vector3 } = await import(
    'three.quarks'
  );
  let spawned = 0;
  const shape = new PointEmitter();
  shape.initialize = (particle) => {
    const { position, velocity, size } = startOf(spawned++);
    particle.position.set(position.x, position.y, position.z);
    particle.velocity.set(velocity.x, velocity.y, velocity.z);
    particle.startSize.setScalar(size * SIZE);
  };
  // Its own SizeOverLife would evaluate a Bézier curve, where the other side has a straight line.
  const shrink = new ApplyForce(new Vector3(), new ConstantValue(0));
  shrink.update = ({ size, startSize, age, life }) => void size.copy(startSize).multiplyScalar(1 - age / life);
  const system = new ParticleSystem({
    shape,
    duration: LIFE_SECONDS,
    startLife: new ConstantValue(LIFE_SECONDS),
    emissionOverTime: new ConstantValue(0),
    emissionBursts: [{ time: 0, count: new ConstantValue(COUNT), cycle: 1, interval: 1, probability: 1 }],
    behaviors: [new ApplyForce(new Vector3(0, -1, 0), new ConstantValue(GRAVITY)), shrink],
    material: new MeshBasicMaterial(LOOK),
    worldSpace: true,
  });
  const batches = new BatchedRenderer();
  batches.addSystem(system);
  return drawingScene(graphics, [batches, system.emitter], () => batches.update(DT));
}
