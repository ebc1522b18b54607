import { PoolBillboards, PoolMesh } from 'framemem/three';
import * as three from 'three';
import { afterEach, expect, test } from 'vitest';
import { add, crowd, instancesOf, memory, poolOf, rolesOf, spritesOf } from './rows.js';

const geometry = new three.BoxGeometry(1, 0.5, 1.4).translate(0.2, 0, 0.3);
const material = new three.MeshBasicMaterial();
const TURNS = ['quaternion scales scaleZ velocity', 'direction scale previous', 'scaleY'];

afterEach(() => memory.unloadLevel());

/** A PoolMesh, whose first row is killed, and an InstancedMesh of the others, both under one transform. */
function meshesOf(rows, roles) {
  const options = { geometry, material, columns: rolesOf(...roles.split(' ')) };
  const ours = new PoolMesh({ pool: poolOf([{ scale: 50 }, ...rows]), ...options });
  ours.pool.kill(0);
  ours.timeOffset = -0.3;
  const pair = [ours, instancesOf(rows, { ...options, timeOffset: -0.3 })];
  for (const mesh of pair) mesh.rotateY(0.5).translateX(0.5).updateMatrixWorld();
  return pair;
}

function cameraAt(x) {
  const camera = new three.PerspectiveCamera(50, 1, 1, 100);
  camera.position.set(x, 0, 12);
  camera.updateMatrixWorld();
  return camera;
}

/** For each of many rays, the rows that it hits and how far away they are. */
function hitsOf(object, rowOf) {
  const raycaster = new three.Raycaster();
  const camera = cameraAt(0);
  return Array.from({ length: 400 }, (_, ray) => {
    raycaster.setFromCamera(new three.Vector2((ray % 20) / 13 - 0.7, Math.floor(ray / 20) / 13 - 0.7), camera);
    return raycaster.intersectObject(object).flatMap((hit) => [rowOf(hit), hit.distance]);
  });
}

function expectSameHits(ours, theirs) {
  expect(ours.flat().length).toBeGreaterThan(100);
  expect(ours).toEqual(theirs.map((hits) => hits.map((value) => expect.closeTo(value, 3))));
}

test.each(TURNS)("with %s, its box is an InstancedMesh's", (roles) => {
  for (const rows of [crowd(40), ...crowd(6).map((row) => [row])]) {
    const [ours, theirs] = meshesOf(rows, roles).map((mesh) => new three.Box3().setFromObject(mesh));
    expect(ours.min.distanceTo(theirs.min) + ours.max.distanceTo(theirs.max)).toBeLessThan(1e-5);
  }
});

test.each(TURNS)('with %s, a ray hits what it would of an InstancedMesh, and names the row', (roles) => {
  const [ours, theirs] = meshesOf(crowd(30), roles);
  const rowOf = ({ object, instanceId }) => (object === ours ? instanceId : instanceId + 1);
  expectSameHits(hitsOf(ours, rowOf), hitsOf(theirs, rowOf));
});

test.each([true, false])('a ray hits the billboards that it would of Sprites, attenuated: %s', (sizeAttenuation) => {
  const rows = crowd(30).map((row) => ({ ...row, scale: row.scale / (sizeAttenuation ? 1 : 10) }));
  const options = { material: new three.SpriteMaterial({ sizeAttenuation }), columns: rolesOf('scales', 'rotation') };
  const ours = new PoolBillboards({ pool: poolOf(rows), ...options });
  ours.center.set(0, 0.8);
  const theirs = spritesOf(rows, { ...options, center: ours.center });
  theirs.updateMatrixWorld();
  expectSameHits(
    hitsOf(ours, (hit) => hit.instanceId),
    hitsOf(theirs, (hit) => theirs.children.indexOf(hit.object)),
  );
});

