import { FrameMemory } from 'framemem';
import { attachHud } from 'framemem/hud';
import { PoolBillboards, PoolMesh } from 'framemem/three';
import * as THREE from 'three';
import { fixedStep, TICK_SECONDS } from './fixed-step.js';
import { buildFlock } from './flock.js';
import { paintGlow } from './glow.js';

const memory = new FrameMemory({ frameBytes: 0, levelBytes: 2 << 20 });
const { ships, shots, sparks, beacon, tick } = buildFlock(memory);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.prepend(renderer.domElement);
const camera = new THREE.PerspectiveCamera(42);
camera.position.set(0, 17, 21);
camera.lookAt(0, -1, 0);
// The camera stands still, and working out its matrices in every frame would make garbage.
camera.updateMatrixWorld();
camera.matrixWorldAutoUpdate = false;

// A dart with a notched tail, whose nose points along +z.
const hull = new THREE.BufferGeometry();
const corners = [0, 0, 0.42, 0.26, -0.04, -0.28, 0, 0.12, -0.14, -0.26, -0.04, -0.28, 0, -0.06, -0.14];
hull.setAttribute('position', new THREE.Float32BufferAttribute(corners, 3));
hull.setIndex([0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 1, 4, 2, 2, 4, 3]).computeVertexNormals();

const moving = { x: 'x', y: 'y', z: 'z', vx: 'vx', vy: 'vy', vz: 'vz', scale: 'size', color: 'color' } as const;
const shipMesh = new PoolMesh({
  pool: ships,
  geometry: hull,
  material: new THREE.MeshStandardMaterial({ roughness: 0.5, flatShading: true }),
  columns: { ...moving, directionX: 'vx', directionY: 'vy', directionZ: 'vz' },
});
shipMesh.castShadow = true;

const map = new THREE.CanvasTexture(paintGlow());
const glow = new THREE.SpriteMaterial({ map, blending: THREE.AdditiveBlending, depthWrite: false });
const shotSprites = new PoolBillboards({ pool: shots, material: glow, columns: moving });
const sparkSprites = new PoolBillboards({ pool: sparks, material: glow, columns: moving });

const planet = new THREE.Mesh(
  new THREE.SphereGeometry(30, 96, 32, 0, 2 * Math.PI, 0, Math.PI / 2),
  new THREE.MeshLambertMaterial({ color: 0x1c2456 }),
);
planet.position.set(0, -37, 0);
planet.receiveShadow = true;
const sun = new THREE.DirectionalLight(0xffffff, 3);
sun.position.set(-12, 16, -2);
sun.castShadow = true;
sun.shadow.mapSize.set(1024, 1024);
Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
const scene = new THREE.Scene().add(
  shipMesh,
  shotSprites,
  sparkSprites,
  planet,
  sun,
  new THREE.AmbientLight(0xffffff, 0.6),
);
scene.background = new THREE.Color(0x070918);

const advance = fixedStep(tick);
renderer.setAnimationLoop((nowMs) => {
  shipMesh.timeOffset = shotSprites.timeOffset = sparkSprites.timeOffset = advance(nowMs) / TICK_SECONDS;
  renderer.render(scene, camera);
});
attachHud({ memory, collapsed: innerWidth < 700 });

function fitWindow(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.2); // An upright phone shows the battle's whole width too.
  camera.updateProjectionMatrix();
}
fitWindow();
addEventListener('resize', fitWindow);

// A click is rare, so ordinary objects do.
renderer.domElement.addEventListener('pointerdown', ({ x, y }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((x / innerWidth) * 2 - 1, 1 - (y / innerHeight) * 2), camera);
  const point = raycaster.ray.intersectPlane(new THREE.Plane(THREE.Object3D.DEFAULT_UP), new THREE.Vector3());
  point?.clampLength(0, 10).toArray(beacon);
});

// For a look from the console.
Object.assign(window, { renderer, memory, beacon, planet });
