import type { ArrayType, ColumnName, Pool, Schema, TypedArray } from '../core/index.js';

type FrameArray = Uint8Array | Uint16Array | Uint32Array | Float32Array;

/** Which of the pool's columns plays each role. */
export interface SpriteColumns<Of extends Schema> {
  x: ColumnName<Of, Float32Array>;
  y: ColumnName<Of, Float32Array>;
  /** Radians, clockwise about the anchor. 0 if left out. */
  rotation?: ColumnName<Of, Float32Array>;
  /** 1 if left out. */
  scale?: ColumnName<Of, Float32Array>;
  /** Values from `packColor`. Opaque white if left out. */
  color?: ColumnName<Of, Uint32Array>;
  /** An index into the textures, rounded down. A row whose frame does not exist is not drawn. 0 if left out. */
  frame?: ColumnName<Of, FrameArray>;
  /** A row is drawn at `x + vx * timeOffset`. 0 if left out. */
  vx?: ColumnName<Of, Float32Array>;
  vy?: ColumnName<Of, Float32Array>;
}

/** The arrays behind the roles. */
export interface RoleArrays {
  x: Float32Array;
  y: Float32Array;
  rotation?: Float32Array;
  scale?: Float32Array;
  color?: Uint32Array;
  frame?: FrameArray;
  vx?: Float32Array;
  vy?: Float32Array;
}

export type Role = keyof RoleArrays;

const ROLE_TYPES: Record<Role, ArrayType[]> = {
  x: [Float32Array],
  y: [Float32Array],
  rotation: [Float32Array],
  scale: [Float32Array],
  color: [Uint32Array],
  frame: [Uint8Array, Uint16Array, Uint32Array, Float32Array],
  vx: [Float32Array],
  vy: [Float32Array],
};

export const ROLES = /* @__PURE__ */ Object.keys(ROLE_TYPES) as Role[];

/** Looks the columns up. Throws a `TypeError` for an unknown role, a missing column or one of the wrong type. */
export function resolveColumns(pool: Pool, names: Partial<Record<Role, string>> = {}): RoleArrays {
  const fail = (problem: string): TypeError => new TypeError(`PoolSprites of ${pool.label}: ${problem}`);
  const unknown = Object.keys(names).find((role) => !ROLES.includes(role as Role));
  if (unknown) throw fail(`columns.${unknown} is not a role. The roles are ${ROLES.join(', ')}.`);

  const arrays: Partial<Record<Role, TypedArray>> = {};
  for (const role of ROLES) {
    const name = names[role];
    if (name === undefined && role !== 'x' && role !== 'y') continue;
    if (typeof name !== 'string' || !Object.hasOwn(pool.columns, name)) {
      const given = ArrayBuffer.isView(name) ? 'an array' : JSON.stringify(name);
      throw fail(`columns.${role} is ${given}. Name one of its columns: ${Object.keys(pool.columns).join(', ')}.`);
    }
    const column = pool.columns[name];
    if (!ROLE_TYPES[role].some((type) => column instanceof type)) {
      const wanted = ROLE_TYPES[role].map((type) => type.name).join(' or ');
      throw fail(`columns.${role} names "${name}", which is ${column.constructor.name}. Declare it as ${wanted}.`);
    }
    arrays[role] = column;
  }
  return arrays as RoleArrays;
}
