import { DirectionalLight, type Object3D, PerspectiveCamera, Quaternion, Scene, Vector3, WebGLRenderer } from 'three';
import { CANVAS_SIZE, type DrawingRun, drawing } from '../../harness/frames.js';
import type { Graphics } from '../../harness/workload.js';

export const COUNT = 10_000;
export const DT = 1 / 60;

/** From -1 to 1, the same on every run. */
const noise = (index: number, salt: number): number =>
  Math.fround((Math.imul(Math.imul(index + 1, 0x9e3779b1) >>> salt, 0x85ebca6b + 2 * salt) >> 8) / 2 ** 23);

/** All of them stay in sight throughout a run. */
export const startOf = (index: number) => ({
  position: new Vector3(noise(index, 1), noise(index, 2), noise(index, 3)).multiplyScalar(32),
  velocity: new Vector3(noise(index, 4), noise(index, 5), noise(index, 6)).multiplyScalar(0.25),
  quaternion: new Quaternion(noise(index, 7), noise(index, 8), noise(index, 9), noise(index, 10)).normalize(),
  size: 1 + noise(index, 11) / 4,
});

export async function drawingScene(graphics: Graphics, objects: Object3D[], update: () => void): Promise<DrawingRun> {
  const renderer =
    graphics === 'webgpu' ? await new (await import('three/webgpu')).WebGPURenderer().init() : new WebGLRenderer();
  if ('backend' in renderer && !('isWebGPUBackend' in renderer.backend)) throw new Error('There is no WebGPU.');
  renderer.setSize(CANVAS_SIZE, CANVAS_SIZE);
  const camera = new PerspectiveCamera(50, 1, 1, 400);
  camera.position.z = 130;
  const scene = new Scene().add(new DirectionalLight(0xffffff, 3).translateZ(1), ...objects);
  const gl = renderer instanceof WebGLRenderer ? renderer.getContext() : undefined;
  return drawing(renderer.domElement, gl, () => {
    update();
    renderer.render(scene, camera);
  });
}
