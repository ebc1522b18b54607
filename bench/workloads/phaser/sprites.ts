import { compileKernel, FrameMemory, Pool } from 'framemem';
import { PoolSprites } from 'framemem/phaser';
import * as Phaser from 'phaser';
import { CANVAS_SIZE, type DrawingRun, drawing } from '../../harness/frames.js';
import { SEED_MASK, START_VX, START_VY } from '../particles/rules.js';

// Small, faint squares drift. A tick is one whole step of the game.

const COUNT = 20_000;
const STEP_MS = 16;
const DT = STEP_MS / 1000;
const TEXTURE = 'square';

const startOf = (index: number) => ({
  x: (index * 61.37) % CANVAS_SIZE,
  y: (index * 0.0128) % CANVAS_SIZE,
  vx: START_VX[index & SEED_MASK] / 64,
  vy: START_VY[index & SEED_MASK] / 64,
});

/** `setUp` fills the scene, and returns what moves its sprites. */
async function drawingGame(setUp: (scene: Phaser.Scene) => () => void): Promise<DrawingRun> {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    function create(this: Phaser.Scene): void {
      resolve(this);
    }
    const size = { width: CANVAS_SIZE, height: CANVAS_SIZE };
    new Phaser.Game({
      ...size,
      type: Phaser.WEBGL,
      antialiasGL: false,
      audio: { noAudio: true },
      banner: false,
      scene: { create },
    });
  });
  const { game } = scene;
  game.loop.sleep();
  scene.textures.addUint8Array(TEXTURE, new Uint8Array(2 * 2 * 4).fill(128), 2, 2);
  const update = setUp(scene);
  let timeMs = 0;
  return drawing(game.canvas, (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl, () => {
    update();
    timeMs += STEP_MS;
    game.step(timeMs, STEP_MS);
  });
}

export const poolSprites = (): Promise<DrawingRun> =>
  drawingGame((scene) => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
    const columns = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array };
    const pool = new Pool(memory.level, { capacity: COUNT, columns });
    for (let row = pool.spawnMany(COUNT); row < COUNT; row++) {
      for (const [name, value] of Object.entries(startOf(row))) pool.columns[name as keyof typeof columns][row] = value;
    }
    const move = compileKernel(pool, ['dt'], 'x += vx * dt; y += vy * dt;');
    scene.add.existing(new PoolSprites(scene, { pool, texture: TEXTURE, columns: { x: 'x', y: 'y' } }));
    return () => {
      move(DT);
      memory.endTick();
    };
  });

export const particleEmitter = (): Promise<DrawingRun> =>
  drawingGame((scene) => {
    const emitter = scene.add.particles(0, 0, TEXTURE, { emitting: false, lifespan: 1e9 });
    for (let index = 0; index < COUNT; index++) {
      const { x, y, vx, vy } = startOf(index);
      Object.assign(emitter.emitParticle(1) ?? {}, { x, y, velocityX: vx, velocityY: vy });
    }
    return () => {};
  });

/** Its fastest use for sprites that the game moves: writing the positions straight into its buffer. */
export const spriteGpuLayer = (): Promise<DrawingRun> =>
  drawingGame((scene) => {
    const layer = scene.add.spriteGPULayer(TEXTURE, COUNT);
    const starts = Array.from({ length: COUNT }, (_, index) => startOf(index));
    for (const { x, y } of starts) layer.addMember({ x, y });
    const [vx, vy] = [Float32Array.from(starts, ({ vx }) => vx), Float32Array.from(starts, ({ vy }) => vy)];
    const floats = layer.submitterNode.instanceBufferLayout.buffer.viewF32 as Float32Array;
    const stride = layer.getDataByteSize() / 4;
    return () => {
      // Each of a member's values is the first of four floats.
      for (let index = 0, at = 0; index < COUNT; index++, at += stride) {
        floats[at] += vx[index] * DT;
        floats[at + 4] += vy[index] * DT;
      }
      layer.setAllSegmentsNeedUpdate();
    };
  });
