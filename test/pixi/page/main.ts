import * as framemem from 'framemem';
import * as ecs from 'framemem/bitecs';
import { PoolSprites, packColor } from 'framemem/pixi';
import * as pixi from 'pixi.js';

import { gpuLog } from './gpu-log.js';

const SIZE = 128;
const SCHEMA = {
  x: Float32Array,
  y: Float32Array,
  rotation: Float32Array,
  scale: Float32Array,
  scaleX: Float32Array,
  scaleY: Float32Array,
  color: Uint32Array,
  alpha: Float32Array,
  frame: Uint8Array,
  vx: Float32Array,
  vy: Float32Array,
};

const preference = new URLSearchParams(location.search).get('renderer') as 'webgl' | 'webgpu';
const createRenderer = (options = {}) =>
  pixi.autoDetectRenderer({ preference, width: SIZE, height: SIZE, background: 0, useBackBuffer: true, ...options });

/** Four frames with a colour in each quarter: a square, a wide one, a trimmed one and one that the packer rotated. */
function createAtlas(hue = 0) {
  const canvas = new OffscreenCanvas(64, 64);
  const context = canvas.getContext('2d');
  const rectangles = [
    [2, 2, 12, 12],
    [20, 2, 24, 8],
    [2, 20, 8, 12],
    [20, 20, 8, 20],
  ];
  for (const [index, [x, y, width, height]] of rectangles.entries()) {
    for (let quarter = 0; quarter < 4; quarter++) {
      context.fillStyle = `hsl(${hue + index * 20 + quarter * 90} 100% 60% / ${quarter === 3 ? 0.5 : 1})`;
      context.fillRect(x + ((quarter & 1) * width) / 2, y + ((quarter >> 1) * height) / 2, width / 2, height / 2);
    }
  }
  const sheet = new pixi.Spritesheet(new pixi.Texture({ source: new pixi.ImageSource({ resource: canvas }) }), {
    meta: { scale: 1 },
    frames: {
      square: { frame: { x: 2, y: 2, w: 12, h: 12 } },
      wide: { frame: { x: 20, y: 2, w: 24, h: 8 }, anchor: { x: 1, y: 0.5 } },
      trimmed: {
        frame: { x: 2, y: 20, w: 8, h: 12 },
        trimmed: true,
        spriteSourceSize: { x: 10, y: 2, w: 8, h: 12 },
        sourceSize: { w: 20, h: 20 },
      },
      rotated: { frame: { x: 20, y: 20, w: 20, h: 8 }, rotated: true },
    },
  });
  return Object.values(sheet.parseSync());
}

const memory = new framemem.FrameMemory({ frameBytes: 1024, levelBytes: 64 << 20 });
const copy = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });

/** `alpha` goes into the packed colour, and `opacity` into the alpha column. */
function writeRow(columns, row, { rgb = 0xffffff, alpha = 1, opacity = 1, ...values }) {
  const all = { scale: 1, scaleX: 1, scaleY: 1, color: packColor(rgb, alpha), alpha: opacity, ...values };
  for (const [name, value] of Object.entries(all)) columns[name][row] = value;
}

