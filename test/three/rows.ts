// Tables whose columns are named after their roles, and the ordinary objects that they have to look like.
import { FrameMemory, Pool, packColor } from 'framemem';
import { Color, Group, InstancedMesh, Object3D, Quaternion, Sprite, Vector3 } from 'three';
import { seededRandom } from '../draw/picture.js';

export const ROLES = {
  place: 'x y z',
  quaternion: 'qx qy qz qw',
  direction: 'directionX directionY directionZ',
  scales: 'scale scaleX scaleY',
  velocity: 'vx vy vz',
  previous: 'previousX previousY previousZ',
};
const FLOATS = `${Object.values(ROLES).join(' ')} scaleZ alpha rotation order`.split(' ');

export const memory = new FrameMemory({ frameBytes: 0, levelBytes: 64 << 20 });

/** The `columns` option for a position and some more roles, or groups of them. */
export function rolesOf(...names) {
  const roles = ['place', ...names].flatMap((name) => (ROLES[name] ?? name).split(' '));
  return Object.fromEntries(roles.map((role) => [role, role]));
}

export function add(pool, { rgb = 0xffffff, ...values }) {
  const row = pool.spawn();
  const all = { scale: 1, scaleX: 1, scaleY: 1, scaleZ: 1, alpha: 1, color: packColor(rgb), ...values };
  for (const [name, value] of Object.entries(all)) pool.columns[name][row] = value;
  return row;
}

export function poolOf(rows, capacity = 64) {
  const floats = Object.fromEntries(FLOATS.map((name) => [name, Float32Array]));
  const columns = { ...floats, color: Uint32Array, frame: Uint8Array };
  const pool = new Pool(memory.level, { name: 'rows', capacity, columns });
  for (const row of rows) add(pool, row);
  return pool;
}

/** Seeded rows with a value for every role, within 4 of the origin. */
export function crowd(count) {
  const random = seededRandom(count);
  return Array.from({ length: count }, (_, index) => {
    const row = Object.fromEntries(
      FLOATS.map((name) => [name, name.startsWith('scale') ? random(0.7, 1.4) : random(-3, 3)]),
    );
    const [qx, qy, qz, qw] = new Quaternion(row.qx, row.qy, row.qz, row.qw).normalize().toArray().map(Math.fround);
    return { ...row, qx, qy, qz, qw, alpha: random(0.4, 1), rgb: Math.floor(random(0, 0xffffff)), frame: index % 4 };
  });
}

/** The row as an object that has only these roles. */
function place(object, values, columns, timeOffset) {
  const row = Object.fromEntries(Object.keys(columns).map((role) => [role, values[role]]));
  const { x, y, z, vx = 0, vy = 0, vz = 0, previousX = x, previousY = y, previousZ = z } = row;
  const { scale = 1, scaleX = 1, scaleY = 1, scaleZ = 1, directionX = 0, directionY = 0, directionZ = 0 } = row;
  if (columns.qw) object.quaternion.set(row.qx, row.qy, row.qz, row.qw);
  else if (!object.isSprite) object.lookAt(directionX, directionY, directionZ);
  object.position.set(previousX, previousY, previousZ).lerp(new Vector3(x, y, z), 1 + timeOffset);
  object.position.addScaledVector(new Vector3(vx, vy, vz), timeOffset);
  object.scale.set(scaleX, scaleY, scaleZ).multiplyScalar(scale);
  object.updateMatrix();
  return object;
}

export function instancesOf(rows, { geometry, material, columns, timeOffset = 0 }) {
  const mesh = new InstancedMesh(geometry, material, rows.length);
  for (const [index, row] of rows.entries()) {
    mesh.setMatrixAt(index, place(new Object3D(), row, columns, timeOffset).matrix);
    if (columns.color) mesh.setColorAt(index, new Color(row.rgb ?? 0xffffff));
  }
  return mesh;
}

/** `mapOf` gives the texture that shows a frame. */
export function spritesOf(rows, { material, columns, timeOffset = 0, mapOf = () => material.map, center }) {
  const sprites = rows.map((row) => {
    const own = material.clone();
    own.map = mapOf(row.frame);
    if (columns.color) own.color.multiply(new Color(row.rgb ?? 0xffffff));
    if (columns.alpha) own.opacity *= row.alpha;
    if (columns.rotation) own.rotation += row.rotation;
    const sprite = place(new Sprite(own), row, columns, timeOffset);
    if (center) sprite.center.copy(center);
    return sprite;
  });
  return new Group().add(...sprites);
}
