import type { Arena } from '../../arena/arena.js';
import { alignUp, DEFAULT_ALIGN } from '../../numbers.js';
import type { Words } from '../backends/backend.js';

/**
 * Lays out one formula's copies and lists in the bytes that follow an arena's. Every formula uses the same bytes, since
 * only one runs at a time. An arena that is not in a WebAssembly memory has none.
 */
export class ScratchLayout {
  readonly buffer: ArrayBuffer;
  private end: number;

  constructor(arena: Arena) {
    this.buffer = arena.buffer;
    this.end = arena.internals.wasm ? arena.byteOffset + arena.u8.length : arena.buffer.byteLength;
  }

  /** The address of so many bytes, or `undefined` if they do not fit. */
  take(bytes: number): number | undefined {
    const address = alignUp(this.end, DEFAULT_ALIGN);
    // SIMD code may read a little past the end.
    if (address + bytes + DEFAULT_ALIGN > this.buffer.byteLength) return undefined;
    this.end = address + bytes;
    return address;
  }

  /** The memory from any address on. */
  wordsAt(address: number): Words {
    const { buffer } = this;
    const length = (buffer.byteLength - address) >> 2;
    return { bits: new Int32Array(buffer, address, length), floats: new Float32Array(buffer, address, length) };
  }
}
