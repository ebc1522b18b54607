import {
  BufferAttribute,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three';
import type { Batch } from '../draw/batch.js';

// A mesh's rows are instanced attributes. Reading a texture instead, at every vertex, took a fifth longer without a GPU.

const PREFIX = 'poolRow';
/** What every WebGL 2 allows. */
const MAX_ATTRIBUTES = 16;

/** A batch's planes as attributes of a geometry. */
export interface RowAttributes {
  /** How many planes each attribute holds. */
  readonly lanes: 1 | 4;
  /** Takes what the batch has just prepared. */
  update(batch: Batch): void;
}

export const attributeName = (lanes: number, plane: number): string => `${PREFIX}${lanes}x${Math.floor(plane / lanes)}`;

/** An attribute for each plane, which is mostly the column itself. */
export class SeparateAttributes implements RowAttributes {
  readonly lanes = 1;
  private attributes: InstancedBufferAttribute[] = [];

  constructor(
    private readonly geometry: BufferGeometry,
    batch: Batch,
  ) {
    this.attach(batch);
  }

  update(batch: Batch): void {
    const { planes, room } = batch;
    if (this.attributes[0].count !== room.rows) {
      this.geometry.dispose();
      this.attach(batch);
    }
    if (batch.count === 0) return;
    for (let index = 0; index < planes.length; index++) {
      // An attribute's array must keep its length, and a column may end before the room does.
      if (planes[index].words.length < room.rows) planes[index].stage();
      this.attributes[index].array = planes[index].words;
      this.attributes[index].needsUpdate = true;
    }
  }

  private attach({ planes, room, staging }: Batch): void {
    this.attributes = planes.map((_, plane) => {
      const attribute = new InstancedBufferAttribute(staging.subarray(0, room.rows), 1).setUsage(DynamicDrawUsage);
      this.geometry.setAttribute(attributeName(this.lanes, plane), attribute);
      return attribute;
    });
  }
}

/** Each row's words side by side in one buffer, which takes a copy but fits WebGPU's eight buffers with any roles. */
export class InterleavedAttributes implements RowAttributes {
  readonly lanes = 4;
  private buffer: InstancedInterleavedBuffer;

  constructor(
    private readonly geometry: BufferGeometry,
    batch: Batch,
  ) {
    this.buffer = this.attach(batch);
  }

  update(batch: Batch): void {
    const { planes, room, count } = batch;
    if (this.buffer.count !== room.rows) {
      this.geometry.dispose();
      this.buffer = this.attach(batch);
    }
    if (count === 0) return;
    for (let plane = 0; plane < planes.length; plane++) this.interleave(planes[plane].words, count, plane);
    this.buffer.needsUpdate = true;
  }

  private interleave(words: Uint32Array, count: number, plane: number): void {
    const { array, stride } = this.buffer;
    for (let row = 0, at = plane; row < count; row++, at += stride) array[at] = words[row];
  }

  private attach({ planes, room }: Batch): InstancedInterleavedBuffer {
    const { lanes } = this;
    const stride = Math.ceil(planes.length / lanes) * lanes;
    const buffer = new InstancedInterleavedBuffer(new Uint32Array(room.rows * stride), stride);
    for (let plane = 0; plane < stride; plane += lanes) {
      this.geometry.setAttribute(attributeName(lanes, plane), new InterleavedBufferAttribute(buffer, lanes, plane));
    }
    return buffer;
  }
}

export function attributesForWebGl(geometry: BufferGeometry, batch: Batch): RowAttributes {
  const fitsApart = Object.keys(ownAttributesOf(geometry)).length + batch.planes.length <= MAX_ATTRIBUTES;
  return new (fitsApart ? SeparateAttributes : InterleavedAttributes)(geometry, batch);
}

/** The attributes that are not rows. */
export function ownAttributesOf({ attributes }: BufferGeometry): BufferGeometry['attributes'] {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => !name.startsWith(PREFIX)));
}

/**
 * An instanced copy of `source`. `WebGLRenderer` uploads attributes before it calls any hook of an object, so the copy
 * starts with a dummy attribute whose version the renderer reads first, once in each render. That calls `beforeUpload`.
 */
export function instancedCopyOf(source: BufferGeometry, beforeUpload: () => void): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry().copy(source as InstancedBufferGeometry);
  const trigger = Object.defineProperty(new BufferAttribute(new Float32Array(1), 1), 'version', {
    get(): number {
      beforeUpload();
      return 0;
    },
  });
  geometry.attributes = { [`${PREFIX}Trigger`]: trigger, ...ownAttributesOf(geometry) };
  geometry.instanceCount = 0;
  return geometry;
}
