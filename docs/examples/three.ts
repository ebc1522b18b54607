import { attachHud } from 'framemem/hud';
import { PoolBillboards, PoolMesh } from 'framemem/three';
import * as THREE from 'three';
import { fixedStep } from './fixed-step.js';
import { base, darts, goal, memory, sparks, tick } from './fountain.js';
import { paintGlow } from './glow.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.prepend(renderer.domElement);
const camera = new THREE.PerspectiveCamera(42);
camera.position.set(0, 7, 15);
camera.lookAt(0, 1, 0);
// The camera stands still, and working out its matrices in every frame would make garbage.
camera.updateMatrixWorld();
camera.matrixWorldAutoUpdate = false;

const moving = { x: 'x', y: 'y', z: 'z', vx: 'vx', vy: 'vy', vz: 'vz', scale: 'size', color: 'color' } as const;
const dartMesh = new PoolMesh({
  pool: darts,
  geometry: new THREE.ConeGeometry(0.09, 0.45, 4).rotateX(Math.PI / 2), // It points along +z.
  material: new THREE.MeshStandardMaterial({ roughness: 0.5 }),
  columns: { ...moving, directionX: 'vx', directionY: 'vy', directionZ: 'vz' },
});
dartMesh.castShadow = dartMesh.receiveShadow = true;

const map = new THREE.CanvasTexture(paintGlow());
const glow = new THREE.SpriteMaterial({ map, blending: THREE.AdditiveBlending, depthWrite: false });
const sparkSprites = new PoolBillboards({ pool: sparks, material: glow, columns: moving });

const floor = new THREE.Mesh(new THREE.CircleGeometry(9, 64), new THREE.MeshLambertMaterial({ color: 0x2a3366 }));
floor.rotateX(-Math.PI / 2).receiveShadow = true;
const sun = new THREE.DirectionalLight(0xffffff, 2.5);
sun.position.set(-4, 12, 5);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -10, right: 10, top: 10, bottom: -10 });
const scene = new THREE.Scene().add(dartMesh, sparkSprites, floor, sun, new THREE.AmbientLight(0xffffff, 1));
scene.background = new THREE.Color(0x070918);

const advance = fixedStep(tick);
renderer.setAnimationLoop((nowMs) => {
  dartMesh.timeOffset = sparkSprites.timeOffset = advance(nowMs);
  renderer.render(scene, camera);
});
attachHud({ memory, collapsed: innerWidth < 700 });

function fitWindow(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
fitWindow();
addEventListener('resize', fitWindow);

// A click is rare, so ordinary objects do.
renderer.domElement.addEventListener('pointerdown', ({ x, y }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((x / innerWidth) * 2 - 1, 1 - (y / innerHeight) * 2), camera);
  raycaster.ray.intersectPlane(new THREE.Plane(THREE.Object3D.DEFAULT_UP), goal)?.clampLength(0, 6);
});

// For a look from the console.
Object.assign(window, { renderer, memory, base });
