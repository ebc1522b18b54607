import type { Pool } from 'framemem';
import { PoolBillboards, PoolMesh } from 'framemem/three';
import type { BufferGeometry, MeshStandardMaterial, Object3D } from 'three';

declare const geometry: BufferGeometry;
declare const material: MeshStandardMaterial;
declare const pool: Pool<{ p: Float32ArrayConstructor; kind: Uint8ArrayConstructor }>;
const place = { x: 'p', y: 'p', z: 'p' } as const;

export const mesh = new PoolMesh({ pool, geometry, material, columns: { ...place, directionX: 'p' } });
export const roughness: number = mesh.material.roughness;
export const row: number = mesh.pool.spawn();
export const meshes: PoolMesh[] = [mesh];
export const objects: Object3D[] = [mesh, new PoolBillboards({ pool, columns: { ...place, frame: 'kind' } })];

// @ts-expect-error Depth is required.
new PoolMesh({ pool, geometry, material, columns: { x: 'p', y: 'p' } });
// @ts-expect-error A mesh has no frames.
new PoolMesh({ pool, geometry, material, columns: { ...place, frame: 'kind' } });
// @ts-expect-error A scale is a float.
new PoolBillboards({ pool, columns: { ...place, scale: 'kind' } });
