import type { Pool, Rows } from 'framemem';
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
export const row: number = sprites.pool.spawn();

declare const view: Rows<{ px: Float32ArrayConstructor; py: Float32ArrayConstructor }>;
views.push(new PoolSprites({ pool: view, texture, columns: { x: 'px', y: 'py', order: 'py', scaleX: 'px' } }));

// @ts-expect-error An order is a float.
new PoolSprites({ pool, texture, columns: { x: 'px', y: 'py', order: 'kind' } });
// @ts-expect-error No such column.
new PoolSprites({ pool, texture, columns: { x: 'x', y: 'py' } });
// @ts-expect-error Position is required.
new PoolSprites({ pool, texture, columns: { x: 'px' } });
// @ts-expect-error Position is a float.
new PoolSprites({ pool, texture, columns: { x: 'tint', y: 'py' } });
// @ts-expect-error Colour is a Uint32Array.
new PoolSprites({ pool, texture, columns: { x: 'px', y: 'py', color: 'kind' } });

const xy = { x: 'px', y: 'py', order: 'py' } as const;
views.push(
  new PoolSprites({
    texture,
    pools: [
      { pool, columns: { ...xy, frame: 'kind' } },
      { pool: view, columns: xy, anchor: 1 },
    ],
  }),
);
const mistaken = { pool: view, columns: { ...xy, frame: 'kind' } } as const;
// @ts-expect-error Only the first table has that column.
new PoolSprites({ texture, pools: [{ pool, columns: xy }, mistaken] });
