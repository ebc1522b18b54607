import { Arena, FrameMemory, Grid, Grid3D, List, Pool } from 'framemem';

export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits = Math.imul(bits ^ (bits >>> 7), 0x85ebca6b);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function chooser(seed: number) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const spread = (width: number) => (random() - 0.5) * width;
  return { random, pick, spread };
}

/** A coordinate for each axis, and then perhaps a radius. */
export type Point = number[];

export const simdArena = (bytes = 4 << 20) => new FrameMemory({ frameBytes: 0, levelBytes: bytes }).level;

export const plainArena = (bytes = 4 << 20) => new Arena({ bytes });

export function spawnAt(pool, point: Point) {
  const row = pool.trySpawn();
  if (row >= 0) for (const [index, column] of Object.values(pool.columns).entries()) column[row] = point[index] ?? 0;
}

/** A pool of `points` with a grid that is built. The memory under both is dirty, as it may be in a game. */
export function sceneOf(arena, points: Point[], { cellSize = 16, type = Float32Array, spare = 0, axes = 2 } = {}) {
  const mark = arena.mark();
  arena.array(Uint8Array, Math.min(arena.remaining >> 1, 4096 + 100 * points.length)).fill(0x41);
  arena.rewind(mark);
  const columns = { x: type, y: type, ...(axes === 3 && { z: type }), size: type };
  const pool = new Pool(arena, { capacity: points.length + spare, columns });
  for (const point of points) spawnAt(pool, point);
  const options = { x: 'x', y: 'y', radius: points.some(({ length }) => length > axes) ? 'size' : undefined, cellSize };
  const grid = axes === 3 ? new Grid3D(pool, { ...options, z: 'z' }) : new Grid(pool, options);
  grid.rebuild();
  return { pool, grid };
}

export const first = new List(Int32Array);
export const second = new List(Int32Array);

export const foundPairs = () => Array.from(first.view(), (row, index) => [row, second.get(index)]);

export const inOrder = (pairs: number[][]) => pairs.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);

export const lowerRowFirst = (pairs: number[][]) => inOrder(pairs.map(([a, b]) => (a < b ? [a, b] : [b, a])));
