export type { BillboardFrames } from './billboard-frames.js';
export type { BillboardColumns, MeshColumns } from './columns.js';
export { PoolBillboards, type PoolBillboardsOptions } from './pool-billboards.js';
export { PoolMesh, type PoolMeshOptions } from './pool-mesh.js';