const kit = {
  createAtlas,
  ...framemem,
  ...ecs,
  pixi,
  PoolSprites,
  packColor,
  createRenderer,
  memory,
  gpuLog,
  renderer: await createRenderer(),
  atlas: createAtlas(),
  ALL_ROLES: Object.fromEntries(Object.keys(SCHEMA).map((role) => [role, role])),

  poolOf(rows, { capacity = 64, columns = {} } = {}) {
    const pool = new framemem.Pool(memory.level, {
      name: 'rows',
      capacity,
      columns: { ...SCHEMA, order: Float32Array, ...columns },
    });
    for (const row of rows) kit.add(pool, row);
    return pool;
  },

  add(pool, values) {
    const row = pool.spawn();
    writeRow(pool.columns, row, values);
    return row;
  },

  /** A table that is no pool, with a row every `step` from `firstRow`. All other rows hold what would show if drawn. */
  tableOf(rows, { firstRow, step, frame = Uint8Array }) {
    const endRow = firstRow + (rows.length - 1) * step + 1;
    const types = Object.entries({ ...SCHEMA, order: Float32Array, frame });
    const columns = Object.fromEntries(types.map(([name, type]) => [name, new type(endRow)]));
    const rowStates = new Uint8Array(endRow).fill(framemem.ROW_ABSENT, firstRow);
    for (let row = 0; row < endRow; row++) writeRow(columns, row, { x: 64, y: row % 3 ? 64 : Number.NaN, scale: 5 });
    for (const [index, values] of rows.entries()) {
      writeRow(columns, firstRow + index * step, values);
      rowStates[firstRow + index * step] = framemem.ROW_ALIVE;
    }
    const { lifetime } = kit.poolOf([]);
    return { name: 'rows', label: 'rows', lifetime, columns, rowStates, firstRow, endRow, liveCount: rows.length };
  },

  /** Seeded rows that use every role, and overlap a lot. */
  crowd(count, frames = 4) {
    let seed = count;
    const random = (low, high) => {
      seed = (seed * 48271) % 0x7fffffff;
      return Math.fround(low + ((seed % 1009) / 1009) * (high - low));
    };
    return Array.from({ length: count }, (_, index) => ({
      x: random(20, 108),
      y: random(20, 108),
      rotation: random(-4, 4),
      scale: random(0.8, 1.2),
      scaleX: random(0.7, 1.5) * (index % 3 ? 1 : -1),
      scaleY: random(0.7, 1.5) * (index % 5 ? 1 : -1),
      rgb: Math.floor(random(0, 0xffffff)) | 0x808080,
      opacity: random(0.5, 1),
      frame: index % frames,
      order: Math.floor(random(-4, 4)) / 2,
    }));
  },

  /** Draws each row as a square, `scale` pixels wide, whose top left corner is at its position. */
  squares: (pool, options = {}) =>
    new PoolSprites({ pool, texture: pixi.Texture.WHITE, columns: kit.ALL_ROLES, ...options }),

  /** The same rows as ordinary sprites: what a PoolSprites has to look like. */
  spritesOf(rows, { anchor, roundPixels, texture = kit.atlas, sorted = false } = {}) {
    const children = rows.map((row) => {
      const { x, y, rotation, frame = 0, rgb, scale = 1, scaleX = 1, scaleY = 1, alpha = 1, opacity = 1 } = row;
      const look = { scale: { x: scale * scaleX, y: scale * scaleY }, tint: rgb, alpha: alpha * opacity };
      const zIndex = sorted ? row.order : 0;
      return new pixi.Sprite({ texture: texture[frame], x, y, rotation, ...look, anchor, roundPixels, zIndex });
    });
    return new pixi.Container({ children, sortableChildren: sorted });
  },

  stageOf: (...children) => new pixi.Container({ children }),

  /** Renders to the canvas and returns what it shows. */
  shoot(stage, renderer = kit.renderer) {
    renderer.render(stage);
    copy.clearRect(0, 0, SIZE, SIZE);
    copy.drawImage(renderer.canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, SIZE, SIZE);
    const count = (test) => data.filter((_, at) => at % 4 === 0 && test(at)).length;
    return {
      data,
      at: (x, y) => [...data.subarray((y * SIZE + x) * 4, (y * SIZE + x) * 4 + 3)],
      lit: count((at) => data[at] + data[at + 1] + data[at + 2] > 0),
      /** How many pixels differ by more than rounding. */
      differences: (other) =>
        count((at) => [0, 1, 2].some((channel) => Math.abs(data[at + channel] - other.data[at + channel]) > 6)),
    };
  },
};

Object.assign(window, { kit });
