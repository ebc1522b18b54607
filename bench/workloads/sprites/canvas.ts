import { type Container, WebGLRenderer } from 'pixi.js';
import type { Run } from '../../harness/workload.js';

export const SIZE = 256;

/** Waiting for the GPU is not timed. The checksum sums the red of every pixel by its place, so both sides must draw the same picture. */
export async function drawing(stage: Container, update: () => void): Promise<Run> {
  const renderer = new WebGLRenderer();
  await renderer.init({ width: SIZE, height: SIZE, antialias: false, background: 0, preserveDrawingBuffer: true });
  const { gl } = renderer;
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  const settle = (): void => gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return {
    tick() {
      update();
      renderer.render(stage);
    },
    settle,
    checksum() {
      settle();
      const lit = pixels.reduce((sum, value, at) => (at % 4 === 0 ? sum + at * value : sum), 0);
      if (lit === 0) throw new Error('Nothing was drawn.');
      return lit;
    },
  };
}
