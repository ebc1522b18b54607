import { Buffer, BufferUsage, type Geometry, type Shader, State, type Topology } from 'pixi.js';
import type { Pool, TypedArray } from '../core/index.js';
import { alignUp } from '../core/numbers.js';
import type { Atlas } from './atlas.js';
import type { RoleArrays } from './columns.js';

/** What a `PoolSprites` shows. */
export interface Subject {
  readonly pool: Pool;
  readonly arrays: RoleArrays;
  readonly atlas: Atlas;
}

/**
 * A column and its copy on the GPU. The Pixi buffer is given no data, or Pixi would upload the whole capacity whenever
 * it creates the buffer.
 */
export class ColumnBuffer {
  /** Whole words, which WebGPU needs. The pool pads its columns further than that. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly bytesPerRow: number;
  readonly buffer: Buffer;

  constructor(label: string, column: TypedArray, usage: BufferUsage) {
    this.bytes = new Uint8Array(column.buffer as ArrayBuffer, column.byteOffset, alignUp(column.byteLength, 4));
    this.bytesPerRow = column.BYTES_PER_ELEMENT;
    // A word more, because WebGL reads a narrow column in pairs.
    this.buffer = new Buffer({ label, size: this.bytes.length + 4, usage: usage | BufferUsage.COPY_DST });
    this.buffer.autoGarbageCollect = false;
  }
}

export interface DrawCall {
  geometry: Geometry;
  shader: Shader;
  state: State;
  topology: Topology;
  size: number;
  instanceCount: number;
}

export const createDrawCall = (geometry: Geometry, shader: Shader): DrawCall => ({
  geometry,
  shader,
  state: State.for2d(),
  topology: 'triangle-strip',
  size: 4,
  instanceCount: 0,
});

/** Everything that one `PoolSprites` keeps on one renderer. */
export interface Painter {
  /** Reused for every frame. */
  readonly call: DrawCall;
  /** Uploads the rows in use and draws them. */
  paint(): void;
  destroy(): void;
}
