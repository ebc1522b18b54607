import { Buffer, Geometry, Shader, State, type TextureSource, type WebGPURenderer } from 'pixi.js';
import type { Batch } from './batch.js';
import { gpuProgramFor, isAttribute } from './gpu-shader.js';
import type { Input, InputBuffer } from './inputs.js';
import { GpuAccess, type GpuDrawCall } from './internals.js';
import type { Painter, Subject } from './painter.js';

/** Pixi's buffer is given no data, or it would upload all of it. */
class GpuInputBuffer implements InputBuffer {
  readonly buffer: Buffer;
  private readonly lastWord = new Uint8Array(4);

  constructor(
    private readonly access: GpuAccess,
    readonly input: Input,
    room: number,
  ) {
    const usage = GPUBufferUsage.COPY_DST | (isAttribute(input) ? GPUBufferUsage.VERTEX : GPUBufferUsage.STORAGE);
    this.buffer = new Buffer({ label: `PoolSprites ${input.name}`, size: room * input.bytesPerRow, usage });
  }

  /** WebGPU writes whole words, and a narrow column may end inside one. */
  write(bytes: Uint8Array, byteOffset: number, byteLength: number): void {
    const { access, buffer, lastWord } = this;
    const whole = byteLength & ~3;
    access.write(buffer, 0, bytes, byteOffset, whole);
    if (whole === byteLength) return;
    for (let at = whole; at < byteLength; at++) lastWord[at - whole] = bytes[byteOffset + at];
    access.write(buffer, whole, lastWord, 0, 4);
  }
}

/** Draws on WebGPU. */
export class GpuPainter implements Painter {
  readonly state = State.for2d();
  private readonly access: GpuAccess;
  private readonly batch: Batch;
  private readonly pages: readonly TextureSource[];
  private readonly samplerNames: string[];
  private readonly frameTable: Buffer;
  private room = 0;
  private buffers: GpuInputBuffer[] = [];
  /** Reused until the room changes. */
  private call: GpuDrawCall;

  constructor(
    renderer: WebGPURenderer,
    { batch, atlas }: Subject,
    private readonly params: Float32Array,
  ) {
    this.access = new GpuAccess(renderer);
    this.batch = batch;
    this.pages = atlas.pages;
    this.samplerNames = atlas.pages.map((_, page) => `sampler${page}`);
    this.frameTable = new Buffer({ data: atlas.frameTable, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST });
    this.call = this.makeBuffers();
  }

  paint(): void {
    const { batch, pages, samplerNames } = this;
    if (this.room !== batch.room) this.resize();
    if (batch.count === 0) return;
    const { call } = this;
    batch.upload(this.buffers);
    for (let page = 0; page < pages.length; page++) call.shader.resources[samplerNames[page]] = pages[page].style;
    call.instanceCount = batch.count;
    this.access.draw(call, this.params);
  }

  destroy(): void {
    this.destroyCall();
    for (const { buffer } of this.buffers) buffer.destroy();
    this.frameTable.destroy();
  }

  private resize(): void {
    this.destroyCall();
    // A mask is drawn twice in one render, and the first draw's buffers must last until that is submitted.
    for (const { buffer } of this.buffers) queueMicrotask(() => buffer.destroy());
    this.call = this.makeBuffers();
  }

  private makeBuffers(): GpuDrawCall {
    const { access, batch, pages } = this;
    this.room = batch.room;
    this.buffers = batch.inputs.map((input) => new GpuInputBuffer(access, input, batch.room));
    const resources: Record<string, unknown> = { frameTable: this.frameTable };
    for (const [page, source] of pages.entries()) {
      resources[`page${page}`] = source;
      resources[this.samplerNames[page]] = source.style;
    }
    const geometry = new Geometry();
    for (const { input, buffer } of this.buffers) {
      const format = input.name === 'color' ? 'unorm8x4' : 'float32';
      if (isAttribute(input))
        geometry.addAttribute(input.name, { buffer, format, stride: 4, offset: 0, instance: true });
      else resources[`${input.name}Words`] = buffer;
    }
    const shader = Shader.from({ gpu: gpuProgramFor(batch.inputs, pages.length), resources });
    return { geometry, shader, state: this.state, topology: 'triangle-strip', size: 4, instanceCount: 0 };
  }

  private destroyCall(): void {
    this.call.shader.destroy();
    this.call.geometry.destroy();
  }
}
