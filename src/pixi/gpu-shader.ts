import type { GpuProgramOptions } from 'pixi.js';
import { TEXELS_PER_FRAME } from './atlas.js';
import { fallbackOf, INPUT_NAMES, type Input, type InputName } from './inputs.js';

const VERTEX_BUFFERS = 8;

/** WebGPU allows eight vertex buffers, each stepping by whole words. The other inputs are storage buffers. */
export const isAttribute = (input: Input): boolean => input.location < VERTEX_BUFFERS;

const typeOf = (name: InputName): string => (name === 'color' ? 'vec4f' : 'f32');

/** WGSL that reads one row from an input's storage array of words. */
function readRow({ name, isFloat, bytesPerRow }: Input): string {
  if (isFloat) return `bitcast<f32>(${name}Words[row])`;
  const bits = bytesPerRow * 8;
  return `f32(extractBits(${name}Words[row / ${32 / bits}u], row % ${32 / bits}u * ${bits}u, ${bits}u))`;
}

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

/** The program for one set of inputs. One without a column is a constant, which the compiler folds away. */
export function gpuProgramFor(inputs: readonly Input[], pageCount: number): GpuProgramOptions {
  // An input keeps its location in every variant, because Pixi caches vertex layouts by location and not by name.
  const attributes = inputs
    .filter(isAttribute)
    .map(({ name, location }) => `@location(${location}) ${name}: ${typeOf(name)}, `);
  const stored = inputs.filter((input) => !isAttribute(input));
  const leftOut = INPUT_NAMES.filter((name) => !inputs.some((input) => input.name === name));
  const values = [
    ...stored.map((input) => `let ${input.name} = ${readRow(input)};`),
    ...leftOut.map((name) => `let ${name} = ${typeOf(name)}(${fallbackOf(name)});`),
  ];
  const pages = Array.from({ length: pageCount }, (_, page) => page);
  const bindings = [
    storageBinding('frameTable', 'vec4f'),
    ...stored.map(({ name }) => storageBinding(`${name}Words`, 'u32')),
    ...pages.flatMap(pageBindings),
  ];
  const samples = pages.map((page) => {
    const sample = `textureSampleGrad(page${page}, sampler${page}, uv, across, down)`;
    return `${page > 0 ? `case ${page}u` : 'default'}: { return ${sample} * color; }`;
  });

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
  hidesRows: f32,
  roundPixels: f32,
}

struct Varyings {
  @builtin(position) position: vec4<f32>,
  @location(0) uv: vec2<f32>,
  @location(1) color: vec4<f32>,
  @location(2) @interpolate(flat) page: u32,
}

@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> params: Params;
${bindings.map(({ wgsl }, at) => `@group(2) @binding(${at}) ${wgsl};`).join('\n')}

@vertex
fn mainVertex(${attributes.join('')}@builtin(vertex_index) vertex: u32, @builtin(instance_index) row: u32) -> Varyings {
  ${values.join('\n  ')}

  let shown = state * params.hidesRows == 0.0 && frame >= 0.0 && frame < params.frameCount;
  let firstTexel = select(0u, u32(frame), shown) * ${TEXELS_PER_FRAME}u;
  let corner = frameTable[firstTexel + vertex];

  let turn = vec2f(cos(rotation), sin(rotation));
  let offset = mat2x2f(turn, vec2f(-turn.y, turn.x)) * (corner.xy * vec2f(scaleX, scaleY) * scale);
  let local = vec2f(x, y) + vec2f(vx, vy) * params.timeOffset + offset;
  let inGroup = mat2x2f(params.matrix.xy, params.matrix.zw) * local + params.translation;
  var clip = (globalUniforms.uProjectionMatrix * (globalUniforms.uWorldTransformMatrix * vec3f(inGroup, 1.0))).xy;
  if (params.roundPixels > 0.0) {
    clip = floor((clip * 0.5 + 0.5) * globalUniforms.uResolution + 0.5) / globalUniforms.uResolution * 2.0 - 1.0;
  }

  let tinted = color * params.tint / 255.0;
  let opacity = tinted.a * select(0.0, min(alpha, 1.0), alpha > 0.0);
  return Varyings(
    vec4f(select(vec2f(2.0), clip, shown), 0.0, 1.0),
    corner.zw,
    vec4f(tinted.rgb * opacity, opacity) * globalUniforms.uWorldColorAlpha,
    u32(frameTable[firstTexel + 4u].x),
  );
}

@fragment
fn mainFragment(varyings: Varyings) -> @location(0) vec4<f32> {
  let uv = varyings.uv;
  let color = varyings.color;
  let across = dpdx(uv);
  let down = dpdy(uv);
  switch varyings.page {
    ${samples.join('\n    ')}
  }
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
