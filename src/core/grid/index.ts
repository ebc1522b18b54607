export type { GridAnswer } from './answer.js';
export { Grid, type GridOptions } from './grid.js';
