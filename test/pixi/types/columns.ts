import type { Pool } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import type { Container, Texture } from 'pixi.js';

declare const texture: Texture;
declare const pool: Pool<{
  px: Float32ArrayConstructor;
  py: Float32ArrayConstructor;
  tint: Uint32ArrayConstructor;
  kind: Uint8ArrayConstructor;
}>;

export const sprites = new PoolSprites({ pool, texture, columns: { x: 'px', y: 'py', color: 'tint', frame: 'kind' } });
export const views: PoolSprites[] = [sprites];
export const container: Container = sprites;
export const column: Uint8Array = sprites.pool.columns.kind;

// @ts-expect-error No such column.
new PoolSprites({ pool, texture, columns: { x: 'x', y: 'py' } });
// @ts-expect-error Position is required.
new PoolSprites({ pool, texture, columns: { x: 'px' } });
// @ts-expect-error Position is a float.
new PoolSprites({ pool, texture, columns: { x: 'tint', y: 'py' } });
// @ts-expect-error Colour is a Uint32Array.
new PoolSprites({ pool, texture, columns: { x: 'px', y: 'py', color: 'kind' } });
