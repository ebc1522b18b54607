import { Arena, addConstant, addScaled, compileKernel, countDown, FrameMemory, Pool, type Schema } from 'framemem';
import type { Run } from '../../harness/workload.js';
import { DT, GRAVITY, SEED_MASK, START_LIFE, START_VX, START_VY, START_X, START_Y, weigh } from './rules.js';

const COLUMNS = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array, life: Float32Array };
const LEVEL_BYTES = 64 << 20;

type Particles = Pool<typeof COLUMNS>;

let spawned = 0;

function refill(pool: Particles): void {
  const { x, y, vx, vy, life } = pool.columns;
  const end = pool.capacity;
  let serial = spawned;
  for (let row = pool.spawnMany(end - pool.count); row < end; row++) {
    const seed = serial++ & SEED_MASK;
    x[row] = START_X;
    y[row] = START_Y;
    vx[row] = START_VX[seed];
    vy[row] = START_VY[seed];
    life[row] = START_LIFE[seed];
  }
  spawned = serial;
}

function update(pool: Particles): void {
  refill(pool);
  addConstant(pool, 'vy', GRAVITY * DT);
  addScaled(pool, 'y', 'vy', DT);
  addScaled(pool, 'x', 'vx', DT);
  countDown(pool, 'life', DT);
}

function checksum({ count, columns: { x, y, life } }: Particles): number {
  let sum = 0;
  for (let row = 0; row < count; row++) sum += weigh(x[row], y[row], life[row]);
  return sum;
}

function inFrameMemory(rows: number, extraColumns: Schema[]): Run {
  const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: LEVEL_BYTES });
  const capacity = rows / extraColumns.length;
  const pools = extraColumns.map(
    (extra): Particles => new Pool(memory.level, { capacity, columns: { ...extra, ...COLUMNS } }),
  );
  return {
    tick() {
      for (let index = 0; index < pools.length; index++) update(pools[index]);
      memory.endTick();
    },
    checksum: () => pools.reduce((sum, pool) => sum + checksum(pool), 0),
  };
}

export const onePool = (rows: number): Run => inFrameMemory(rows, [{}]);

/** The four kernels as one formula. */
export function oneFormula(rows: number): Run {
  const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: LEVEL_BYTES });
  const pool = new Pool(memory.level, { capacity: rows, columns: COLUMNS });
  const text = 'vy += gravity * dt; y += vy * dt; x += vx * dt; life -= dt; if (life <= 0) kill();';
  const fly = compileKernel(pool, ['gravity', 'dt'], text);
  return {
    tick() {
      refill(pool);
      fly(GRAVITY, DT);
      memory.endTick();
    },
    checksum: () => checksum(pool),
  };
}

/** Each pool has another schema, with one more column to zero and move, as in a real game. */
export function mixedPools(rows: number): Run {
  const types = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
  return inFrameMemory(
    rows,
    types.map((type) => ({ [type.name]: type })),
  );
}

/** Outside a `FrameMemory`, kernels run as JavaScript. */
export function twinPool(rows: number): Run {
  const pool = new Pool(new Arena({ bytes: LEVEL_BYTES }), { capacity: rows, columns: COLUMNS });
  return {
    tick() {
      update(pool);
      pool.sweep();
    },
    checksum: () => checksum(pool),
  };
}
