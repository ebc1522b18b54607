import { GlProgram } from 'pixi.js';
import { CORNERS_PER_LINE } from './atlas.js';
import { ROLES } from './columns.js';
import { KILLED_LOCATION } from './gl-columns.js';

const fragment = /* glsl */ `#version 300 es
uniform sampler2D uTexture;
in highp vec2 vUv;
in vec4 vColor;
out vec4 finalColor;

void main() {
  finalColor = texture(uTexture, vUv) * vColor;
}`;

const attributes = ROLES.map(
  (role, location) => `layout(location = ${location}) in ${role === 'color' ? 'vec4' : 'float'} ${role};`,
);

const vertex = /* glsl */ `#version 300 es
${attributes.join('\n')}
layout(location = ${KILLED_LOCATION}) in float killed;

uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec2 uResolution;
uniform vec4 uParams[4];
uniform highp sampler2D uCorners;

out vec2 vUv;
out vec4 vColor;

void main() {
  mat2 matrix = mat2(uParams[0]);
  vec2 translation = uParams[1].xy;
  float timeOffset = uParams[1].z;
  vec4 tint = uParams[2];
  float frameCount = uParams[3].x;
  float hasKills = uParams[3].y;
  bool roundPixels = uParams[3].z > 0.0;

  bool shown = killed * hasKills == 0.0 && frame >= 0.0 && frame < frameCount;
  int index = (shown ? int(frame) : 0) * 4 + gl_VertexID;
  vec4 corner = texelFetch(uCorners, ivec2(index % ${CORNERS_PER_LINE}, index / ${CORNERS_PER_LINE}), 0);

  vec2 turn = vec2(cos(rotation), sin(rotation)) * scale;
  vec2 local = vec2(x, y) + vec2(vx, vy) * timeOffset + mat2(turn, -turn.y, turn.x) * corner.xy;
  vec2 clip = (uProjectionMatrix * (uWorldTransformMatrix * vec3(matrix * local + translation, 1.0))).xy;
  if (roundPixels) clip = floor((clip * 0.5 + 0.5) * uResolution + 0.5) / uResolution * 2.0 - 1.0;

  gl_Position = vec4(shown ? clip : vec2(2.0), 0.0, 1.0);
  vUv = corner.zw;
  vColor = vec4(color.rgb * color.a, color.a) * tint * uWorldColorAlpha;
}`;

/** One program serves every set of roles, so Pixi sends its global uniforms, which boxes, only once a frame. */
export const glProgram = (): GlProgram => GlProgram.from({ name: 'pool-sprites', vertex, fragment });
