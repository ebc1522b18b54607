export type { SpriteColumns } from '../draw/sprite-roles.js';
export type { MultiPoolSpritesOptions, PoolSpritesOptions, SpriteTable } from './options.js';
export { PoolSprites } from './pool-sprites.js';
