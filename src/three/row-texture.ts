import { DataTexture, RedIntegerFormat, UnsignedIntType, Vector2 } from 'three';
import type { Batch } from '../draw/batch.js';

/** A batch's planes as a texture, for a shader that finds its row from the vertex's number. */
export class RowTexture {
  readonly texture = new DataTexture(null, 1, 1, RedIntegerFormat, UnsignedIntType);
  /** The lines of a plane, and the base-2 logarithm of the width. */
  readonly layout = new Vector2();

  constructor(batch: Batch) {
    this.resize(batch);
  }

  /** Takes what the batch has just prepared. The renderer uploads it at the next draw. */
  update(batch: Batch): void {
    if (this.texture.image.data !== batch.staging) this.resize(batch);
    if (batch.count === 0) return;
    batch.stage();
    this.texture.needsUpdate = true;
  }

  private resize({ staging, room, planes }: Batch): void {
    // A texture can change its size only after this.
    this.texture.dispose();
    this.texture.image = { data: staging, width: room.width, height: room.lines * planes.length };
    this.texture.needsUpdate = true;
    this.layout.set(room.lines, Math.log2(room.width));
  }
}
