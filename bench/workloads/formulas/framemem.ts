import { Arena, compileKernel, compileSpawner, FrameMemory, Pool } from 'framemem';
import type { Run } from '../../harness/workload.js';
import {
  checksumOfGems,
  checksumOfMissiles,
  checksumOfSparks,
  DT,
  eachRound,
  ROWS,
  restart,
  SPAWNED_ROWS,
  TARGET_X,
  TARGET_Y,
} from './scene.js';

const F = Float32Array;
const COLUMNS = { x: F, y: F, vx: F, vy: F, life: F, rotation: F, color: Uint32Array };
const LEVEL_BYTES = 16 << 20;

const ATTRACT = `
  const dx = px - x, dy = py - y;
  const distance = hypot(dx, dy) + 1;
  if (distance < 200) {
    vx += dx * 900 * dt / distance;
    vy += dy * 900 * dt / distance;
  }
  x += vx * dt;
  y += vy * dt;
  life -= dt;
  color = rgba(1, 0.6, 0.2, min(life, 1));
  if (life <= 0) kill();
`;

const HOME = `
  let turn = atan2(py - y, px - x) - rotation;
  turn -= 2 * PI * round(turn / (2 * PI));
  rotation += clamp(turn, -4 * dt, 4 * dt);
  x += 200 * dt * cos(rotation);
  y += 200 * dt * sin(rotation);
`;

const BURST = `
  const angle = random() * 2 * PI;
  x = px;
  y = py;
  vx = 80 * cos(angle);
  vy = 80 * sin(angle);
  life = mix(0.3, 0.6, random());
`;

/** Outside a `FrameMemory`, formulas run as JavaScript. */
export const arenaFor = (simd: boolean): Arena =>
  simd ? new FrameMemory({ frameBytes: 1 << 16, levelBytes: LEVEL_BYTES }).level : new Arena({ bytes: LEVEL_BYTES });

function updating(text: string, simd: boolean, checksum: typeof checksumOfGems): Run {
  const pool = new Pool(arenaFor(simd), { capacity: ROWS, columns: COLUMNS });
  const update = compileKernel(pool, ['px', 'py', 'dt'], text);
  return {
    settle: eachRound(() => {
      pool.clear();
      pool.spawnMany(ROWS);
      restart(pool.columns);
    }),
    tick: () => update(TARGET_X, TARGET_Y, DT),
    checksum: () => checksum(pool.columns, pool.columns.color),
  };
}

export const attract = (simd: boolean): Run => updating(ATTRACT, simd, checksumOfGems);

export const home = (simd: boolean): Run => updating(HOME, simd, checksumOfMissiles);

export function burst(simd: boolean): Run {
  const pool = new Pool(arenaFor(simd), { capacity: SPAWNED_ROWS, columns: { x: F, y: F, vx: F, vy: F, life: F } });
  const spawn = compileSpawner(pool, ['px', 'py'], BURST);
  return {
    settle: () => pool.clear(),
    tick: () => void spawn(SPAWNED_ROWS, 10, 20),
    checksum: () => checksumOfSparks(pool.columns),
  };
}

/** Each tick's text is new, so nothing comes from the cache. It runs once, since engines put off compiling until then. */
export function compiling(): Run {
  const pool = new Pool(arenaFor(true), { capacity: 16, columns: COLUMNS });
  pool.spawnMany(16);
  let serial = 0;
  return {
    tick() {
      const text = `${ATTRACT}${HOME} vx *= exp(-dt);\n vy *= exp(-dt);\n life += ${++serial};\n rotation %= 2 * PI;`;
      compileKernel(pool, ['px', 'py', 'dt'], text)(TARGET_X, TARGET_Y, DT);
    },
    checksum: () => pool.count,
  };
}
