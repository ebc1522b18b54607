// The rules and the look of the React example. They know nothing of React.
import { type Arena, compileKernel, compileSpawner, Pool } from 'framemem';
import { cos, mix, PI, random, rgba, sin } from 'framemem/formulas';
import { PoolMesh } from 'framemem/three';
import { ConeGeometry, MeshLambertMaterial } from 'three';

const FISH = 600;
const geometry = new ConeGeometry(0.12, 0.6, 5).rotateX(Math.PI / 2);
const material = new MeshLambertMaterial();

/** All of it ends with `arena`. */
export function buildSwarm(arena: Arena) {
  const F = Float32Array;
  const columns = { x: F, y: F, z: F, vx: F, vy: F, vz: F, color: Uint32Array };
  const fish = new Pool(arena, { name: 'fish', capacity: FISH, columns });
  const spawn = compileSpawner(fish, (one) => {
    const angle = random() * 2 * PI;
    const radius = mix(2, 6, random());
    one.x = radius * cos(angle);
    one.y = mix(-2, 2, random());
    one.z = radius * sin(angle);
    one.vx = -0.7 * one.z;
    one.vz = 0.7 * one.x;
    one.color = rgba(1, radius / 7, 0.2);
  });
  spawn(FISH);
  const swim = compileKernel(fish, (one, dt: number) => {
    one.vx -= one.x * 0.5 * dt;
    one.vy -= one.y * 0.3 * dt;
    one.vz -= one.z * 0.5 * dt;
    one.x += one.vx * dt;
    one.y += one.vy * dt;
    one.z += one.vz * dt;
  });
  const roles = {
    x: 'x',
    y: 'y',
    z: 'z',
    directionX: 'vx',
    directionY: 'vy',
    directionZ: 'vz',
    color: 'color',
  } as const;
  return { fish, swim, mesh: new PoolMesh({ pool: fish, geometry, material, columns: roles }) };
}
