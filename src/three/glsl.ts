// How WebGLRenderer's shaders are made to read rows.
import { ColorManagement } from 'three';
import { HIDDEN_FROM_X } from '../draw/plane.js';
import type { Role } from '../draw/roles.js';
import { declareRoles, glsl3, hasRowColors, positionSource } from '../draw/shader-roles.js';
import { FRAMES_PER_LINE } from './billboard-frames.js';
import { BILLBOARD_ROLES, hasDirection, MESH_ROLES } from './columns.js';
import type { GlShader } from './material-views.js';
import { attributeName } from './row-attributes.js';

const MAIN = /void\s+main\s*\(\s*(void)?\s*\)\s*\{/;
const MAP_FRAGMENT = '#include <map_fragment>';

/** What one kind of object adds to a vertex shader. */
export interface VertexPatch {
  readonly roles: readonly Role[];
  readonly declarations: string;
  /** The source for the row's word in a plane. */
  wordOf(plane: number): string;
  /** Runs first, with a variable for each role, and the row's position as `place`. */
  readonly placeRow: string;
  /** Starts the material's own `main`. */
  readonly startMain: string;
}

const QUATERNION_AXES = /* glsl */ `
  vec3 q = vec3(qx, qy, qz);
  vec3 squares = 2.0 * q * q;
  vec3 products = 2.0 * q.yzx * q.zxy;
  vec3 turns = 2.0 * q * qw;
  mat3 axes = mat3(
    1.0 - squares.y - squares.z, products.z + turns.z, products.y - turns.y,
    products.z - turns.z, 1.0 - squares.x - squares.z, products.x + turns.x,
    products.y + turns.y, products.x - turns.x, 1.0 - squares.x - squares.y);`;

const DIRECTION_AXES = /* glsl */ `
  vec3 forward = vec3(directionX, directionY, directionZ);
  vec3 side = vec3(forward.z, 0.0, -forward.x);
  forward = dot(forward, forward) > 0.0 ? normalize(forward) : vec3(0.0, 0.0, 1.0);
  side = dot(side, side) > 0.0 ? normalize(side) : vec3(1.0, 0.0, 0.0);
  mat3 axes = mat3(side, cross(forward, side), forward);`;

/** Works out the `instanceMatrix` that an `InstancedMesh` would supply, so three.js's own code does the rest. */
export const meshPatch = (planes: readonly Role[], lanes: number): VertexPatch => ({
  roles: MESH_ROLES,
  declarations: /* glsl */ `
#define USE_INSTANCING
mat4 instanceMatrix;
attribute ${lanes > 1 ? 'uvec4' : 'uint'} ${[...new Set(planes.map((_, plane) => attributeName(lanes, plane)))]};`,
  wordOf: (plane) => attributeName(lanes, plane) + (lanes > 1 ? `[${plane % lanes}]` : ''),
  placeRow: /* glsl */ `
  ${planes.includes('qw') ? QUATERNION_AXES : hasDirection(planes) ? DIRECTION_AXES : 'mat3 axes = mat3(1.0);'}
  vec3 size = vec3(scaleX, scaleY, scaleZ) * scale;
  instanceMatrix = mat4(axes[0] * size.x, 0.0, axes[1] * size.y, 0.0, axes[2] * size.z, 0.0, place, 1.0);`,
  startMain: '',
});

/** Hides the sprite shader's inputs behind variables of the same names, which hold this row's values. */
export const billboardPatch = (hasFrames: boolean): VertexPatch => ({
  roles: BILLBOARD_ROLES,
  declarations: /* glsl */ `
uniform highp usampler2D poolRows;
uniform vec2 poolLayout;
uniform highp sampler2D poolFrames;
uniform float poolFrameCount;
vec3 poolPlace;
vec2 poolSize, poolCorner, poolUv;
float poolRotation;

uint poolWord(int plane) {
  int row = gl_VertexID >> 2;
  int widthBits = int(poolLayout.y);
  return texelFetch(poolRows, ivec2(row & ((1 << widthBits) - 1), (row >> widthBits) + plane * int(poolLayout.x)), 0).r;
}`,
  wordOf: (plane) => `poolWord(${plane})`,
  placeRow: /* glsl */ `
  bool shown = x < ${HIDDEN_FROM_X} && frame >= 0.0 && frame < poolFrameCount;
  uint index = uint(shown ? frame : 0.0);
  vec4 area = ${hasFrames ? `texelFetch(poolFrames, ivec2(index % ${FRAMES_PER_LINE}u, index / ${FRAMES_PER_LINE}u), 0)` : 'vec4(0.0, 0.0, 1.0, 1.0)'};
  poolCorner = vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1);
  poolUv = area.xy + poolCorner * area.zw;
  poolPlace = shown ? place : vec3(0.0);
  poolSize = shown ? vec2(scaleX, scaleY) * scale : vec2(0.0);
  poolRotation = rotation;`,
  startMain: /* glsl */ `
  vec2 uv = poolUv;
  vec3 position = vec3((poolCorner - center) * poolSize, 0.0);
  vec2 center = vec2(0.5);
  poolRotation += rotation;
  float rotation = poolRotation;
  mat4 poolModelView = modelViewMatrix;
  poolModelView[3] = modelViewMatrix * vec4(poolPlace, 1.0);
  mat4 modelViewMatrix = poolModelView;`,
});

const SRGB_TO_LINEAR = /* glsl */ `
  color.rgb = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, step(color.rgb, vec3(0.04045)));`;

/** Makes a shader draw rows with these `planes`. It does nothing to a shader that already does. */
export function patchShader(shader: GlShader, planes: readonly Role[], patch: VertexPatch, uniforms: object): void {
  if (shader.vertexShader.includes('poolReadRow')) return;
  const hasColors = hasRowColors(planes) && shader.fragmentShader.includes(MAP_FRAGMENT);
  const writeColor = /* glsl */ `${ColorManagement.enabled ? SRGB_TO_LINEAR : ''}
  vPoolColor = vec4(color.rgb, color.a * (alpha > 0.0 ? min(alpha, 1.0) : 0.0));`;
  // A ShaderMaterial's object of uniforms is its own, and may serve other objects too.
  shader.uniforms = { ...shader.uniforms, ...uniforms };
  shader.vertexShader = /* glsl */ `
uniform float poolTimeOffset;
${hasColors ? 'varying vec4 vPoolColor;' : ''}
${patch.declarations}

void poolReadRow() {
  float timeOffset = poolTimeOffset;
  ${declareRoles(patch.roles, planes, glsl3(patch.wordOf))}
  vec3 place = ${positionSource(['x', 'y', 'z'], planes)};
  ${patch.placeRow}
  ${hasColors ? writeColor : ''}
}

${shader.vertexShader.replace(MAIN, `$&\n  poolReadRow();${patch.startMain}\n`)}`;
  if (!hasColors) return;
  const tinted = shader.fragmentShader.replace(MAP_FRAGMENT, 'diffuseColor *= vPoolColor;\n$&');
  shader.fragmentShader = `varying vec4 vPoolColor;\n${tinted}`;
}

/** The uniform `poolTimeOffset`, which follows `time`. */
export const timeUniform = (time: Float64Array): { readonly value: number } => ({
  get value(): number {
    return time[0];
  },
});
