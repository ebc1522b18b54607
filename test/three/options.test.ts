import { spawnSync } from 'node:child_process';
import { LifetimeError } from 'framemem';
import { PoolBillboards, PoolMesh } from 'framemem/three';
import * as three from 'three';
import { expect, test, vi } from 'vitest';
import { repoPath } from '../support/site.js';
import { memory, poolOf, rolesOf } from './rows.js';

const look = { geometry: new three.BoxGeometry(), material: new three.MeshBasicMaterial() };
const meshOf = (options) => new PoolMesh({ pool: poolOf([]), columns: rolesOf(), ...look, ...options });
const billboardsOf = (options) => new PoolBillboards({ pool: poolOf([]), columns: rolesOf(), ...options });

test.each([
  [{ columns: { x: 'x', y: 'y' } }, 'PoolMesh of Pool "rows": columns.z is undefined. Name one of its columns'],
  [{ columns: rolesOf('qx qy qz') }, 'columns.qw is undefined'],
  [{ columns: rolesOf('quaternion', 'directionZ') }, 'columns.qx and columns.directionZ are alternatives'],
  [{ columns: rolesOf('vz', 'previous') }, 'columns.vz and columns.previousX are alternatives'],
  [{ columns: rolesOf('rotation') }, 'columns.rotation is not a role'],
  [{ columns: { ...rolesOf(), scale: 'frame' } }, 'which is Uint8Array. Declare it as Float32Array.'],
  [{ materal: look.material }, 'PoolMesh has no option "materal". Did you mean "material"?'],
  [{ pool: {} }, 'a table'],
  [{ geometry: undefined }, 'geometry must be a BufferGeometry'],
  [{ geometry: new three.BufferGeometry() }, 'with a position attribute'],
  [{ material: undefined }, 'material is undefined. Give a mesh material'],
  [{ material: [look.material, new three.RawShaderMaterial()] }, 'material is a RawShaderMaterial'],
])('a PoolMesh refuses bad options %#', (options, message) => {
  expect(() => meshOf(options)).toThrow(message);
});

test.each([
  [{ columns: rolesOf('quaternion') }, 'PoolBillboards of Pool "rows": columns.qx is not a role'],
  [{ columns: rolesOf('frame') }, 'columns.frame needs the option frames'],
  [{ columns: rolesOf('order'), sort: true }, 'sort and columns.order are alternatives'],
  [{ material: look.material }, 'material is a MeshBasicMaterial. Give a SpriteMaterial.'],
  [{ frames: { across: 4 } }, 'frames must be { across, down }'],
  [{ frames: [] }, 'the frames array is empty'],
  [{ frames: [{ x: 0, y: 0, w: 1, h: 1 }] }, 'frames[0] must be { x, y, width, height }'],
  [{ frames: [{ x: 32, y: 0, width: 32, height: 32 }] }, 'each from 0 to 1'],
  [{ blending: three.AdditiveBlending }, 'PoolBillboards has no option "blending"'],
])('PoolBillboards refuses bad options %#', (options, message) => {
  expect(() => billboardsOf(options)).toThrow(message);
});

test('a wrong material is refused later too, and the old one stays', () => {
  const mesh = meshOf({});
  expect(() => Object.assign(mesh, { material: new three.SpriteMaterial() })).toThrow('material is a SpriteMaterial');
  expect(mesh.material.type).toBe('MeshBasicMaterial');
});

test.each([meshOf, billboardsOf])('a dead table and a strange renderer are refused %#', (create) => {
  const object = create({});
  const draw = () => object.onBeforeRender({}, new three.Scene(), new three.Camera(), object.geometry, object.material);
  expect(draw).toThrow('cannot draw on this renderer. Use a WebGLRenderer or a WebGPURenderer.');
  memory.unloadLevel();
  expect(() => create({ pool: object.pool })).toThrow(LifetimeError);
});

test('an older three.js is refused by name', async () => {
  vi.resetModules();
  vi.doMock('three', () => ({ ...three, REVISION: '186' }));
  const adapter = await import('framemem/three');
  for (const name of ['PoolMesh', 'PoolBillboards']) {
    expect(() => new adapter[name]({})).toThrow(`${name} needs three.js r187 or later, but r186 is installed.`);
  }
});

test('the type checker holds the roles to the schema', () => {
  const command = [repoPath('node_modules/typescript/bin/tsc'), '-p', repoPath('test/three/types')];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
