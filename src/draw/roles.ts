import type { ArrayType, Rows, TypedArray } from '../core/index.js';
import { suggestName } from '../core/options.js';

export type FrameArray = Uint8Array | Uint16Array | Uint32Array | Float32Array;

type Axis = 'x' | 'y' | 'z';
type FloatRole =
  | Axis
  | `v${Axis}`
  | `q${Axis | 'w'}`
  | `${'previous' | 'scale' | 'direction'}${Uppercase<Axis>}`
  | 'rotation'
  | 'scale'
  | 'alpha'
  | 'order';

/** What a column means to an adapter. Each adapter knows some of these. */
export type Role = FloatRole | 'color' | 'frame';

/** The arrays behind the roles. */
export interface RoleArrays extends Partial<Record<FloatRole, Float32Array>> {
  x: Float32Array;
  y: Float32Array;
  color?: Uint32Array;
  frame?: FrameArray;
}

const ARRAY_TYPES: Partial<Record<Role, ArrayType[]>> = {
  color: [Uint32Array],
  frame: [Uint8Array, Uint16Array, Uint32Array, Float32Array],
};

const POSITION: readonly Role[] = ['x', 'y', 'z'];
const VELOCITY: readonly Role[] = ['vx', 'vy', 'vz'];
const PREVIOUS: readonly Role[] = ['previousX', 'previousY', 'previousZ'];
export const QUATERNION: readonly Role[] = ['qx', 'qy', 'qz', 'qw'];
export const DIRECTION: readonly Role[] = ['directionX', 'directionY', 'directionZ'];

/** Two ways to say the same thing. */
const ALTERNATIVES = [
  [VELOCITY, PREVIOUS],
  [QUATERNION, DIRECTION],
];

/** What a role reads without a column: a number, or another role. A colour reads opaque white. */
export function fallbackOf(role: Role): number | Role {
  if (PREVIOUS.includes(role)) return POSITION[PREVIOUS.indexOf(role)];
  return role.startsWith('scale') || role === 'alpha' || role === 'color' ? 1 : 0;
}

/**
 * Looks up the columns that `names` gives to `roles`. Throws a `TypeError` for an unknown role, a missing column, one
 * of the wrong type, or roles that contradict each other.
 */
export function resolveColumns(
  owner: string,
  { columns }: Rows,
  names: Partial<Record<Role, string>>,
  roles: readonly Role[],
): RoleArrays {
  const fail = (problem: string): TypeError => new TypeError(`${owner}: ${problem}`);
  const unknown = Object.keys(names).find((role) => !roles.includes(role as Role));
  if (unknown !== undefined) throw fail(`columns.${unknown} is not a role. ${suggestName(unknown, roles)}`);

  const isNamed = (role: Role): boolean => names[role] !== undefined;
  for (const ways of ALTERNATIVES) {
    const [first, second] = ways.map((way) => way.find(isNamed));
    if (first && second) throw fail(`columns.${first} and columns.${second} are alternatives. Leave one of them out.`);
  }

  const required = QUATERNION.some(isNamed) ? [...POSITION, ...QUATERNION] : POSITION;
  const arrays: Partial<Record<Role, TypedArray>> = {};
  for (const role of roles) {
    const name = names[role];
    if (name === undefined && !required.includes(role)) continue;
    if (typeof name !== 'string' || !Object.hasOwn(columns, name)) {
      const found = ArrayBuffer.isView(name) ? 'an array' : JSON.stringify(name);
      throw fail(`columns.${role} is ${found}. Name one of its columns: ${Object.keys(columns).join(', ')}.`);
    }
    const column = columns[name];
    const types = ARRAY_TYPES[role] ?? [Float32Array];
    if (!types.some((type) => column instanceof type)) {
      const wanted = types.map((type) => type.name).join(' or ');
      throw fail(`columns.${role} names "${name}", which is ${column.constructor.name}. Declare it as ${wanted}.`);
    }
    arrays[role] = column;
  }
  return arrays as RoleArrays;
}
