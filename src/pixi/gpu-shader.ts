import { GpuProgram } from 'pixi.js';
import { ROLES, type Role, type RoleArrays } from './columns.js';

/** WGSL that reads one row from a storage array of words. */
function readRow(words: string, column: ArrayBufferView & { BYTES_PER_ELEMENT: number }): string {
  if (column instanceof Float32Array) return `bitcast<f32>(${words}[row])`;
  const bits = column.BYTES_PER_ELEMENT * 8;
  return `f32(extractBits(${words}[row / ${32 / bits}u], row % ${32 / bits}u * ${bits}u, ${bits}u))`;
}

/** The program for one set of roles. A role that is left out is a constant, which the compiler folds away. */
export function gpuProgramFor(arrays: RoleArrays, killFlags: Uint8Array): GpuProgram {
  // A role keeps its location in every variant, because Pixi caches vertex layouts by location and not by name.
  const attributes = ROLES.map((role, location) =>
    arrays[role] && role !== 'frame' ? `@location(${location}) ${role}: ${role === 'color' ? 'vec4f' : 'f32'}, ` : '',
  );
  const fallback = (role: Role, value: string): string => (arrays[role] ? '' : `let ${role} = ${value};`);

  const source = /* wgsl */ `
struct GlobalUniforms {
  uProjectionMatrix: mat3x3<f32>,
  uWorldTransformMatrix: mat3x3<f32>,
  uWorldColorAlpha: vec4<f32>,
  uResolution: vec2<f32>,
}

struct Params {
  matrix: vec4<f32>,
  translation: vec2<f32>,
  timeOffset: f32,
  tint: vec4<f32>,
  frameCount: f32,
  hasKills: f32,
  roundPixels: f32,
}

struct Varyings {
  @builtin(position) position: vec4<f32>,
  @location(0) uv: vec2<f32>,
  @location(1) color: vec4<f32>,
}

@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> params: Params;
@group(2) @binding(0) var uTexture: texture_2d<f32>;
@group(2) @binding(1) var uSampler: sampler;
@group(2) @binding(2) var<storage, read> corners: array<vec4f>;
@group(2) @binding(3) var<storage, read> killFlags: array<u32>;
${arrays.frame ? '@group(2) @binding(4) var<storage, read> frames: array<u32>;' : ''}

@vertex
fn mainVertex(${attributes.join('')}@builtin(vertex_index) vertex: u32, @builtin(instance_index) row: u32) -> Varyings {
  ${fallback('rotation', '0.0')}
  ${fallback('scale', '1.0')}
  ${fallback('color', 'vec4f(1.0)')}
  ${fallback('vx', '0.0')}
  ${fallback('vy', '0.0')}
  let frame = ${arrays.frame ? readRow('frames', arrays.frame) : '0.0'};
  let killed = ${readRow('killFlags', killFlags)};

  let shown = killed * params.hasKills == 0.0 && frame >= 0.0 && frame < params.frameCount;
  let corner = corners[select(0u, u32(frame), shown) * 4u + vertex];

  let turn = vec2f(cos(rotation), sin(rotation)) * scale;
  let local = vec2f(x, y) + vec2f(vx, vy) * params.timeOffset + mat2x2f(turn, vec2f(-turn.y, turn.x)) * corner.xy;
  let inGroup = mat2x2f(params.matrix.xy, params.matrix.zw) * local + params.translation;
  var clip = (globalUniforms.uProjectionMatrix * (globalUniforms.uWorldTransformMatrix * vec3f(inGroup, 1.0))).xy;
  if (params.roundPixels > 0.0) {
    clip = floor((clip * 0.5 + 0.5) * globalUniforms.uResolution + 0.5) / globalUniforms.uResolution * 2.0 - 1.0;
  }

  return Varyings(
    vec4f(select(vec2f(2.0), clip, shown), 0.0, 1.0),
    corner.zw,
    vec4f(color.rgb * color.a, color.a) * params.tint * globalUniforms.uWorldColorAlpha,
  );
}

@fragment
fn mainFragment(@location(0) uv: vec2<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
  return textureSample(uTexture, uSampler, uv) * color;
}`;
  return GpuProgram.from({
    name: 'pool-sprites',
    vertex: { source, entryPoint: 'mainVertex' },
    fragment: { source, entryPoint: 'mainFragment' },
  });
}
