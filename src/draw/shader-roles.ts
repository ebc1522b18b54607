import { fallbackOf, type Role } from './roles.js';

/** How one shader language gets at a row. */
export interface Dialect {
  declare(type: 'float' | 'vec4', name: string, value: string): string;
  readFloat(plane: number): string;
  readColor(plane: number): string;
}

/** GLSL ES 3, given the source for the `uint` that is the row's word in a plane. */
export const glsl3 = (wordOf: (plane: number) => string): Dialect => ({
  declare: (type, name, value) => `${type} ${name} = ${value};`,
  readFloat: (plane) => `uintBitsToFloat(${wordOf(plane)})`,
  readColor: (plane) => `vec4(uvec4(${wordOf(plane)}) >> uvec4(0, 8, 16, 24) & 255u) / 255.0`,
});

/**
 * Shader statements that make a variable of each of `roles`, for a batch with these `planes`. A role without a plane is
 * a constant, which the compiler folds away.
 */
export function declareRoles(roles: readonly Role[], planes: readonly Role[], dialect: Dialect): string {
  const declare = (role: Role): string => {
    const plane = planes.indexOf(role);
    const fallback = fallbackOf(role);
    if (role === 'color') return dialect.declare('vec4', role, plane < 0 ? 'vec4(1.0)' : dialect.readColor(plane));
    const constant = typeof fallback === 'number' ? fallback.toFixed(1) : fallback;
    return dialect.declare('float', role, plane < 0 ? constant : dialect.readFloat(plane));
  };
  return roles
    .filter((role) => role !== 'order')
    .map(declare)
    .join('\n  ');
}

/** Whether rows differ in colour. If not, a shader spares every pixel four interpolated values. */
export const hasRowColors = (planes: readonly Role[]): boolean => planes.includes('color') || planes.includes('alpha');

/**
 * Shader source for where the row is drawn, as a vector of `axes`. It reads `timeOffset` only if the row can move,
 * because compilers do not fold a product with 0.
 */
export function positionSource(axes: readonly ('x' | 'y' | 'z')[], planes: readonly Role[]): string {
  const along = (axis: 'x' | 'y' | 'z'): string => {
    const previous = `previous${axis.toUpperCase()}` as Role;
    const terms: string[] = [axis];
    if (planes.includes(`v${axis}`)) terms.push(`v${axis} * timeOffset`);
    if (planes.includes(previous)) terms.push(`(${axis} - ${previous}) * timeOffset`);
    return terms.join(' + ');
  };
  return `vec${axes.length}(${axes.map(along).join(', ')})`;
}

/** Shader source for a sprite's corner, from the frame's `corner` and the variables of `declareRoles`. */
export function spriteCornerSource(planes: readonly Role[]): string {
  const scaled = '(corner.xy * vec2(scaleX, scaleY) * scale)';
  const turned = `${scaled} * cos(rotation) + ${scaled}.yx * vec2(-1.0, 1.0) * sin(rotation)`;
  return `${positionSource(['x', 'y'], planes)} + (${planes.includes('rotation') ? turned : scaled})`;
}
