import type { GpuProgramOptions } from 'pixi.js';
import { VECTORS_PER_FRAME } from '../draw/frame-table.js';
import { HIDDEN_FROM_X } from '../draw/plane.js';
import type { Role } from '../draw/roles.js';
import { type Dialect, declareRoles, hasRowColors, spriteCornerSource } from '../draw/shader-roles.js';
import { SPRITE_ROLES } from '../draw/sprite-roles.js';

const WGSL: Dialect = {
  declare: (type, name, value) => `let ${name}: ${type === 'vec4' ? 'vec4f' : 'f32'} = ${value};`,
  readFloat: (plane) => `bitcast<f32>(rows[row + ${plane}u * planeLength])`,
  readColor: (plane) => `unpack4x8unorm(rows[row + ${plane}u * planeLength])`,
};

interface Binding {
  wgsl: string;
  layout: Omit<GPUBindGroupLayoutEntry, 'binding'>;
}

const storageBinding = (name: string, type: string): Binding => ({
  wgsl: `var<storage, read> ${name}: array<${type}>`,
  layout: { visibility: GPUShaderStage.VERTEX, buffer: { type: 'read-only-storage' } },
});

const pageBindings = (page: number): Binding[] => [
  { wgsl: `var page${page}: texture_2d<f32>`, layout: { visibility: GPUShaderStage.FRAGMENT, texture: {} } },
  { wgsl: `var sampler${page}: sampler`, layout: { visibility: GPUShaderStage.FRAGMENT, sampler: {} } },
];

/** The program for one set of roles. */
export function gpuProgramFor(planes: readonly Role[], pageCount: number): GpuProgramOptions {
  const pages = Array.from({ length: pageCount }, (_, page) => page);
  const bindings = [
    storageBinding('frameTable', 'vec4f'),
    storageBinding('rows', 'u32'),
    ...pages.flatMap(pageBindings),
  ];
  const ifColors = (source: string): string => (hasRowColors(planes) ? source : '');
  const ifPages = (source: string): string => (pageCount > 1 ? source : '');
  const samples = pages.map((page) => {
    const sample = `textureSampleGrad(page${page}, sampler${page}, uv, across, down)`;
    return `${page > 0 ? `case ${page}u` : 'default'}: { return ${sample} * color; }`;
  });
  const sampleAnyPage = `let across = dpdx(uv);
  let down = dpdy(uv);
  switch varyings.page {
    ${samples.join('\n    ')}
  }`;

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
  roundPixels: f32,
  tint: vec4<f32>,
  frameCount: f32,
  roomRows: f32,
}

struct Varyings {
  @builtin(position) position: vec4<f32>,
  @location(0) uv: vec2<f32>,
  ${ifColors('@location(1) color: vec4<f32>,')}
  ${ifPages('@location(2) @interpolate(flat) page: u32,')}
}

@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> params: Params;
${bindings.map(({ wgsl }, at) => `@group(2) @binding(${at}) ${wgsl};`).join('\n')}

fn tint() -> vec4<f32> {
  return params.tint * globalUniforms.uWorldColorAlpha;
}

@vertex
fn mainVertex(@location(0) unused: u32, @builtin(vertex_index) vertex: u32) -> Varyings {
  let row = vertex / 4u;
  let planeLength = u32(params.roomRows);
  let timeOffset = params.timeOffset;
  ${declareRoles(SPRITE_ROLES, planes, WGSL)}

  let shown = x < ${HIDDEN_FROM_X} && frame >= 0.0 && frame < params.frameCount;
  let firstVector = select(0u, u32(frame), shown) * ${VECTORS_PER_FRAME}u;
  let corner = frameTable[firstVector + vertex % 4u];

  let local = ${spriteCornerSource(planes)};
  let inGroup = mat2x2f(params.matrix.xy, params.matrix.zw) * local + params.translation;
  var clip = (globalUniforms.uProjectionMatrix * (globalUniforms.uWorldTransformMatrix * vec3f(inGroup, 1.0))).xy;
  if (params.roundPixels > 0.0) {
    clip = floor((clip * 0.5 + 0.5) * globalUniforms.uResolution + 0.5) / globalUniforms.uResolution * 2.0 - 1.0;
  }

  return Varyings(
    vec4f(select(vec2f(2.0), clip, shown), 0.0, 1.0),
    corner.zw,
    ${ifColors('vec4f(color.rgb, 1.0) * (color.a * select(0.0, min(alpha, 1.0), alpha > 0.0)) * tint(),')}
    ${ifPages('u32(frameTable[firstVector + 4u].x),')}
  );
}

@fragment
fn mainFragment(varyings: Varyings) -> @location(0) vec4<f32> {
  let uv = varyings.uv;
  let color = ${ifColors('varyings.color') || 'tint()'};
  ${ifPages(sampleAnyPage) || 'return textureSample(page0, sampler0, uv) * color;'}
}`;
  // As in Pixi's own programs, with which these bind groups are shared.
  const uniforms = [{ binding: 0, visibility: GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, buffer: {} }];
  return {
    name: 'pool-sprites',
    // Older versions of Pixi leave storage buffers out of the layout that they read from the source.
    gpuLayout: [uniforms, uniforms, bindings.map(({ layout }, binding) => ({ binding, ...layout }))],
    vertex: { source, entryPoint: 'mainVertex' },
    fragment: { source, entryPoint: 'mainFragment' },
  };
}
