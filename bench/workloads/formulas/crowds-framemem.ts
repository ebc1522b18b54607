import { compileKernel, Grid, Grid3D, Pool } from 'framemem';
import type { Run } from '../../harness/workload.js';
import * as crowds from './crowds.js';
import { arenaFor } from './framemem.js';
import { DT, eachRound } from './scene.js';

const { ALIGNMENT, COHESION, MAP_SIDE, PERSONAL_SPACE, REACH, SEPARATION, STIFFNESS, TILE, WALKER_SPEED } = crowds;

const FLOCK = `
  let mates = 0, toX = 0, toY = 0, flowX = 0, flowY = 0, awayX = 0, awayY = 0;
  for (const other of within(grid, x, y, REACH)) {
    const dx = other.x - x, dy = other.y - y;
    mates++;
    toX += dx;
    toY += dy;
    flowX += other.vx;
    flowY += other.vy;
    if (dx * dx + dy * dy < PERSONAL_SPACE * PERSONAL_SPACE) {
      awayX -= dx;
      awayY -= dy;
    }
  }
  if (mates > 0) {
    const share = 1 / mates;
    vx += toX * share * COHESION + (flowX * share - vx) * ALIGNMENT + awayX * SEPARATION;
    vy += toY * share * COHESION + (flowY * share - vy) * ALIGNMENT + awayY * SEPARATION;
  }
  x += vx * dt;
  y += vy * dt;
`;

const FLOCK_3D = `
  let mates = 0, toX = 0, toY = 0, toZ = 0, flowX = 0, flowY = 0, flowZ = 0, awayX = 0, awayY = 0, awayZ = 0;
  for (const other of within(grid, x, y, z, REACH)) {
    const dx = other.x - x, dy = other.y - y, dz = other.z - z;
    mates++;
    toX += dx;
    toY += dy;
    toZ += dz;
    flowX += other.vx;
    flowY += other.vy;
    flowZ += other.vz;
    if (dx * dx + dy * dy + dz * dz < PERSONAL_SPACE * PERSONAL_SPACE) {
      awayX -= dx;
      awayY -= dy;
      awayZ -= dz;
    }
  }
  if (mates > 0) {
    const share = 1 / mates;
    vx += toX * share * COHESION + (flowX * share - vx) * ALIGNMENT + awayX * SEPARATION;
    vy += toY * share * COHESION + (flowY * share - vy) * ALIGNMENT + awayY * SEPARATION;
    vz += toZ * share * COHESION + (flowZ * share - vz) * ALIGNMENT + awayZ * SEPARATION;
  }
  x += vx * dt;
  y += vy * dt;
  z += vz * dt;
`;

const PUSH_APART = `
  let pushX = 0, pushY = 0;
  for (const other of within(grid, x, y, REACH)) {
    pushX += x - other.x;
    pushY += y - other.y;
  }
  x += pushX * STIFFNESS;
  y += pushY * STIFFNESS;
`;

const PUSH_BY_OVERLAP = `
  let pushX = 0, pushY = 0;
  for (const other of within(grid, x, y, REACH)) {
    const dx = x - other.x, dy = y - other.y;
    const overlap = REACH / (hypot(dx, dy) + 0.001) - 1;
    pushX += dx * overlap;
    pushY += dy * overlap;
  }
  x += pushX * STIFFNESS;
  y += pushY * STIFFNESS;
`;

const FOLLOW_FLOW = `
  const tileAt = (px, py) => floor(py / TILE) * MAP_SIDE + floor(px / TILE);
  const tile = tileAt(x, y);
  const nextX = x + flowX[tile] * (WALKER_SPEED * dt);
  const nextY = y + flowY[tile] * (WALKER_SPEED * dt);
  if (!walls[tileAt(nextX, y)]) x = nextX;
  if (!walls[tileAt(x, nextY)]) y = nextY;
`;

const F = Float32Array;
const COLUMNS = { x: F, y: F, z: F, vx: F, vy: F, vz: F };
const CONSTANTS = { ALIGNMENT, COHESION, MAP_SIDE, PERSONAL_SPACE, REACH, SEPARATION, STIFFNESS, TILE, WALKER_SPEED };

type Uses = { grid?: { rebuild(): void } } & Record<string, object>;

function running(text: string, crowd: crowds.Crowd, simd: boolean, usesOf: (pool: Pool<typeof COLUMNS>) => Uses): Run {
  const pool = new Pool(arenaFor(simd), { capacity: crowd.count, columns: COLUMNS });
  pool.spawnMany(crowd.count);
  const uses = usesOf(pool);
  const { grid } = uses;
  const update = compileKernel(pool, ['dt'], text, { uses: { ...CONSTANTS, ...uses } });
  return {
    settle: eachRound(() => crowds.regroup(crowd, pool.columns), crowds.TICKS_PER_ROUND),
    tick() {
      grid?.rebuild();
      update(DT);
    },
    checksum: () => crowds.checksumOfCrowd(crowd, pool.columns),
  };
}

const onGrid = (pool: Pool<typeof COLUMNS>): Uses => ({ grid: new Grid(pool, { x: 'x', y: 'y', cellSize: REACH }) });

export const flock = (crowd: crowds.Crowd, simd: boolean): Run => running(FLOCK, crowd, simd, onGrid);

export const flock3D = (crowd: crowds.Crowd, simd: boolean): Run =>
  running(FLOCK_3D, crowd, simd, (pool) => ({ grid: new Grid3D(pool, { x: 'x', y: 'y', z: 'z', cellSize: REACH }) }));

export const pushApart = (crowd: crowds.Crowd, simd: boolean): Run => running(PUSH_APART, crowd, simd, onGrid);

export const pushByOverlap = (crowd: crowds.Crowd, simd: boolean): Run => running(PUSH_BY_OVERLAP, crowd, simd, onGrid);

export const followFlow = (crowd: crowds.Crowd, simd: boolean): Run =>
  running(FOLLOW_FLOW, crowd, simd, crowds.tileMap);
