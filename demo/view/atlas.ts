import { CanvasSource, Rectangle, Texture } from 'pixi.js';
import { ENEMY_TYPES, type EnemyType } from '../game/content/enemies.js';
import type { Frame } from '../game/frames.js';
import { ITEMS } from './art/items.js';
import { type Pen, type Picture, picture } from './art/pen.js';
import { SCENERY } from './art/scenery.js';
import { SHIPS } from './art/ships.js';

const TEXELS_PER_PIXEL = 2;
const WIDTH_PX = 1024;
const HEIGHT_PX = 1024;
const GUTTER_PX = 2;

const BY_FRAME: Record<Frame, Picture> = { ...ITEMS, ...SHIPS, ...SCENERY };

/** A ship this large is hit all the time, so its flash is a sheen and not a strobe. */
const LARGE_RADIUS = 32;

export interface Atlas {
  /** By `Frame`. */
  readonly frames: Texture[];
  /** Two for each `Kind`: as it is, and lit by a hit. */
  readonly enemies: Texture[];
}

function litPicture({ frame, radius }: EnemyType): Picture {
  const { width, height, draw } = BY_FRAME[frame];
  return picture(width, height, (pen) => {
    draw(pen);
    pen.globalCompositeOperation = 'source-atop';
    pen.fillStyle = radius > LARGE_RADIUS ? '#ffffff24' : '#ffffff90';
    pen.fillRect(-width, -height, 2 * width, 2 * height);
  });
}

/** Draws every picture onto one canvas, in shelves. */
export function drawAtlas(): Atlas {
  const plain = Object.values(BY_FRAME);
  const pictures = [...plain, ...ENEMY_TYPES.map(litPicture)];
  const canvas = document.createElement('canvas');
  canvas.width = WIDTH_PX * TEXELS_PER_PIXEL;
  canvas.height = HEIGHT_PX * TEXELS_PER_PIXEL;
  const source = new CanvasSource({ resource: canvas, resolution: TEXELS_PER_PIXEL });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as Pen;
  pen.scale(TEXELS_PER_PIXEL, TEXELS_PER_PIXEL);

  const textures: Texture[] = [];
  let x = WIDTH_PX;
  let y = 0;
  let shelfHeight = 0;
  for (const [frame, { width, height, draw }] of [...pictures.entries()].sort((a, b) => b[1].height - a[1].height)) {
    if (x + width > WIDTH_PX) [x, y, shelfHeight] = [GUTTER_PX, y + shelfHeight + GUTTER_PX, height];
    if (y + height > HEIGHT_PX) throw new RangeError('The atlas is full. Raise HEIGHT_PX.');
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    pen.translate(x + width / 2, y + height / 2);
    draw(pen);
    pen.restore();
    textures[frame] = new Texture({ source, frame: new Rectangle(x, y, width, height) });
    x += width + GUTTER_PX;
  }
  return {
    frames: textures.slice(0, plain.length),
    enemies: ENEMY_TYPES.flatMap(({ frame }, kind) => [textures[frame], textures[plain.length + kind]]),
  };
}
