import type { GlProgramOptions } from 'pixi.js';
import { VECTORS_PER_FRAME, VECTORS_PER_LINE } from '../draw/frame-table.js';
import { HIDDEN_FROM_X } from '../draw/plane.js';
import type { Role } from '../draw/roles.js';
import { declareRoles, glsl3, hasRowColors, spriteCornerSource } from '../draw/shader-roles.js';
import { SPRITE_ROLES } from '../draw/sprite-roles.js';

const DIALECT = /* @__PURE__ */ glsl3((plane) => `wordOf(${plane})`);

const commonHeader = (planes: readonly Role[], pageCount: number): string => /* glsl */ `#version 300 es
precision highp float;
precision highp int;
${hasRowColors(planes) ? '#define ROW_COLORS' : ''}
${pageCount > 1 ? '#define PAGES' : ''}

uniform vec4 uGlobals[5];
uniform vec4 uParams[4];
#define TINT (uParams[2] * uGlobals[3])`;

const vertexShader = (planes: readonly Role[]): string => /* glsl */ `
uniform vec4 uFirstFrame[4];
uniform highp sampler2D uFrameTable;
uniform highp usampler2D uRows;

out vec2 vUv;
#ifdef ROW_COLORS
out vec4 vColor;
#endif
#ifdef PAGES
out float vPage;
#endif

uint wordOf(int plane) {
  int row = gl_VertexID >> 2;
  int lines = int(uParams[3].z);
  int widthBits = int(uParams[3].w);
  return texelFetch(uRows, ivec2(row & ((1 << widthBits) - 1), (row >> widthBits) + plane * lines), 0).r;
}

vec4 frameVector(uint index) {
  return texelFetch(uFrameTable, ivec2(index % ${VECTORS_PER_LINE}u, index / ${VECTORS_PER_LINE}u), 0);
}

void main() {
  mat2 matrix = mat2(uParams[0]);
  vec2 translation = uParams[1].xy;
  float timeOffset = uParams[1].z;
  bool roundPixels = uParams[1].w > 0.0;
  float frameCount = uParams[3].x;
  vec2 resolution = uGlobals[4].xy;
  ${declareRoles(SPRITE_ROLES, planes, DIALECT)}

  bool shown = x < ${HIDDEN_FROM_X} && frame >= 0.0 && frame < frameCount;
  uint firstVector = uint(shown ? frame : 0.0) * ${VECTORS_PER_FRAME}u;
  vec4 corner = ${planes.includes('frame') ? 'frameVector(firstVector + uint(gl_VertexID & 3))' : 'uFirstFrame[gl_VertexID & 3]'};

  vec2 local = ${spriteCornerSource(planes)};
  vec2 inWorld = mat2(uGlobals[1]) * (matrix * local + translation) + uGlobals[2].zw;
  vec2 clip = mat2(uGlobals[0]) * inWorld + uGlobals[2].xy;
  if (roundPixels) clip = floor((clip * 0.5 + 0.5) * resolution + 0.5) / resolution * 2.0 - 1.0;

  gl_Position = vec4(shown ? clip : vec2(2.0), 0.0, 1.0);
  vUv = corner.zw;
#ifdef ROW_COLORS
  vColor = vec4(color.rgb, 1.0) * (color.a * (alpha > 0.0 ? min(alpha, 1.0) : 0.0)) * TINT;
#endif
#ifdef PAGES
  vPage = frameVector(firstVector + 4u).x;
#endif
}`;

function fragmentShader(pageCount: number): string {
  const pages = Array.from({ length: pageCount }, (_, page) => page);
  const samples = pages.map(
    (page) => `${page < pageCount - 1 ? `if (vPage < ${page}.5) ` : ''}texel = texture(uPage${page}, vUv);`,
  );
  return /* glsl */ `
${pages.map((page) => `uniform sampler2D uPage${page};`).join('\n')}
in vec2 vUv;
#ifdef ROW_COLORS
in vec4 vColor;
#else
#define vColor TINT
#endif
#ifdef PAGES
in float vPage;
#endif
out vec4 finalColor;

void main() {
  vec4 texel;
  ${samples.join('\n  else ')}
  finalColor = texel * vColor;
}`;
}

/** The program for one set of roles. Without a GPU, every read and every interpolated value shows in the frame time. */
export const glProgramFor = (planes: readonly Role[], pageCount: number): GlProgramOptions => ({
  name: 'pool-sprites',
  vertex: commonHeader(planes, pageCount) + vertexShader(planes),
  fragment: commonHeader(planes, pageCount) + fragmentShader(pageCount),
});
