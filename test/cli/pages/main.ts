import { addComponent, addEntity, createWorld, query } from 'bitecs';
import { Atlas, makeBullet, makeSpark, makeTrail, makeVertices, offset, readPixels } from './planted.js';

const address = new URLSearchParams(location.search);
const [bullets, sparks, trails, vertices, atlases, queries] = [
  'bullets',
  'sparks',
  'trails',
  'vertices',
  'atlases',
  'queries',
].map((name) => Number(address.get(name)));
const readsPixels = address.has('pixels');
const kept = new Array(1024).fill(null);
const sheet = new Uint8Array(50_000);
const world = createWorld();
const terms = [{}];
addComponent(world, addEntity(world), terms[0]);

function update(rounds: number) {
  let sum = 0;
  for (let i = 0; i < 2000 * rounds; i++) sum = (sum + offset(i).y) & 1023;
  for (let i = 0; i < bullets; i++) kept[i & 1023] = makeBullet(i);
  for (let i = 0; i < sparks; i++) kept[i & 1023] = makeSpark(i);
  for (let i = 0; i < trails; i++) kept[i & 1023] = makeTrail();
  for (let i = 0; i < vertices; i++) kept[i & 1023] = makeVertices();
  for (let i = 0; i < atlases; i++) kept[i & 1023] = new Atlas(sheet);
  return sum;
}

function findEnemies() {
  for (let i = 0; i < queries; i++) query(world, terms);
}

function frame() {
  update(10);
  findEnemies();
  if (readsPixels) kept[0] = readPixels();
  requestAnimationFrame(frame);
}

// So that V8 has optimised the loop by the first frame, however few frames a slow machine draws.
for (let call = 0; call < 1500; call++) update(1);
requestAnimationFrame(frame);
