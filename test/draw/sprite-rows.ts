// What the Pixi and Phaser pages share: tables whose columns are named after their roles.
import { FrameMemory, Pool, packColor, ROW_ABSENT, ROW_ALIVE } from 'framemem';
import { paintPage, seededRandom } from './picture.js';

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
const EXTRAS = { order: Float32Array, previousX: Float32Array, previousY: Float32Array };

export const ALL_ROLES = Object.fromEntries(Object.keys(SCHEMA).map((role) => [role, role]));
export const memory = new FrameMemory({ frameBytes: 1024, levelBytes: 96 << 20 });

/** A square, a wide frame, a trimmed one and one that the packer rotated. */
export const SHEET_FRAMES = {
  square: { frame: { x: 2, y: 2, w: 12, h: 12 } },
  wide: { frame: { x: 20, y: 2, w: 24, h: 8 }, anchor: { x: 1, y: 0.5 } },
  trimmed: {
    frame: { x: 2, y: 20, w: 8, h: 12 },
    trimmed: true,
    spriteSourceSize: { x: 10, y: 2, w: 8, h: 12 },
    sourceSize: { w: 20, h: 20 },
  },
  rotated: { frame: { x: 20, y: 20, w: 20, h: 8 }, rotated: true },
};

export const paintSheet = (hue) =>
  paintPage(
    Object.values(SHEET_FRAMES).map(({ frame: { x, y, w, h }, rotated }) => (rotated ? [x, y, h, w] : [x, y, w, h])),
    hue,
  );

/** `alpha` goes into the packed colour, and `opacity` into the alpha column. */
function writeRow(columns, row, { rgb = 0xffffff, alpha = 1, opacity = 1, ...values }) {
  const all = { scale: 1, scaleX: 1, scaleY: 1, color: packColor(rgb, alpha), alpha: opacity, ...values };
  for (const [name, value] of Object.entries(all)) columns[name][row] = value;
}

export function add(pool, values) {
  const row = pool.spawn();
  writeRow(pool.columns, row, values);
  return row;
}

export function poolOf(rows, { capacity = 64, columns = {}, arena = memory.level } = {}) {
  const pool = new Pool(arena, { name: 'rows', capacity, columns: { ...SCHEMA, ...EXTRAS, ...columns } });
  for (const row of rows) add(pool, row);
  return pool;
}

/** A table that is no pool, with a row every `step` from `firstRow`. All other rows hold what would show if drawn. */
export function tableOf(rows, { firstRow, step, frame = Uint8Array }) {
  const endRow = firstRow + (rows.length - 1) * step + 1;
  const types = Object.entries({ ...SCHEMA, ...EXTRAS, frame });
  const columns = Object.fromEntries(types.map(([name, type]) => [name, new type(endRow)]));
  const rowStates = new Uint8Array(endRow).fill(ROW_ABSENT, firstRow);
  const decoy = { x: 64, y: 64, scale: 5, scaleX: 1, scaleY: 1, alpha: 1, color: -1 };
  for (const [name, value] of Object.entries(decoy)) columns[name].fill(value);
  for (let row = 0; row < endRow; row += 3) columns.y[row] = Number.NaN;
  for (const [index, values] of rows.entries()) {
    writeRow(columns, firstRow + index * step, values);
    rowStates[firstRow + index * step] = ROW_ALIVE;
  }
  const { lifetime } = poolOf([]);
  return { name: 'rows', label: 'rows', lifetime, columns, rowStates, firstRow, endRow, liveCount: rows.length };
}

/** Seeded rows that use every role, and overlap a lot. */
export function crowd(count, frames = 4) {
  const random = seededRandom(count);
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
}
