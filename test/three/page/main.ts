import { PoolBillboards, PoolMesh } from 'framemem/three';
import * as three from 'three';
import * as tsl from 'three/tsl';
import * as nodes from 'three/webgpu';
import { gpuLog } from '../../draw/gpu-log.js';
import { paintPage, pictureOf, SIZE } from '../../draw/picture.js';
import * as rows from '../rows.js';

// "fallback" is WebGPURenderer on its WebGL 2 back end.
const wanted = new URLSearchParams(location.search).get('renderer');

async function createRenderer() {
  const renderer =
    wanted === 'webgl'
      ? new three.WebGLRenderer()
      : await new nodes.WebGPURenderer({ forceWebGL: wanted === 'fallback' }).init();
  renderer.setSize(SIZE, SIZE);
  renderer.setClearColor(0, 1);
  renderer.shadowMap.enabled = true;
  return renderer;
}

const renderer = await createRenderer();
const camera = new three.PerspectiveCamera(50, 1, 1, 100);
camera.position.set(3, 5, 10);
camera.lookAt(0, 0, 0);
const QUARTERS = [0, 1, 2, 3].map((quarter) => [2 + 32 * (quarter & 1), 2 + 32 * (quarter >> 1), 28, 28 - 4 * quarter]);
const map = new three.CanvasTexture(paintPage(QUARTERS));
map.colorSpace = three.SRGBColorSpace;
const sun = new three.DirectionalLight(0xffffff, 2.5);
sun.position.set(2, 9, 3);
const sky = new three.AmbientLight(0xffffff, 0.5);
const scene = new three.Scene();

const kit = {
  ...rows,
  three,
  nodes,
  tsl,
  PoolMesh,
  PoolBillboards,
  gpuLog,
  createRenderer,
  renderer,
  camera,
  scene,
  map,
  sun,
  version: three.REVISION,
  rendererName: renderer.isWebGLRenderer ? 'webgl' : renderer.backend.isWebGPUBackend ? 'webgpu' : 'fallback',
  /** No turn leaves it as it was. */
  geometry: new three.BoxGeometry(1, 0.5, 1.4).translate(0.2, 0, 0.3),
  basic: new three.MeshBasicMaterial(),

  /** A PoolMesh of the rows, and the InstancedMesh that it has to look like. */
  meshesOf(list, { timeOffset = 0, ...options } = {}) {
    const all = { geometry: kit.geometry, material: kit.basic, columns: rows.rolesOf(), ...options };
    const ours = Object.assign(new PoolMesh({ pool: rows.poolOf(list, list.length), ...all }), { timeOffset });
    return [ours, rows.instancesOf(list, { ...all, timeOffset })];
  },

  /** Renders only these objects, under the sun and the sky, and returns what the canvas shows. */
  shoot(...objects) {
    scene.clear().add(sun, sky, ...objects);
    kit.renderer.render(scene, kit.camera);
    return pictureOf(kit.renderer.domElement);
  },

  /** The same in a frame of its own, for what is done once in each on WebGPURenderer, such as shadow maps. */
  async shootInNewFrame(...objects) {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    return kit.shoot(...objects);
  },

  compare([ours, theirs], ...others) {
    const shot = kit.shoot(ours, ...others);
    return { lit: shot.lit, differences: shot.differences(kit.shoot(theirs, ...others)) };
  },
};

Object.assign(window, { kit });