test.each([
  [{}, [1, 1]],
  [{ scaleX: -1 }, [-1, 1]],
  [{ scaleY: -1 }, [1, -1]],
  [{ scale: -1 }, [-1, -1]],
  [{ scale: -1, scaleY: -1 }, [-1, 1]],
])('a ray hits a billboard with %o on the side of its centre where it is drawn', (row, side) => {
  const billboards = new PoolBillboards({ pool: poolOf([row]), columns: rolesOf('scales') });
  billboards.center.set(0, 0);
  const raycaster = Object.assign(new three.Raycaster(), { camera: cameraAt(0) });
  const hits = [-1, 1].flatMap((x) =>
    [-1, 1].flatMap((y) => {
      raycaster.set(new three.Vector3(0.25 * x, 0.625 * y, 12), new three.Vector3(0, 0, -1));
      return raycaster.intersectObject(billboards).flatMap(({ uv }) => [x, y, uv.x, uv.y]);
    }),
  );
  expect(hits).toEqual([...side, expect.closeTo(0.25), expect.closeTo(0.625)]);
});

test('its box is never stale, and leaves out rows that are not drawn', () => {
  const pool = poolOf([{ x: 4 }, { x: 90, scale: 0 }, { x: Number.NaN }, { x: -6 }]);
  const mesh = new PoolMesh({ pool, geometry: new three.BoxGeometry(2, 2, 2), material, columns: rolesOf('scale') });
  const spans = [() => {}, () => pool.kill(3), () => add(pool, { x: 20 }), () => pool.clear()].map((step) => {
    step();
    const { min, max } = new three.Box3().setFromObject(mesh);
    mesh.computeBoundingSphere();
    return [min.x, max.x, mesh.boundingSphere.center.x];
  });
  expect(spans).toEqual([
    [-7, 5, -1],
    [3, 5, 4],
    [3, 21, 12],
    [Infinity, -Infinity, 0],
  ]);
});

test.each([
  ['PoolMesh', (options) => new PoolMesh({ geometry, material, ...options })],
  ['PoolBillboards', (options) => new PoolBillboards(options)],
])('a %s is culled only while none of its rows is in sight', (_, create) => {
  const pool = poolOf(Array(30).fill({ x: 500 }));
  const object = create({ pool, columns: rolesOf('scale', 'velocity') });
  const seenFrom = (x) => {
    const { projectionMatrix, matrixWorldInverse } = cameraAt(x);
    const toClip = projectionMatrix.clone().multiply(matrixWorldInverse);
    object.updateMatrixWorld();
    return object.intersectsFrustum(new three.Frustum().setFromProjectionMatrix(toClip));
  };
  expect([seenFrom(0), seenFrom(500), seenFrom(520)]).toEqual([false, true, false]);
  pool.columns.scale[29] = 40;
  expect([seenFrom(0), seenFrom(520)]).toEqual([false, true]);
  pool.columns.vx[29] = -500;
  object.timeOffset = 1;
  expect(seenFrom(0)).toBe(true);
  pool.kill(29);
  expect(seenFrom(0)).toBe(false);
  object.position.x = -500;
  expect(seenFrom(0)).toBe(true);
});

test('a clone draws the same table, and both end with it', () => {
  const pool = poolOf(crowd(3));
  const mesh = new PoolMesh({ pool, geometry, material, columns: rolesOf() });
  const particles = new PoolBillboards({ pool, columns: rolesOf() });
  const scene = new three.Scene().add(mesh.translateX(3), particles);
  const copy = scene.clone();
  expect(new three.Box3().setFromObject(copy)).toEqual(new three.Box3().setFromObject(scene));
  expect(copy.children[1].geometry).not.toBe(particles.geometry);
  memory.unloadLevel();
  expect([scene.children, copy.children, mesh.disposed]).toEqual([[], [], true]);
});

test('it changes nothing of the material, writes through to it, and lets go of it', () => {
  const shared = new three.MeshStandardMaterial();
  const before = { ...shared };
  const mesh = new PoolMesh({ pool: poolOf([]), geometry, material: shared, columns: rolesOf('color') });
  expect({ ...shared, _listeners: undefined }).toEqual(before);
  mesh.material.opacity = 0.5;
  expect([shared.opacity, mesh.material.color === shared.color, mesh.material.clone().positionNode]).toEqual([
    0.5,
    true,
    undefined,
  ]);
  mesh.dispose();
  expect(shared._listeners.dispose).toEqual([]);
});
