import type { Pool, TypedArray } from '../core/index.js';
import { ROLES, type RoleArrays } from './columns.js';

/** A role's attribute location is its place in `ROLES`, and the kill flags come after them. */
export const KILLED_LOCATION = ROLES.length;
const SCALE_LOCATION = ROLES.indexOf('scale');
const COLOR_LOCATION = ROLES.indexOf('color');

interface Attribute {
  buffer: WebGLBuffer;
  /** The column as bytes, which keeps the upload monomorphic. */
  bytes: Uint8Array;
  bytesPerRow: number;
}

function glTypeOf(gl: WebGL2RenderingContext, column: TypedArray): GLenum {
  if (column instanceof Uint8Array) return gl.UNSIGNED_BYTE;
  if (column instanceof Uint16Array) return gl.UNSIGNED_SHORT;
  return column instanceof Uint32Array ? gl.UNSIGNED_INT : gl.FLOAT;
}

/**
 * A pool's columns as instanced attributes. These are plain GL objects, because a Pixi buffer uploads its whole capacity
 * when it is made and boxes a timestamp whenever it is used, and a Pixi geometry cannot leave an attribute out.
 */
export class GlColumns {
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly columns: Attribute[];
  private readonly killFlags: Attribute;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly pool: Pool,
    arrays: RoleArrays,
  ) {
    this.vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.vertexArray);
    this.columns = ROLES.flatMap((role, location) => (arrays[role] ? this.attach(location, arrays[role]) : []));
    this.killFlags = this.attach(KILLED_LOCATION, pool.killFlags);
  }

  /** Uploads the rows in use, and draws a quad for each with the current program. Leaves its vertex array bound. */
  draw(): void {
    const { gl, pool, columns } = this;
    const rows = pool.count;
    for (let index = 0; index < columns.length; index++) this.upload(columns[index], rows);
    if (pool.killCount > 0) this.upload(this.killFlags, rows);
    gl.bindVertexArray(this.vertexArray);
    // What a role reads when it has no column. GL's own default, 0, suits the rest.
    gl.vertexAttrib1f(SCALE_LOCATION, 1);
    gl.vertexAttrib4f(COLOR_LOCATION, 1, 1, 1, 1);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, rows);
  }

  destroy(): void {
    this.gl.deleteVertexArray(this.vertexArray);
    for (const { buffer } of [...this.columns, this.killFlags]) this.gl.deleteBuffer(buffer);
  }

  private attach(location: number, column: TypedArray): Attribute {
    const { gl } = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, column.byteLength, gl.DYNAMIC_DRAW);
    if (location === COLOR_LOCATION) gl.vertexAttribPointer(location, 4, gl.UNSIGNED_BYTE, true, 0, 0);
    else gl.vertexAttribPointer(location, 1, glTypeOf(gl, column), false, 0, 0);
    gl.vertexAttribDivisor(location, 1);
    gl.enableVertexAttribArray(location);
    const bytes = new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
    return { buffer, bytes, bytesPerRow: column.BYTES_PER_ELEMENT };
  }

  private upload({ buffer, bytes, bytesPerRow }: Attribute, rows: number): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, bytes, 0, rows * bytesPerRow);
  }
}
