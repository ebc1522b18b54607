import type { ColumnName, Schema } from '../core/index.js';
import { DIRECTION, QUATERNION, type Role } from '../draw/roles.js';
import { SPRITE_ROLES, type SpriteColumns } from '../draw/sprite-roles.js';

interface DepthColumns<Of extends Schema> {
  z: ColumnName<Of, Float32Array>;
  vz?: ColumnName<Of, Float32Array>;
  previousZ?: ColumnName<Of, Float32Array>;
}

/** Which of the table's columns plays each role. A scale is a size in world units, and a rotation is anticlockwise. */
export interface BillboardColumns<Of extends Schema> extends SpriteColumns<Of>, DepthColumns<Of> {}

/** Which of the table's columns plays each role. */
export interface MeshColumns<Of extends Schema>
  extends Omit<SpriteColumns<Of>, 'rotation' | 'frame'>,
    DepthColumns<Of> {
  scaleZ?: ColumnName<Of, Float32Array>;
  /** A unit quaternion: all four, or none. Four zeros leave the row unturned. */
  qx?: ColumnName<Of, Float32Array>;
  qy?: ColumnName<Of, Float32Array>;
  qz?: ColumnName<Of, Float32Array>;
  qw?: ColumnName<Of, Float32Array>;
  /** In place of a quaternion: where the geometry's +z points, with +y up, as after `lookAt`. Any length. 0 if left out. */
  directionX?: ColumnName<Of, Float32Array>;
  directionY?: ColumnName<Of, Float32Array>;
  directionZ?: ColumnName<Of, Float32Array>;
}

export const BILLBOARD_ROLES: readonly Role[] = [...SPRITE_ROLES, 'z', 'vz', 'previousZ'];

export const MESH_ROLES: readonly Role[] = [
  ...BILLBOARD_ROLES.filter((role) => role !== 'rotation' && role !== 'frame'),
  'scaleZ',
  ...QUATERNION,
  ...DIRECTION,
];

export const hasDirection = (planes: readonly Role[]): boolean => DIRECTION.some((role) => planes.includes(role));
