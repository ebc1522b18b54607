import type { Batch } from '../draw/batch.js';
import { INDICES_PER_QUAD, quadIndices } from '../draw/quad-indices.js';

/**
 * A batch's planes in one texture, and a quad for each row of its room. These are plain GL objects, because Pixi
 * uploads a texture only as a whole and from one array.
 */
export class GlRows {
  /** The room that they were made for. */
  readonly rows: number;
  private readonly texture: WebGLTexture;
  private readonly indices: WebGLBuffer;
  private readonly vertexArray: WebGLVertexArrayObject;

  /** Leaves its vertex array bound, and its texture on the active unit. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly batch: Batch,
  ) {
    const { rows, width, lines } = batch.room;
    this.rows = rows;
    this.texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R32UI, width, lines * batch.planes.length);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.vertexArray = gl.createVertexArray();
    this.indices = gl.createBuffer();
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(rows), gl.STATIC_DRAW);
  }

  /** Uploads the batch on the active unit, and draws it with the current program. Leaves its vertex array bound. */
  draw(): void {
    const { gl } = this;
    const { planes, count, room } = this.batch;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    for (let index = 0; index < planes.length; index++) this.upload(planes[index].words, index * room.lines);
    gl.bindVertexArray(this.vertexArray);
    gl.drawElements(gl.TRIANGLES, count * INDICES_PER_QUAD, gl.UNSIGNED_INT, 0);
  }

  destroy(): void {
    const { gl } = this;
    gl.deleteVertexArray(this.vertexArray);
    gl.deleteBuffer(this.indices);
    gl.deleteTexture(this.texture);
  }

  /** The whole lines, and then the rest: a column may end inside a line. */
  private upload(words: Uint32Array, top: number): void {
    const { gl } = this;
    const { count, room } = this.batch;
    const rest = count % room.width;
    const lines = (count - rest) / room.width;
    const { TEXTURE_2D, RED_INTEGER, UNSIGNED_INT } = gl;
    if (lines > 0) gl.texSubImage2D(TEXTURE_2D, 0, 0, top, room.width, lines, RED_INTEGER, UNSIGNED_INT, words, 0);
    if (rest > 0)
      gl.texSubImage2D(TEXTURE_2D, 0, 0, top + lines, rest, 1, RED_INTEGER, UNSIGNED_INT, words, count - rest);
  }
}
