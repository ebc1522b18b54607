import { measureGarbage } from 'framemem/testing';
import { PoolBillboards, PoolMesh } from 'framemem/three';
import * as three from 'three';
import { expect, test } from 'vitest';
import { crowd, poolOf, rolesOf } from './rows.js';

const look = { geometry: new three.BoxGeometry(), material: new three.MeshBasicMaterial() };
const camera = new three.PerspectiveCamera();
const scene = new three.Scene();
const webGpu = { isWebGPURenderer: true, info: { frame: 0 } };
/** No row is in it, so culling visits them all. */
const frustum = new three.Frustum(new three.Plane(new three.Vector3(1, 0, 0), -1000));

test.each([
  [
    'quaternions',
    (pool) => new PoolMesh({ pool, ...look, columns: rolesOf('quaternion', 'scales', 'color', 'velocity') }),
  ],
  ['directions', (pool) => new PoolMesh({ pool, ...look, columns: rolesOf('direction', 'previous', 'order') })],
  [
    'billboards',
    (pool) =>
      new PoolBillboards({ pool, sort: true, frames: { across: 2, down: 2 }, columns: rolesOf('frame', 'scale') }),
  ],
])('culling, sorting and packing %s allocate nothing for a row', (_, create) => {
  const bytesOf = (rows, litter = false) => {
    const object = create(poolOf(crowd(rows), rows));
    object.pool.kill(0);
    const frame = () => {
      for (let row = 0; litter && row < rows; row++) scene.userData = [row];
      object.intersectsFrustum(frustum);
      object.onBeforeRender(webGpu, scene, camera, object.geometry, object.material);
    };
    return measureGarbage(frame, { warmupCalls: litter ? 0 : 1500, calls: 200 }).heapBytesPerCall;
  };
  const many = bytesOf(1000);
  expect(many).toBeLessThan(1000);
  expect(bytesOf(1000, true) - many).toBeGreaterThan(1000);
});
