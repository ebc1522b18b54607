import { lead, type Target } from './target.js';
import type { Graphics, Run, Workload } from './workload.js';

export const CANVAS_SIZE = 256;

const GRAPHICS_NAMES: Record<Graphics, string> = { mesa: 'Mesa', swiftshader: 'SwiftShader', webgpu: 'WebGPU' };

/**
 * A run that draws to a canvas in each tick, and waits for the GPU between ticks. The checksum sums the red of every
 * pixel by its place, so all contenders must draw the same picture.
 */
export function drawing(canvas: HTMLCanvasElement, gl: WebGLRenderingContext | undefined, tick: () => void): Run {
  const copy = new OffscreenCanvas(CANVAS_SIZE, CANVAS_SIZE).getContext('2d', { willReadFrequently: true });
  if (!copy) throw new Error('There is no 2D canvas.');
  const read = (): Uint8ClampedArray => {
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, CANVAS_SIZE, CANVAS_SIZE).data;
  };
  const pixel = new Uint8Array(4);
  return {
    tick,
    settle: gl ? () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel) : read,
    checksum() {
      const lit = read().reduce((sum, value, at) => (at % 4 === 0 ? sum + at * value : sum), 0);
      if (lit === 0) throw new Error('Nothing was drawn.');
      return lit;
    },
  };
}

export interface Scene {
  /** Starts the names of its workloads. */
  name: string;
  label: string;
  /** The first is framemem. */
  contenders: Record<string, (graphics: Graphics) => Promise<Run>>;
  tolerance?: number;
}

const onGraphics = ({ contenders }: Scene, graphics: Graphics, adapt = (run: Run): Run => run) =>
  Object.fromEntries(
    Object.entries(contenders).map(([name, start]) => [name, async () => adapt(await start(graphics))]),
  );

/** Times the update and the engine's `render()`, and not the wait for the GPU. */
export function scriptTime(scene: Scene, firstTicks: number, warmTicks: number): Workload {
  const { label, tolerance } = scene;
  const contenders = onGraphics(scene, 'mesa');
  return { title: `${label}, script time`, only: 'chromium', firstTicks, warmTicks, tolerance, contenders };
}

const withWait = ({ tick, settle, checksum }: Run): Run => ({
  tick() {
    tick();
    settle?.();
  },
  checksum,
});

/** Times whole frames, the wait for the GPU included, on each kind of graphics. No peer should be faster. */
export function wholeFrames(scene: Scene, kinds: Graphics[]): { workloads: Record<string, Workload>; leads: Target[] } {
  const workloads: Record<string, Workload> = {};
  const leads: Target[] = [];
  for (const graphics of kinds) {
    const name = `${scene.name}-${graphics}`;
    const title = `${scene.label}, whole frame on ${GRAPHICS_NAMES[graphics]}`;
    const contenders = onGraphics(scene, graphics, withWait);
    const { tolerance } = scene;
    workloads[name] = { title, only: 'chromium', graphics, firstTicks: 5, warmTicks: 20, tolerance, contenders };
    for (const peer of Object.keys(contenders).slice(1)) leads.push(lead(title, name, peer, 1));
  }
  return { workloads, leads };
}
