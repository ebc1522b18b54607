export type { GridAnswer } from './answer.js';
export { Grid } from './grid.js';
export { Grid3D, type Grid3DOptions } from './grid-3d.js';
export type { GridOptions } from './grid-base.js';
export type { AcceptRow } from './shortlist.js';
