import type { TypedArray } from '../core/index.js';
import type { Role } from './columns.js';

/** What the shaders read for each row: every role but `order`, and the row's state. */
export type InputName = Exclude<Role, 'order'> | 'state';

/** Their places here are their attribute locations. WebGPU has vertex buffers for the first eight. */
export const INPUT_NAMES: readonly InputName[] = [
  'x',
  'y',
  'rotation',
  'scale',
  'color',
  'alpha',
  'vx',
  'vy',
  'scaleX',
  'scaleY',
  'frame',
  'state',
];

/** What an input reads when it has no column, as a literal of both shader languages. */
export const fallbackOf = (name: InputName): string => (/^scale|color|alpha/.test(name) ? '1.0' : '0.0');

/** One column on its way to the GPU. */
export class Input {
  readonly location: number;
  readonly bytesPerRow: number;
  readonly isFloat: boolean;
  /** Uploads take these, which keeps them monomorphic. */
  readonly bytes: Uint8Array;
  /** Each row's bits, so that one loop gathers floats and colours alike. */
  readonly bits: Uint8Array | Uint16Array | Int32Array;

  constructor(
    readonly name: InputName,
    column: TypedArray,
  ) {
    const { buffer, byteOffset, byteLength, length } = column;
    this.location = INPUT_NAMES.indexOf(name);
    this.bytesPerRow = column.BYTES_PER_ELEMENT;
    this.isFloat = column instanceof Float32Array;
    this.bytes = new Uint8Array(buffer, byteOffset, byteLength);
    this.bits = this.bytesPerRow === 4 ? new Int32Array(buffer, byteOffset, length) : (column as Uint8Array);
  }
}

/** An input's copy on the GPU. */
export interface InputBuffer {
  readonly input: Input;
  /** Overwrites its start. */
  write(bytes: Uint8Array, byteOffset: number, byteLength: number): void;
}
