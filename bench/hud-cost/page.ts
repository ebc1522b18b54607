import { FrameMemory, Pool } from 'framemem';
import { attachHud } from 'framemem/hud';
import type { Recorder } from 'framemem/profiler';

/** The same game with no HUD, with the HUD alone, and with the HUD, frame calls, 5 sections and 12 allocators. */
export type Setup = 'none' | 'attached' | 'detailed';

export interface CostPage {
  /** Starts the game at the first call, and after this many more frames says whether a collection ran. */
  runFrames(count: number): Promise<boolean>;
}

const SECTIONS = ['input', 'movement', 'collisions', 'effects', 'render'];
const setup = new URLSearchParams(location.search).get('setup') as Setup;
const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 1 << 20 });
const pools = Array.from(
  { length: 10 },
  (_, index) => new Pool(memory.level, { name: `pool ${index}`, capacity: 2000, columns: { x: Uint8Array } }),
);
const context = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
const hud = setup === 'none' ? undefined : attachHud(setup === 'detailed' ? { memory } : {});
const recorder: Recorder | undefined = setup === 'detailed' ? hud?.recorder : undefined;

let collected = false;
const collections = new FinalizationRegistry(() => {
  collected = true;
});
let frames = 0;
let lastFrame = 0;
let finish = (): void => {};

/** Every allocator's use keeps changing, so that the HUD has every figure to rewrite. */
function frame(timestampMs: number): void {
  requestAnimationFrame(frame);
  recorder?.beginFrame(timestampMs);
  for (let index = 0; index < SECTIONS.length; index++) {
    recorder?.begin(SECTIONS[index]);
    for (let pool = 2 * index; pool < 2 * index + 2; pool++) {
      pools[pool].clear();
      pools[pool].spawnMany(1 + ((frames * (pool + 1)) % 1500));
    }
    recorder?.end();
  }
  memory.frame.alloc(16 * (frames % 500));
  memory.endTick();
  context.clearRect(0, 0, 320, 240);
  context.fillRect(frames % 300, 100, 20, 20);
  recorder?.endFrame();
  if (++frames === lastFrame) finish();
}

const page: CostPage = {
  runFrames(count: number): Promise<boolean> {
    collections.register({}, 0);
    if (lastFrame === 0) requestAnimationFrame(frame);
    lastFrame = frames + count;
    return new Promise((resolve) => {
      finish = (): void => resolve(collected);
    });
  },
};
Object.assign(window, page);
