export type { SpriteColumns } from './columns.js';
export { packColor } from './pack-color.js';
export { PoolSprites, type PoolSpritesOptions } from './pool-sprites.js';
