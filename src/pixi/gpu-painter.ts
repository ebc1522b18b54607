import { Buffer, Geometry, Shader, State, type TextureSource, type WebGPURenderer } from 'pixi.js';
import type { Batch } from '../draw/batch.js';
import { INDICES_PER_QUAD, quadIndices } from '../draw/quad-indices.js';
import { gpuProgramFor } from './gpu-shader.js';
import { GpuAccess, type GpuDrawCall } from './internals.js';
import type { Painter, Subject } from './painter.js';

/** What is made for one room, and reused until that changes. */
interface GpuRows {
  readonly rows: number;
  /** The planes, in turn. */
  readonly words: Buffer;
  readonly indices: Buffer;
  readonly call: GpuDrawCall;
}

/** Draws on WebGPU. */
export class GpuPainter implements Painter {
  readonly state = State.for2d();
  private readonly access: GpuAccess;
  private readonly batch: Batch;
  private readonly pages: readonly TextureSource[];
  private readonly samplerNames: string[];
  private readonly frameTable: Buffer;
  private rows: GpuRows;

  constructor(
    renderer: WebGPURenderer,
    { batch, atlas }: Subject,
    private readonly params: Float32Array,
  ) {
    this.access = new GpuAccess(renderer);
    this.batch = batch;
    this.pages = atlas.pages;
    this.samplerNames = atlas.pages.map((_, page) => `sampler${page}`);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.frameTable = new Buffer({ data: atlas.frames.corners, usage });
    this.rows = this.makeRows();
  }

  paint(): void {
    const { access, pages, samplerNames } = this;
    const { planes, count, room } = this.batch;
    if (this.rows.rows !== room.rows) this.resize();
    if (count === 0) return;
    const { words, call } = this.rows;
    for (let index = 0; index < planes.length; index++)
      access.write(words, index * room.rows, planes[index].words, count);
    for (let page = 0; page < pages.length; page++) call.shader.resources[samplerNames[page]] = pages[page].style;
    call.size = count * INDICES_PER_QUAD;
    access.draw(call, this.params);
  }

  destroy(): void {
    this.rows.call.shader.destroy();
    destroyBuffers(this.rows);
    this.frameTable.destroy();
  }

  private resize(): void {
    // A mask is drawn twice in one render, and the first draw's buffers must last until that is submitted.
    const old = this.rows;
    old.call.shader.destroy();
    queueMicrotask(() => destroyBuffers(old));
    this.rows = this.makeRows();
  }

  private makeRows(): GpuRows {
    const { roles, room, staging } = this.batch;
    const { STORAGE, INDEX, VERTEX, COPY_DST } = GPUBufferUsage;
    // It is given no data, or Pixi would upload all of that.
    const words = new Buffer({
      label: 'PoolSprites rows',
      size: staging.byteLength,
      usage: STORAGE | VERTEX | COPY_DST,
    });
    const indices = new Buffer({
      label: 'PoolSprites quads',
      data: quadIndices(room.rows),
      usage: INDEX | COPY_DST,
    });
    const resources: Record<string, unknown> = { frameTable: this.frameTable, rows: words };
    for (const [page, source] of this.pages.entries()) {
      resources[`page${page}`] = source;
      resources[this.samplerNames[page]] = source.style;
    }
    const shader = Shader.from({ gpu: gpuProgramFor(roles, this.pages.length), resources });
    // The shader needs no attribute. But Pixi's cache of pipelines confuses a geometry that has none with others.
    const unused = { buffer: words, format: 'uint32', stride: 4, offset: 0, instance: true } as const;
    const geometry = new Geometry({ attributes: { unused }, indexBuffer: indices });
    return {
      rows: room.rows,
      words,
      indices,
      call: { geometry, shader, state: this.state, size: 0, instanceCount: 1 },
    };
  }
}

function destroyBuffers({ words, indices, call }: GpuRows): void {
  call.geometry.destroy();
  indices.destroy();
  words.destroy();
}
