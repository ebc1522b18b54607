import { type Container, WebGLRenderer, WebGPURenderer } from 'pixi.js';
import { CANVAS_SIZE, type DrawingRun, drawing } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';

export async function drawingStage(graphics: Graphics, stage: Container, update: () => void): Promise<DrawingRun> {
  const renderer = graphics === 'webgpu' ? new WebGPURenderer() : new WebGLRenderer();
  await renderer.init({ width: CANVAS_SIZE, height: CANVAS_SIZE, antialias: false, background: 0 });
  return drawing(renderer.canvas, renderer instanceof WebGLRenderer ? renderer.gl : undefined, () => {
    update();
    renderer.render(stage);
  });
}
