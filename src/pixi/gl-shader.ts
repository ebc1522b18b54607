import type { GlProgramOptions } from 'pixi.js';
import { TEXELS_PER_FRAME, TEXELS_PER_LINE } from './atlas.js';
import { isReadAsWord } from './gl-columns.js';
import { fallbackOf, INPUT_NAMES, type InputName } from './inputs.js';

const typeOf = (name: InputName): string => (isReadAsWord(name) ? 'uint' : name === 'color' ? 'vec4' : 'float');

function vertexShader(pageCount: number): string {
  const attributes = INPUT_NAMES.map((name, at) => `layout(location = ${at}) in ${typeOf(name)} a_${name};`);
  const values = INPUT_NAMES.map((name, at) => {
    const type = typeOf(name);
    return `${type} ${name} = (inputMask & ${1 << at}) != 0 ? a_${name} : ${type}(${fallbackOf(name)});`;
  });
  return /* glsl */ `#version 300 es
precision highp float;
precision highp int;
${attributes.join('\n')}

uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec2 uResolution;
uniform vec4 uParams[4];
uniform highp sampler2D uFrameTable;

out vec2 vUv;
out vec4 vColor;
out float vPage;

float rowOf(uint word, int bits) {
  return float((word >> (gl_InstanceID * bits & 31)) & (0xffffffffu >> (32 - bits)));
}

vec4 frameTexel(int index) {
  return texelFetch(uFrameTable, ivec2(index % ${TEXELS_PER_LINE}, index / ${TEXELS_PER_LINE}), 0);
}

void main() {
  mat2 matrix = mat2(uParams[0]);
  vec2 translation = uParams[1].xy;
  float timeOffset = uParams[1].z;
  int inputMask = int(uParams[1].w);
  vec4 tint = uParams[2] / 255.0;
  float frameCount = uParams[3].x;
  float hidesRows = uParams[3].y;
  bool roundPixels = uParams[3].z > 0.0;
  int frameBits = int(uParams[3].w);
  ${values.join('\n  ')}

  float index = frameBits == 0 ? uintBitsToFloat(frame) : rowOf(frame, frameBits);
  bool shown = rowOf(state, 8) * hidesRows == 0.0 && index >= 0.0 && index < frameCount;
  int firstTexel = (shown ? int(index) : 0) * ${TEXELS_PER_FRAME};
  vec4 corner = frameTexel(firstTexel + gl_VertexID);

  vec2 turn = vec2(cos(rotation), sin(rotation));
  vec2 offset = mat2(turn, -turn.y, turn.x) * (corner.xy * vec2(scaleX, scaleY) * scale);
  vec2 local = vec2(x, y) + vec2(vx, vy) * timeOffset + offset;
  vec2 clip = (uProjectionMatrix * (uWorldTransformMatrix * vec3(matrix * local + translation, 1.0))).xy;
  if (roundPixels) clip = floor((clip * 0.5 + 0.5) * uResolution + 0.5) / uResolution * 2.0 - 1.0;

  gl_Position = vec4(shown ? clip : vec2(2.0), 0.0, 1.0);
  vUv = corner.zw;
  float opacity = color.a * tint.a * (alpha > 0.0 ? min(alpha, 1.0) : 0.0);
  vColor = vec4(color.rgb * tint.rgb * opacity, opacity) * uWorldColorAlpha;
  vPage = ${pageCount > 1 ? 'frameTexel(firstTexel + 4).x' : '0.0'};
}`;
}

function fragmentShader(pageCount: number): string {
  const pages = Array.from({ length: pageCount }, (_, page) => page);
  const samples = pages.map(
    (page) => `${page < pageCount - 1 ? `if (vPage < ${page}.5) ` : ''}texel = texture(uPage${page}, vUv);`,
  );
  return /* glsl */ `#version 300 es
${pages.map((page) => `uniform sampler2D uPage${page};`).join('\n')}
in highp vec2 vUv;
in vec4 vColor;
in float vPage;
out vec4 finalColor;

void main() {
  vec4 texel;
  ${samples.join('\n  else ')}
  finalColor = texel * vColor;
}`;
}

/** One program serves every set of roles, so Pixi sends its global uniforms, which boxes, only once a frame. */
export const glProgramFor = (pageCount: number): GlProgramOptions => ({
  name: 'pool-sprites',
  vertex: vertexShader(pageCount),
  fragment: fragmentShader(pageCount),
});
