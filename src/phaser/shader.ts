// Phaser runs on WebGL 1, which has no vertex numbers, integers or float textures to count on. So an attribute numbers
// the vertices, and each word is a texel of four bytes that the shader turns back into a float.
import { VECTORS_PER_FRAME, VECTORS_PER_LINE } from '../draw/frame-table.js';
import { HIDDEN_FROM_X } from '../draw/plane.js';
import type { Role } from '../draw/roles.js';
import { type Dialect, declareRoles, hasRowColors, spriteCornerSource } from '../draw/shader-roles.js';
import { SPRITE_ROLES } from '../draw/sprite-roles.js';
import { ROUND_ALL, ROUND_UNTRANSFORMED } from './draw-params.js';

export const FRAME_TEXTURE_WIDTH = VECTORS_PER_LINE * 4;

const GLSL_1: Dialect = {
  declare: (type, name, value) => `${type} ${name} = ${value};`,
  readFloat: (plane) => `floatOf(bytesOf(${plane}.0))`,
  readColor: (plane) => `bytesOf(${plane}.0)`,
};

/** Phaser's own additions read `outTexCoord` and `outTexDatum`. */
const varyings = (planes: readonly Role[], pageCount: number): string => /* glsl */ `
varying vec2 outTexCoord;
${pageCount > 1 ? 'varying float outTexDatum;' : ''}
${hasRowColors(planes) ? 'varying vec4 outTint;' : ''}`;

export const vertexShader = (planes: readonly Role[], pageCount: number): string => /* glsl */ `
precision highp float;
attribute vec2 inQuadAndCorner;
uniform vec4 uParams[4];
uniform vec4 uFirstFrame[4];
uniform highp sampler2D uRows;
uniform highp sampler2D uFrames;
${varyings(planes, pageCount)}

float floatOf(vec4 texel) {
  vec4 bytes = floor(texel * 255.0 + 0.5);
  vec2 topBits = step(128.0, bytes.zw);
  bytes.zw -= 128.0 * topBits;
  float exponent = bytes.w * 2.0 + topBits.x;
  float fraction = dot(bytes.xyz, vec3(1.0, 256.0, 65536.0)) / 8388608.0;
  return exponent > 0.0 ? (1.0 - 2.0 * topBits.y) * exp2(exponent - 127.0) * (1.0 + fraction) : 0.0;
}

vec4 bytesOf(float plane) {
  float width = uParams[3].x;
  float lines = uParams[3].y;
  float row = uParams[3].w + inQuadAndCorner.x;
  float line = floor((row + 0.5) / width);
  return texture2D(uRows, (vec2(row - line * width, line + plane * lines) + 0.5) / vec2(width, lines * ${planes.length}.0));
}

float frameValue(float vector, float lane) {
  float line = floor((vector + 0.5) / ${VECTORS_PER_LINE}.0);
  vec2 texel = vec2((vector - line * ${VECTORS_PER_LINE}.0) * 4.0 + lane, line);
  return floatOf(texture2D(uFrames, (texel + 0.5) / vec2(${FRAME_TEXTURE_WIDTH}.0, uParams[3].z)));
}

vec4 frameVector(float vector) {
  return vec4(frameValue(vector, 0.0), frameValue(vector, 1.0), frameValue(vector, 2.0), frameValue(vector, 3.0));
}

void main() {
  mat2 matrix = mat2(uParams[0]);
  vec2 translation = uParams[1].xy;
  float timeOffset = uParams[1].z;
  float rounding = uParams[1].w;
  vec2 targetSize = uParams[2].xy;
  float frameCount = uParams[2].w;
  ${declareRoles(SPRITE_ROLES, planes, GLSL_1)}

  bool shown = x < ${HIDDEN_FROM_X} && frame >= 0.0 && frame < frameCount;
  float firstVector = floor(shown ? frame : 0.0) * ${VECTORS_PER_FRAME}.0;
  vec4 corner = ${planes.includes('frame') ? 'frameVector(firstVector + inQuadAndCorner.y)' : 'uFirstFrame[int(inQuadAndCorner.y)]'};

  vec2 pixel = matrix * (${spriteCornerSource(planes)}) + translation;
  bool isUntransformed = rotation == 0.0 && vec2(scaleX, scaleY) * scale == vec2(1.0);
  if (rounding >= (isUntransformed ? ${ROUND_UNTRANSFORMED}.0 : ${ROUND_ALL}.0)) pixel = floor(pixel + 0.5);

  gl_Position = vec4(shown ? (pixel / targetSize - 0.5) * vec2(2.0, -2.0) : vec2(2.0), 0.0, 1.0);
  outTexCoord = corner.zw;
  ${pageCount > 1 ? 'outTexDatum = frameValue(firstVector + 4.0, 0.0);' : ''}
  ${hasRowColors(planes) ? 'outTint = vec4(color.rgb, 1.0) * color.a * (alpha > 0.0 && alpha <= 3.4e38 ? min(alpha, 1.0) : 0.0);' : ''}
}`;

export const fragmentShader = (planes: readonly Role[], pageCount: number): string => /* glsl */ `
#pragma phaserTemplate(extensions)
precision highp float;
#pragma phaserTemplate(fragmentDefine)
uniform vec4 uParams[4];
${varyings(planes, pageCount)}
#pragma phaserTemplate(fragmentHeader)

void main() {
#pragma phaserTemplate(fragmentProcess)
  fragColor *= ${hasRowColors(planes) ? 'outTint * ' : ''}uParams[2].z;
#pragma phaserTemplate(alphaProcess)
  gl_FragColor = fragColor;
}`;
