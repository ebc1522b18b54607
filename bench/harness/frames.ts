import { lead, type Target } from './target.js';
import type { Graphics, Run, Workload } from './workload.js';

export const CANVAS_SIZE = 256;

const GRAPHICS_NAMES: Record<Graphics, string> = { mesa: 'Mesa', swiftshader: 'SwiftShader', webgpu: 'WebGPU' };

/**
 * A run that draws to a canvas in each tick, and waits for the GPU between ticks. The checksum sums the red of every
 * pixel by its place, so all contenders must draw the same picture.
 */
export function drawing(
  canvas: HTMLCanvasElement,
  gl: WebGLRenderingContext | undefined,
  tick: () => void,
): DrawingRun {
  const copy = new OffscreenCanvas(CANVAS_SIZE, CANVAS_SIZE).getContext('2d', { willReadFrequently: true });
  if (!copy) throw new Error('There is no 2D canvas.');
  const read = (): Uint8ClampedArray => {
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, CANVAS_SIZE, CANVAS_SIZE).data;
  };
  const pixel = new Uint8Array(4);
  return {
    gl,
    tick,
    settle: gl ? () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel) : read,
    checksum() {
      const lit = read().reduce((sum, value, at) => (at % 4 === 0 ? sum + at * value : sum), 0);
      if (lit === 0) throw new Error('Nothing was drawn.');
      return lit;
    },
  };
}

/** A run that also says how it draws. */
export interface DrawingRun extends Run {
  gl: WebGLRenderingContext | undefined;
}

export interface Scene {
  /** Starts the names of its workloads. */
  name: string;
  label: string;
  /** The first is framemem. */
  contenders: Record<string, (graphics: Graphics) => Promise<DrawingRun>>;
  tolerance?: number;
}

/** Some workloads, and how each peer should compare in them. */
export interface Comparisons {
  workloads: Record<string, Workload>;
  leads: Target[];
}

export const merge = (...all: Comparisons[]): Comparisons => ({
  workloads: Object.assign({}, ...all.map(({ workloads }) => workloads)),
  leads: all.flatMap(({ leads }) => leads),
});

type Method = Pick<Workload, 'graphics' | 'firstTicks' | 'warmTicks'> & {
  suffix: string;
  label: string;
  adapt(run: DrawingRun): Run;
};

/** `atLeast` has the target for each peer, in their order. */
function compare(scene: Scene, { suffix, label, adapt, ...method }: Method, atLeast: number[]): Comparisons {
  const name = `${scene.name}-${suffix}`;
  const title = `${scene.label}, ${label}`;
  const contenders = Object.fromEntries(
    Object.entries(scene.contenders).map(([who, start]) => [
      who,
      async () => adapt(await start(method.graphics ?? 'mesa')),
    ]),
  );
  const peers = Object.keys(contenders).slice(1);
  return {
    workloads: { [name]: { title, only: 'chromium', tolerance: scene.tolerance, contenders, ...method } },
    leads: peers.map((peer, index) => lead(title, name, peer, atLeast[index])),
  };
}

const DRAW_CALLS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];

/** Everything up to the draw calls still happens, uploads included. The checksum draws one more tick. */
function withoutDrawCalls({ tick, settle, checksum, gl }: DrawingRun): Run {
  const real = Object.fromEntries(DRAW_CALLS.map((name) => [name, Reflect.get(gl as object, name)]));
  const idle = Object.fromEntries(DRAW_CALLS.map((name) => [name, () => {}]));
  Object.assign(gl as object, idle);
  return {
    tick,
    settle,
    checksum() {
      Object.assign(gl as object, real);
      tick();
      Object.assign(gl as object, idle);
      return checksum();
    },
  };
}

/**
 * Times the update and the engine's `render()`, and not the wait for the GPU. Between ticks Mesa draws on the same
 * processor and empties its caches, which a GPU would not. So each scene is also timed with the draw calls left out.
 */
export function scriptTimes(scene: Scene, firstTicks: number, warmTicks: number, atLeast: number[]): Comparisons {
  const drawn: Method = { suffix: 'script', label: 'script time', firstTicks, warmTicks, adapt: (run) => run };
  const undrawn = {
    suffix: 'undrawn',
    label: 'script time undrawn',
    warmTicks: 5 * warmTicks,
    adapt: withoutDrawCalls,
  };
  return merge(compare(scene, drawn, atLeast), compare(scene, { ...drawn, ...undrawn }, atLeast));
}

const withWait = ({ tick, settle, checksum }: Run): Run => ({
  tick() {
    tick();
    settle?.();
  },
  checksum,
});

/** Times whole frames, the wait for the GPU included, on each kind of graphics. No peer should be faster. */
export function wholeFrames(scene: Scene, kinds: Graphics[]): Comparisons {
  const noSlower = Object.keys(scene.contenders).map(() => 1);
  const on = (graphics: Graphics): Comparisons => {
    const label = `whole frame on ${GRAPHICS_NAMES[graphics]}`;
    return compare(
      scene,
      { suffix: graphics, label, graphics, firstTicks: 5, warmTicks: 20, adapt: withWait },
      noSlower,
    );
  };
  return merge(...kinds.map(on));
}
