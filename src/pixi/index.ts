export { packColor } from '../core/pack-color.js';
export type { SpriteColumns } from './columns.js';
export { PoolSprites, type PoolSpritesOptions } from './pool-sprites.js';
