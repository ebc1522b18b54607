// The rules and the look of the React example. They know nothing of React.
import { type Arena, compileKernel, compileSpawner, Pool } from 'framemem';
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
  const spawn = compileSpawner(
    fish,
    [],
    `const angle = random() * 2 * PI;
     const radius = mix(2, 6, random());
     x = radius * cos(angle); y = mix(-2, 2, random()); z = radius * sin(angle);
     vx = -0.7 * z; vz = 0.7 * x;
     color = rgba(1, radius / 7, 0.2, 1);`,
  );
  spawn(FISH);
  const swim = compileKernel(
    fish,
    ['dt'],
    `vx -= x * 0.5 * dt; vy -= y * 0.3 * dt; vz -= z * 0.5 * dt;
     x += vx * dt; y += vy * dt; z += vz * dt;`,
  );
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
