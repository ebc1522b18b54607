import {
  BufferImageSource,
  BufferUsage,
  Geometry,
  Shader,
  type TextureSource,
  type VertexFormat,
  type WebGLRenderer,
} from 'pixi.js';
import type { Pool, TypedArray } from '../core/index.js';
import { CORNERS_PER_LINE } from './atlas.js';
import { glProgramFor } from './gl-shader.js';
import { ColumnBuffer, createDrawCall, type DrawCall, type Painter, type Subject } from './painter.js';

/** Where Pixi's own meshes keep the global uniforms on WebGL. */
const GLOBALS_GROUP = 100;

/** Pixi has no format for a lone byte or short, so those are read as overlapping pairs whose second half is unused. */
function formatOf(role: string, column: TypedArray): VertexFormat {
  if (role === 'color') return 'unorm8x4';
  if (column instanceof Uint8Array) return 'uint8x2';
  if (column instanceof Uint16Array) return 'uint16x2';
  return column instanceof Uint32Array ? 'uint32' : 'float32';
}

/** Draws on WebGL 2, with every column as an instanced attribute. */
export class GlPainter implements Painter {
  readonly call: DrawCall;
  private readonly pool: Pool;
  private readonly columns: ColumnBuffer[];
  private readonly killFlags: ColumnBuffer;
  private readonly corners: TextureSource;

  constructor(
    private readonly renderer: WebGLRenderer,
    { pool, arrays, atlas }: Subject,
    params: Float32Array,
  ) {
    const geometry = new Geometry();
    geometry.autoGarbageCollect = false;
    const attach = (role: string, column: TypedArray): ColumnBuffer => {
      const copy = new ColumnBuffer(`${pool.name}.${role}`, column, BufferUsage.VERTEX);
      const format = formatOf(role, column);
      geometry.addAttribute(role, { buffer: copy.buffer, format, stride: copy.bytesPerRow, offset: 0, instance: true });
      return copy;
    };
    this.pool = pool;
    this.columns = Object.entries(arrays).map(([role, column]) => attach(role, column));
    this.killFlags = attach('killed', pool.killFlags);
    this.corners = new BufferImageSource({
      resource: atlas.corners,
      width: CORNERS_PER_LINE,
      height: atlas.corners.length / 4 / CORNERS_PER_LINE,
      format: 'rgba32float',
      scaleMode: 'nearest',
      alphaMode: 'no-premultiply-alpha',
    });
    const resources = {
      uTexture: atlas.source,
      uCorners: this.corners,
      params: { uParams: { value: params, type: 'vec4<f32>', size: params.length / 4 } },
    };
    this.call = createDrawCall(geometry, new Shader({ glProgram: glProgramFor(arrays), resources }));
  }

  paint(): void {
    const { renderer, pool, columns, call } = this;
    const rows = pool.count;
    for (let index = 0; index < columns.length; index++) this.upload(columns[index], rows);
    if (pool.killCount > 0) this.upload(this.killFlags, rows);
    call.shader.groups[GLOBALS_GROUP] = renderer.globalUniforms.bindGroup;
    call.instanceCount = rows;
    renderer.encoder.draw(call);
  }

  destroy(): void {
    this.call.shader.destroy();
    this.call.geometry.destroy(true);
    this.corners.destroy();
  }

  private upload({ buffer, bytes, bytesPerRow }: ColumnBuffer, rows: number): void {
    const { gl } = this.renderer;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.renderer.buffer.updateBuffer(buffer).buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, bytes, 0, rows * bytesPerRow);
  }
}
