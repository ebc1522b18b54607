import { DataTexture, RedIntegerFormat, UnsignedIntType, Vector4 } from 'three';
import type { Batch } from '../draw/batch.js';

/** A batch's planes as a texture, and the numbers that a shader needs to read it. It keeps no view of a table. */
export class RowTexture {
  /** The uniforms of both kinds of shader. The texture is replaced when the batch's room changes. */
  readonly texture: { value: DataTexture };
  /** The time offset, the lines of a plane, the base-2 logarithm of the width, and the number of frames. */
  readonly params = { value: new Vector4() };

  constructor(batch: Batch) {
    this.params.value.w = batch.tables[0].frameCount;
    this.texture = { value: this.textureFor(batch) };
  }

  /** Takes what the batch has just prepared. The renderer uploads it at the next draw. */
  update(batch: Batch): void {
    if (this.texture.value.image.data !== batch.staging) this.replaceTexture(batch);
    if (batch.count === 0) return;
    batch.stage();
    this.texture.value.needsUpdate = true;
  }

  dispose(): void {
    this.texture.value.dispose();
  }

  private replaceTexture(batch: Batch): void {
    disposeAfterRender(this.texture.value);
    this.texture.value = this.textureFor(batch);
  }

  private textureFor({ staging, room, planes }: Batch): DataTexture {
    const texture = new DataTexture(staging, room.width, room.lines * planes.length, RedIntegerFormat, UnsignedIntType);
    texture.needsUpdate = true;
    this.params.value.y = room.lines;
    this.params.value.z = Math.log2(room.width);
    return texture;
  }
}

/** On WebGPU, what an earlier pass of this render drew with must last until the render is submitted. */
export function disposeAfterRender(resource: { dispose(): void }): void {
  queueMicrotask(() => resource.dispose());
}
