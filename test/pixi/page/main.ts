import * as framemem from 'framemem';
import * as ecs from 'framemem/bitecs';
import { PoolSprites, packColor } from 'framemem/pixi';
import * as pixi from 'pixi.js';
import { gpuLog } from '../../draw/gpu-log.js';
import { pictureOf, SIZE } from '../../draw/picture.js';
import * as spriteRows from '../../draw/sprite-rows.js';

const preference = new URLSearchParams(location.search).get('renderer') as 'webgl' | 'webgpu';
const createRenderer = (options = {}) =>
  pixi.autoDetectRenderer({ preference, width: SIZE, height: SIZE, background: 0, useBackBuffer: true, ...options });

async function createAtlas(hue = 0) {
  const source = new pixi.ImageSource({ resource: await createImageBitmap(spriteRows.paintSheet(hue)) });
  const sheet = new pixi.Spritesheet(new pixi.Texture({ source }), {
    meta: { scale: 1 },
    frames: spriteRows.SHEET_FRAMES,
  });
  return Object.values(await sheet.parse());
}

const renderer = await createRenderer();
const kit = {
  ...framemem,
  ...ecs,
  ...spriteRows,
  pixi,
  PoolSprites,
  packColor,
  createAtlas,
  createRenderer,
  gpuLog,
  renderer,
  version: pixi.VERSION,
  rendererName: renderer.name,
  atlas: await createAtlas(),

  /** Draws each row as a square, `scale` pixels wide, whose top left corner is at its position. */
  squares: (pool, options = {}) =>
    new PoolSprites({ pool, texture: pixi.Texture.WHITE, columns: kit.ALL_ROLES, ...options }),

  /** The same rows as ordinary sprites: what a PoolSprites has to look like. */
  spritesOf(rows, { anchor, roundPixels, texture = kit.atlas, sorted = false } = {}) {
    const children = rows.map((row) => {
      const { x, y, rotation, frame = 0, rgb, scale = 1, scaleX = 1, scaleY = 1, alpha = 1, opacity = 1 } = row;
      const look = { scale: { x: scale * scaleX, y: scale * scaleY }, tint: rgb, alpha: alpha * opacity };
      const zIndex = sorted ? row.order : 0;
      const place = { x, y, rotation, anchor: row.anchor ?? anchor, roundPixels, zIndex };
      return new pixi.Sprite({ texture: texture[frame], ...look, ...place });
    });
    return new pixi.Container({ children, sortableChildren: sorted });
  },

  stageOf: (...children) => new pixi.Container({ children }),

  /** Renders to the canvas and returns what it shows. */
  shoot(stage, renderer = kit.renderer) {
    renderer.render(stage);
    return pictureOf(renderer.canvas);
  },
};

Object.assign(window, { kit });
