// Sizes are for Chrome's compressed pointers: 12 bytes of header and 4 for each field or element.

/** 32 bytes. */
export function makeBullet(id: number) {
  const speed = id & 7;
  return { id, speed, x: 1, y: 2, life: 3 };
}

/** 64 bytes. */
export const makeSpark = (a: number) => ({ a, b: a, c: a, d: a, e: a, f: a, g: a, h: a, i: a, j: a, k: a, l: a, m: a });

/** 8,024 bytes. */
export function makeTrail() {
  return new Array(2000);
}

// Kept at load, as libraries do, so that replacing the global would not see it.
const Floats = Float32Array;

/** 40,000 bytes of backing store. */
export function makeVertices() {
  return new Floats(10_000);
}

export class Atlas {
  readonly pixels: Uint8Array;

  /** 20,000 bytes of backing store. */
  constructor(source: Uint8Array) {
    this.pixels = source.slice(0, 20_000);
  }
}

const canvas = new OffscreenCanvas(100, 100).getContext('2d', { willReadFrequently: true });

/** 40,000 bytes of backing store, which the browser makes. */
export function readPixels() {
  return canvas.getImageData(0, 0, 100, 100);
}

/** Looks as if it allocates, but V8 removes the object once it has inlined the call. */
export function offset(x: number) {
  return { x: x + 1, y: x + 2 };
}
