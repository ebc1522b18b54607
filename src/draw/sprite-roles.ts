import type { ColumnName, Schema } from '../core/index.js';
import type { FrameArray } from './roles.js';

/** Which of the table's columns plays each role. */
export interface SpriteColumns<Of extends Schema> {
  x: ColumnName<Of, Float32Array>;
  y: ColumnName<Of, Float32Array>;
  /** Radians, clockwise about the anchor. 0 if left out. */
  rotation?: ColumnName<Of, Float32Array>;
  /** For both axes. 1 if left out. */
  scale?: ColumnName<Of, Float32Array>;
  /** Multiplies `scale` along the frame's width. A negative one mirrors. 1 if left out. */
  scaleX?: ColumnName<Of, Float32Array>;
  /** The same along its height. */
  scaleY?: ColumnName<Of, Float32Array>;
  /** Values from `packColor`. Opaque white if left out. */
  color?: ColumnName<Of, Uint32Array>;
  /** Clamped to 0..1, it multiplies the alpha in `color`. 1 if left out. */
  alpha?: ColumnName<Of, Float32Array>;
  /** An index into the frames, rounded down. A row whose frame does not exist is not drawn. 0 if left out. */
  frame?: ColumnName<Of, FrameArray>;
  /** A row is drawn at `x + vx * timeOffset`. 0 if left out. */
  vx?: ColumnName<Of, Float32Array>;
  vy?: ColumnName<Of, Float32Array>;
  /** In place of a velocity: where the row was a tick ago, and where it is drawn when `timeOffset` is -1. */
  previousX?: ColumnName<Of, Float32Array>;
  previousY?: ColumnName<Of, Float32Array>;
  /** Lower is drawn first, and ties in row order. No row of the table moves. */
  order?: ColumnName<Of, Float32Array>;
}

export const SPRITE_ROLES: readonly (keyof SpriteColumns<Schema>)[] = [
  'x',
  'y',
  'rotation',
  'scale',
  'scaleX',
  'scaleY',
  'color',
  'alpha',
  'frame',
  'vx',
  'vy',
  'previousX',
  'previousY',
  'order',
];
