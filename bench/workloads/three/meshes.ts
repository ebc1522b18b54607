import { compileKernel, FrameMemory, Pool } from 'framemem';
import { PoolMesh } from 'framemem/three';
import { BoxGeometry, DynamicDrawUsage, InstancedMesh, Matrix4, MeshLambertMaterial, Quaternion, Vector3 } from 'three';
import type { DrawingRun } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';
import { COUNT, DT, drawingScene, startOf } from './scene.js';

// Lit boxes of different sizes drift and spin. The peers are spared frustum culling, and PoolMesh is not.

const SPIN = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), DT);
const geometry = new BoxGeometry(0.6, 0.4, 0.9);
const material = new MeshLambertMaterial();

export function poolMesh(graphics: Graphics): Promise<DrawingRun> {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
  const F = Float32Array;
  const columns = { x: F, y: F, z: F, vx: F, vy: F, vz: F, qx: F, qy: F, qz: F, qw: F, size: F };
  const pool = new Pool(memory.level, { capacity: 2 * COUNT, columns });
  for (let row = pool.spawnMany(COUNT); row < COUNT; row++) {
    const { position, velocity, quaternion, size } = startOf(row);
    const values = [...position, ...velocity, ...quaternion, size];
    for (const [index, column] of Object.values(pool.columns).entries()) column[row] = values[index];
  }
  const move = compileKernel(
    pool,
    [],
    `x += vx * ${DT}; y += vy * ${DT}; z += vz * ${DT};
     const nextX = qx * ${SPIN.w} - qz * ${SPIN.y};
     const nextY = qy * ${SPIN.w} + qw * ${SPIN.y};
     qz = qz * ${SPIN.w} + qx * ${SPIN.y};
     qw = qw * ${SPIN.w} - qy * ${SPIN.y};
     qx = nextX;
     qy = nextY;`,
  );
  const roles = { x: 'x', y: 'y', z: 'z', qx: 'qx', qy: 'qy', qz: 'qz', qw: 'qw', scale: 'size' } as const;
  return drawingScene(graphics, [new PoolMesh({ pool, geometry, material, columns: roles })], () => {
    move();
    memory.endTick();
  });
}

export function instancedMesh(graphics: Graphics): Promise<DrawingRun> {
  const boxes = Array.from({ length: COUNT }, (_, index) => {
    const { size, ...start } = startOf(index);
    return { ...start, scale: new Vector3(size, size, size) };
  });
  const mesh = new InstancedMesh(geometry, material, COUNT);
  mesh.instanceMatrix.setUsage(DynamicDrawUsage);
  mesh.frustumCulled = false;
  const matrix = new Matrix4();
  return drawingScene(graphics, [mesh], () => {
    for (let index = 0; index < COUNT; index++) {
      const { position, velocity, quaternion, scale } = boxes[index];
      mesh.setMatrixAt(index, matrix.compose(position.addScaledVector(velocity, DT), quaternion.multiply(SPIN), scale));
    }
    mesh.instanceMatrix.needsUpdate = true;
  });
}

export async function instancedMesh2(graphics: Graphics): Promise<DrawingRun> {
  // Importing it changes three.js's shaders, so the other contenders must not.
  const { InstancedMesh2 } = await import('@three.ez/instanced-mesh');
  const mesh = new InstancedMesh2<{ velocity: Vector3 }>(geometry, material, { capacity: COUNT, createEntities: true });
  mesh.perObjectFrustumCulled = mesh.frustumCulled = false;
  mesh.addInstances(COUNT, (box, index) => {
    const { position, velocity, quaternion, size } = startOf(index);
    box.position.copy(position);
    box.quaternion.copy(quaternion);
    box.scale.setScalar(size);
    box.velocity = velocity;
  });
  const move: Parameters<typeof mesh.updateInstances>[0] = (box) => {
    box.position.addScaledVector(box.velocity, DT);
    box.quaternion.multiply(SPIN);
  };
  return drawingScene(graphics, [mesh], () => mesh.updateInstances(move));
}
