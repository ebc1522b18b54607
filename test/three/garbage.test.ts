import { assertNoGarbage, measureGarbage } from 'framemem/testing';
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
  const frameOf = (rows, litter = false) => {
    const object = create(poolOf(crowd(rows), rows));
    object.pool.kill(0);
    return () => {
      for (let row = 0; litter && row < rows; row++) scene.userData = [row];
      object.intersectsFrustum(frustum);
      object.onBeforeRender(webGpu, scene, camera, object.geometry, object.material);
    };
  };
  const clean = assertNoGarbage(frameOf(1000), { warmupCalls: 1500, calls: 200, maxBytesPerCall: 200 });
  const littering = measureGarbage(frameOf(1000, true), { warmupCalls: 0, calls: 200 });
  expect(littering.heapBytesPerCall - clean.heapBytesPerCall).toBeGreaterThan(1000);
});
