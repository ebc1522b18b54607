export { packColor } from '../core/pack-color.js';
export type { SpriteColumns } from './columns.js';
export type { PoolSpritesOptions } from './options.js';
export { PoolSprites } from './pool-sprites.js';
