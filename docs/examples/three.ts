import { attachHud } from 'framemem/hud';
import * as THREE from 'three';
import { fixedStep } from './fixed-step.js';
import { base, drops, goal, memory, tick } from './fountain.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.prepend(renderer.domElement);
const camera = new THREE.PerspectiveCamera(42);
camera.position.set(0, 7, 15);
camera.lookAt(0, 1, 0);
// The camera stands still, and working out its matrices in every frame would make garbage.
camera.updateMatrixWorld();
camera.matrixWorldAutoUpdate = false;

// A column is a typed array that never moves, so an attribute can use it as it is.
const geometry = new THREE.InstancedBufferGeometry();
geometry.setAttribute('position', new THREE.OctahedronGeometry(0.085).getAttribute('position'));
const attributes = Object.entries(drops.columns).map(([name, column]) => {
  const attribute = new THREE.InstancedBufferAttribute(column, 1).setUsage(THREE.DynamicDrawUsage);
  geometry.setAttribute(name, attribute);
  return attribute;
});

/** Call it after endTick(), when the rows `0..count` are all alive. */
function uploadDrops(): void {
  geometry.instanceCount = drops.count;
  if (drops.count === 0) return; // WebGL takes a range of 0 for the whole array.
  for (let index = 0; index < attributes.length; index++) {
    attributes[index].addUpdateRange(0, drops.count);
    attributes[index].needsUpdate = true;
  }
}

const material = new THREE.ShaderMaterial({
  uniforms: { secondsAhead: { value: 0 } },
  vertexShader: /* glsl */ `
    uniform float secondsAhead;
    attribute float x, y, z, vx, vy, vz, life, hue;
    varying vec3 shade;

    void main() {
      vec3 centre = vec3(x, y, z) + vec3(vx, vy, vz) * secondsAhead;
      float light = 0.75 + 0.45 * dot(normalize(position), vec3(-0.5, 0.8, 0.3));
      shade = light * (0.6 + 0.4 * cos(6.283 * (hue + vec3(0.0, 0.33, 0.67))));
      gl_Position = projectionMatrix * modelViewMatrix * vec4(centre + position * min(life, 1.0), 1.0);
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 shade;

    void main() {
      gl_FragColor = vec4(shade, 1.0);
    }`,
});

const mesh = new THREE.Mesh(geometry, material);
mesh.frustumCulled = false; // three.js would cull by the one octahedron at the origin.
const scene = new THREE.Scene().add(mesh, new THREE.PolarGridHelper(9, 12, 6, 96, 0x2a3366, 0x1c2248));
scene.background = new THREE.Color(0x070918);

const advance = fixedStep(tick);
renderer.setAnimationLoop((nowMs) => {
  material.uniforms.secondsAhead.value = advance(nowMs);
  uploadDrops();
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
