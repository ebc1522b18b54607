import { Arena, FrameMemory, Grid, List, NONE, Pool, ROW_ALIVE } from 'framemem';

export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits = Math.imul(bits ^ (bits >>> 7), 0x85ebca6b);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export type Point = [x: number, y: number, radius?: number];

export const simdArena = (bytes = 4 << 20) => new FrameMemory({ frameBytes: 0, levelBytes: bytes }).level;

export const plainArena = (bytes = 4 << 20) => new Arena({ bytes });

/** A pool of `points` with a grid that is built. The memory under both is dirty, as it may be in a game. */
export function sceneOf(arena, points: Point[], { cellSize = 16, type = Float32Array, spare = 0 } = {}) {
  const mark = arena.mark();
  arena.array(Uint8Array, Math.min(arena.remaining >> 1, 4096 + 100 * points.length)).fill(0x41);
  arena.rewind(mark);
  const pool = new Pool(arena, { capacity: points.length + spare, columns: { x: type, y: type, size: type } });
  const { x, y, size } = pool.columns;
  for (const point of points) {
    const row = pool.spawn();
    [x[row], y[row], size[row] = 0] = point;
  }
  const radius = points.some((point) => point.length > 2) ? 'size' : undefined;
  const grid = new Grid(pool, { x: 'x', y: 'y', radius, cellSize });
  grid.rebuild();
  return { pool, grid };
}

export const first = new List(Int32Array);
export const second = new List(Int32Array);

export const foundPairs = () => Array.from(first.view(), (row, index) => [row, second.get(index)]);

export const inOrder = (pairs: number[][]) => pairs.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);

export const lowerRowFirst = (pairs: number[][]) => inOrder(pairs.map(([a, b]) => (a < b ? [a, b] : [b, a])));

// The full search, as the manual states it.

export function liveCircles({ columns, rowStates, firstRow, endRow }) {
  const rows = Array.from({ length: endRow - firstRow }, (_, index) => firstRow + index);
  return rows
    .filter((row) => rowStates[row] === ROW_ALIVE)
    .map((row) => ({ row, x: columns.x[row], y: columns.y[row], radius: columns.size[row] }));
}

function isWithin(a, b, distance: number) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const reach = distance + (a.radius + b.radius);
  return reach >= 0 && dx * dx + dy * dy <= reach * reach;
}

export const allWithin = (circles, x: number, y: number, distance: number) =>
  circles.filter((circle) => isWithin(circle, { x, y, radius: 0 }, distance));

export const allPairsWith = (mine, theirs, distance: number) =>
  mine.flatMap((a) => theirs.filter((b) => isWithin(a, b, distance)).map((b) => [a.row, b.row]));

export const allPairs = (circles, distance: number) =>
  allPairsWith(circles, circles, distance).filter(([a, b]) => a < b);

export function nearestOfAll(circles, x: number, y: number, maxDistance: number) {
  const gap = (circle) =>
    circle.radius === Infinity ? -Infinity : Math.sqrt((circle.x - x) ** 2 + (circle.y - y) ** 2) - circle.radius;
  const near = allWithin(circles, x, y, maxDistance);
  return near.length === 0 ? NONE : near.reduce((best, circle) => (gap(circle) < gap(best) ? circle : best)).row;
}
