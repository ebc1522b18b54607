import { Buffer, BufferUsage, Geometry, Shader, State, type TextureSource, type WebGPURenderer } from 'pixi.js';
import type { Pool, TypedArray } from '../core/index.js';
import { alignUp } from '../core/numbers.js';
import { gpuProgramFor } from './gpu-shader.js';
import type { Painter, Subject } from './painter.js';

/** A column and its copy on the GPU. Pixi's buffer is given no data, or it would upload the whole capacity. */
class ColumnBuffer {
  /** Whole words, as WebGPU demands. The pool pads its columns further than that. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly bytesPerRow: number;
  readonly buffer: Buffer;

  constructor(label: string, column: TypedArray, usage: BufferUsage) {
    this.bytes = new Uint8Array(column.buffer as ArrayBuffer, column.byteOffset, alignUp(column.byteLength, 4));
    this.bytesPerRow = column.BYTES_PER_ELEMENT;
    this.buffer = new Buffer({ label, size: this.bytes.length, usage: usage | BufferUsage.COPY_DST });
  }
}

/**
 * Draws on WebGPU. It allows eight vertex buffers, each stepping by whole words, so the frame column and the kill
 * flags are storage buffers and the other columns are instanced attributes.
 */
export class GpuPainter implements Painter {
  readonly state = State.for2d();
  /** Reused for every frame. */
  private readonly call: Parameters<WebGPURenderer['encoder']['draw']>[0];
  private readonly pool: Pool;
  private readonly source: TextureSource;
  private readonly columns: ColumnBuffer[] = [];
  private readonly killFlags: ColumnBuffer;
  private readonly corners: Buffer;

  constructor(
    private readonly renderer: WebGPURenderer,
    { pool, arrays, atlas }: Subject,
    private readonly params: Float32Array,
  ) {
    this.pool = pool;
    this.source = atlas.source;
    this.killFlags = new ColumnBuffer(`${pool.name}.killed`, pool.killFlags, BufferUsage.STORAGE);
    this.corners = new Buffer({ data: atlas.corners, usage: BufferUsage.STORAGE | BufferUsage.COPY_DST });
    const resources: Record<string, unknown> = {
      uTexture: atlas.source,
      uSampler: atlas.source.style,
      corners: this.corners,
      killFlags: this.killFlags.buffer,
    };
    const geometry = new Geometry();
    for (const [role, column] of Object.entries(arrays)) {
      const usage = role === 'frame' ? BufferUsage.STORAGE : BufferUsage.VERTEX;
      const copy = new ColumnBuffer(`${pool.name}.${role}`, column, usage);
      const format = role === 'color' ? 'unorm8x4' : 'float32';
      if (role === 'frame') resources.frames = copy.buffer;
      else geometry.addAttribute(role, { buffer: copy.buffer, format, stride: 4, offset: 0, instance: true });
      this.columns.push(copy);
    }
    const shader = new Shader({ gpuProgram: gpuProgramFor(arrays, pool.killFlags), resources });
    this.call = { geometry, shader, state: this.state, topology: 'triangle-strip', size: 4, instanceCount: 0 };
  }

  paint(): void {
    const { renderer, pool, columns, call } = this;
    const rows = pool.count;
    for (let index = 0; index < columns.length; index++) this.upload(columns[index], rows);
    if (pool.killCount > 0) this.upload(this.killFlags, rows);
    const { groups, resources } = call.shader;
    groups[0] = renderer.globalUniforms.bindGroup;
    groups[1] = renderer.renderPipes.uniformBatch.getArrayBindGroup(this.params);
    resources.uSampler = this.source.style;
    call.instanceCount = rows;
    renderer.encoder.draw(call);
  }

  destroy(): void {
    this.call.shader.destroy();
    this.call.geometry.destroy();
    for (const { buffer } of [...this.columns, this.killFlags]) buffer.destroy();
    this.corners.destroy();
  }

  private upload({ buffer, bytes, bytesPerRow }: ColumnBuffer, rows: number): void {
    const wholeWordBytes = (rows * bytesPerRow + 3) & ~3;
    this.renderer.gpu.device.queue.writeBuffer(this.renderer.buffer.getGPUBuffer(buffer), 0, bytes, 0, wholeWordBytes);
  }
}
