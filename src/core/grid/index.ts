export type { GridAnswer } from './answer.js';
export { Grid } from './grid.js';
export { Grid3D, type Grid3DOptions } from './grid-3d.js';
export type { AcceptRow, GridOptions } from './grid-base.js';
