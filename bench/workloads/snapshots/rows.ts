import { FrameMemory, Pool, Snapshot } from 'framemem';
import type { Run } from '../../harness/workload.js';

const ROWS = 20_000;
const CAPACITY = 80_000;
const NAMES = ['x', 'y', 'vx', 'vy', 'life'] as const;

type Particle = Record<(typeof NAMES)[number], number>;

const startValue = (row: number, column: number): number => ((row * 7 + column * 13) % 1000) / 8 + 0.125;

/** Every contender's checksum is the sum of what it saved. */
const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

function level(withHandles: boolean): { columns: Float32Array[]; snapshot: Snapshot; checksum: () => number } {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 8 << 20 });
  const pool = new Pool(memory.level, {
    capacity: CAPACITY,
    columns: { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array, life: Float32Array },
  });
  const columns = Object.values(pool.columns);
  for (let row = pool.spawnMany(ROWS); row < ROWS; row++) {
    for (const [index, column] of columns.entries()) column[row] = startValue(row, index);
    if (withHandles) pool.handle(row);
  }
  const snapshot = new Snapshot(memory.level);
  snapshot.save();
  const checksum = (): number => {
    pool.clear();
    for (const column of columns) column.fill(0);
    snapshot.restore();
    return sum(columns.map((column) => sum(column.subarray(0, pool.count))));
  };
  return { columns, snapshot, checksum };
}

export function saving(withHandles: boolean): Run {
  const { snapshot, checksum } = level(withHandles);
  return { tick: () => snapshot.save(), checksum };
}

export function restoring(): Run {
  const { snapshot, checksum } = level(false);
  return { tick: () => snapshot.restore(), checksum };
}

export function summing(): Run {
  const { snapshot, checksum } = level(false);
  return { tick: () => void snapshot.checksum(), checksum };
}

export function bareCopy(): Run {
  const live = level(false).columns.map((column) => column.subarray(0, ROWS));
  const copy = new Float32Array(live.length * ROWS);
  return {
    tick(): void {
      for (let column = 0; column < live.length; column++) copy.set(live[column], column * ROWS);
    },
    checksum: () => sum(copy),
  };
}

function copyingObjects(copy: (particles: Particle[]) => Particle[]): Run {
  const particles = Array.from({ length: ROWS }, (_, row): Particle => {
    const [x, y, vx, vy, life] = NAMES.map((_name, column) => startValue(row, column));
    return { x, y, vx, vy, life };
  });
  let saved: Particle[] = [];
  return {
    tick(): void {
      saved = copy(particles);
    },
    checksum: () => sum(saved.flatMap(Object.values)),
  };
}

export const copyingFields = (): Run =>
  copyingObjects((particles) => particles.map(({ x, y, vx, vy, life }) => ({ x, y, vx, vy, life })));

export const spreading = (): Run => copyingObjects((particles) => particles.map((particle) => ({ ...particle })));

export const cloning = (): Run => copyingObjects((particles) => structuredClone(particles));
