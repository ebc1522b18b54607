import type { Batch } from './batch.js';
import { INPUT_NAMES, type Input, type InputBuffer, type InputName } from './inputs.js';

/** These may be narrower than a word. The shader gets the word that holds a row, and takes the row's bits out. */
export const isReadAsWord = (name: InputName): boolean => name === 'frame' || name === 'state';

class GlInputBuffer implements InputBuffer {
  readonly buffer: WebGLBuffer;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly input: Input,
    room: number,
  ) {
    this.buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, room * input.bytesPerRow, gl.DYNAMIC_DRAW);
  }

  write(bytes: Uint8Array, byteOffset: number, byteLength: number): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, bytes, byteOffset, byteLength);
  }
}

/**
 * A batch's inputs as instanced attributes. These are plain GL objects, because a Pixi buffer uploads its whole size
 * when it is made, and boxes a timestamp whenever it is used.
 */
export class GlColumns {
  readonly room: number;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly buffers: GlInputBuffer[];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly batch: Batch,
  ) {
    this.room = batch.room;
    this.buffers = batch.inputs.map((input) => new GlInputBuffer(gl, input, batch.room));
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    for (const [location, name] of INPUT_NAMES.entries()) {
      // An input without a column is fed `x`, and the shader ignores it. Left off, it would read the context's generic
      // value, which other code can change, even to a type that fails the draw.
      const { buffer, input } = this.buffers.find((each) => each.input.name === name) ?? this.buffers[0];
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      // Every stride is 4: for any other, ANGLE on Metal converts the whole buffer after each change.
      if (isReadAsWord(name)) gl.vertexAttribIPointer(location, 1, gl.UNSIGNED_INT, 4, 0);
      else if (name === 'color') gl.vertexAttribPointer(location, 4, gl.UNSIGNED_BYTE, true, 4, 0);
      else gl.vertexAttribPointer(location, 1, gl.FLOAT, false, 4, 0);
      gl.vertexAttribDivisor(location, 4 / input.bytesPerRow);
      gl.enableVertexAttribArray(location);
    }
  }

  /** Uploads the batch, and draws a quad for each instance with the current program. Leaves its vertex array bound. */
  draw(): void {
    const { gl, batch } = this;
    batch.upload(this.buffers);
    gl.bindVertexArray(this.vertexArray);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.count);
  }

  destroy(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    for (const { buffer } of this.buffers) this.gl.deleteBuffer(buffer);
  }
}
