import type { ArrayType, ColumnName, Rows, Schema, TypedArray } from '../core/index.js';
import { suggestName } from '../core/options.js';

type FrameArray = Uint8Array | Uint16Array | Uint32Array | Float32Array;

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
  /** An index into the textures, rounded down. A row whose frame does not exist is not drawn. 0 if left out. */
  frame?: ColumnName<Of, FrameArray>;
  /** A row is drawn at `x + vx * timeOffset`. 0 if left out. */
  vx?: ColumnName<Of, Float32Array>;
  vy?: ColumnName<Of, Float32Array>;
  /** Lower is drawn first, and ties in row order. No row of the table moves. */
  order?: ColumnName<Of, Float32Array>;
}

export type Role = keyof SpriteColumns<Schema>;

/** The arrays behind the roles. */
export interface RoleArrays extends Partial<Record<Exclude<Role, 'color' | 'frame'>, Float32Array>> {
  x: Float32Array;
  y: Float32Array;
  color?: Uint32Array;
  frame?: FrameArray;
}

const FLOAT = [Float32Array];
const ROLE_TYPES: Record<Role, ArrayType[]> = {
  x: FLOAT,
  y: FLOAT,
  rotation: FLOAT,
  scale: FLOAT,
  scaleX: FLOAT,
  scaleY: FLOAT,
  color: [Uint32Array],
  alpha: FLOAT,
  frame: [Uint8Array, Uint16Array, Uint32Array, Float32Array],
  vx: FLOAT,
  vy: FLOAT,
  order: FLOAT,
};

/** Looks the columns up. Throws a `TypeError` for an unknown role, a missing column or one of the wrong type. */
export function resolveColumns(owner: string, { columns }: Rows, names: Partial<Record<Role, string>>): RoleArrays {
  const fail = (problem: string): TypeError => new TypeError(`${owner}: ${problem}`);
  const roles = Object.keys(ROLE_TYPES) as Role[];
  const unknown = Object.keys(names).find((role) => !Object.hasOwn(ROLE_TYPES, role));
  if (unknown !== undefined) {
    throw fail(`columns.${unknown} is not a role. ${suggestName(unknown, roles)}`);
  }

  const arrays: Partial<Record<Role, TypedArray>> = {};
  for (const role of roles) {
    const name = names[role];
    if (name === undefined && role !== 'x' && role !== 'y') continue;
    if (typeof name !== 'string' || !Object.hasOwn(columns, name)) {
      const given = ArrayBuffer.isView(name) ? 'an array' : JSON.stringify(name);
      throw fail(`columns.${role} is ${given}. Name one of its columns: ${Object.keys(columns).join(', ')}.`);
    }
    const column = columns[name];
    if (!ROLE_TYPES[role].some((type) => column instanceof type)) {
      const wanted = ROLE_TYPES[role].map((type) => type.name).join(' or ');
      throw fail(`columns.${role} names "${name}", which is ${column.constructor.name}. Declare it as ${wanted}.`);
    }
    arrays[role] = column;
  }
  return arrays as RoleArrays;
}
