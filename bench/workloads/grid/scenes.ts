import type { Run } from '../../harness/workload.js';

export const DISTANCE = 16;
export const SCREEN = { width: 1920, height: 1080 };
export const LARGEST_RADIUS = 24;
/** Room for the pairs of one tick. */
export const MOST_PAIRS = 1 << 17;

const CLUSTER_SPACING = 100_000;

/** `count` points that drift in `clusters` far-apart rectangles, or in one box if it has a depth. */
export interface Swarm {
  count: number;
  width: number;
  height: number;
  depth?: number;
  clusters: number;
}

export interface Points {
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
}

type Movable = Omit<Points, 'z'> & Partial<Points>;

/** Squares of the size at which each point has `neighbours` others within `DISTANCE`, on average. */
export function swarmOf(count: number, neighbours: number, clusters = 1): Swarm {
  const side = DISTANCE * Math.sqrt((Math.PI * count) / clusters / neighbours);
  return { count, width: side, height: side, clusters };
}

/** The same in a cube. */
export function swarm3DOf(count: number, neighbours: number): Swarm {
  const side = DISTANCE * Math.cbrt(((4 / 3) * Math.PI * count) / neighbours);
  return { count, width: side, height: side, depth: side, clusters: 1 };
}

// The hand-written grids' cells on the screen, with a border of one cell so that nothing needs clamping.
const SCREEN_CELL_SIZE = 32;
export const SCREEN_COLUMNS = Math.ceil(SCREEN.width / SCREEN_CELL_SIZE) + 3;
export const SCREEN_CELLS = SCREEN_COLUMNS * (Math.ceil(SCREEN.height / SCREEN_CELL_SIZE) + 3);
export const screenCellOf = (coordinate: number): number => (coordinate / SCREEN_CELL_SIZE + 1) | 0;

export const BULLETS: Swarm = { count: 10_000, ...SCREEN, clusters: 1 };
export const ENEMIES: Swarm = { count: 200, ...SCREEN, clusters: 1 };

export const enemyRadii = (): Float32Array =>
  Float32Array.from({ length: ENEMIES.count }, (_, enemy) => LARGEST_RADIUS - (enemy % 17));

export const newPoints = ({ count }: Swarm): Points => ({
  x: new Float32Array(count),
  y: new Float32Array(count),
  z: new Float32Array(count),
});

/** Seeded, from 0 to below 1. */
export function randomFloats(length: number, seed: number): Float32Array {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return Float32Array.from({ length }, () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 8) / 2 ** 24;
  });
}

/** Returns the call that moves the points on, so that no processor can learn one tick's branches by heart. */
export function drift({ count, width, height, depth, clusters }: Swarm, { x, y, z }: Movable): () => void {
  const random = randomFloats(4 * count, count);
  const randomZ = randomFloats(2 * count, 3);
  const corners = randomFloats(2 * clusters, 1).map((share) => (clusters > 1 ? share * CLUSTER_SPACING : 0));
  let tick = 0;
  return () => {
    tick++;
    for (let row = 0; row < count; row++) {
      const across = random[4 * row] + (random[4 * row + 1] - 0.5) * tick * (8 / width);
      const down = random[4 * row + 2] + (random[4 * row + 3] - 0.5) * tick * (8 / height);
      x[row] = corners[2 * (row % clusters)] + (across - Math.floor(across)) * width;
      y[row] = corners[2 * (row % clusters) + 1] + (down - Math.floor(down)) * height;
      if (!depth || !z) continue;
      const back = randomZ[2 * row] + (randomZ[2 * row + 1] - 0.5) * tick * (8 / depth);
      z[row] = (back - Math.floor(back)) * depth;
    }
  };
}

/** The same for the same pairs, in any order. */
export function pairsChecksum(first: Int32Array, second: Int32Array, count: number): number {
  let sum = count;
  for (let pair = 0; pair < count; pair++) sum = (sum + Math.imul(first[pair] + 1, second[pair] + 1)) | 0;
  return sum;
}

/** A contender whose `findPairs` writes to two arrays and returns the count. */
export function peerRun(move: () => void, findPairs: (first: Int32Array, second: Int32Array) => number): Run {
  const first = new Int32Array(MOST_PAIRS);
  const second = new Int32Array(MOST_PAIRS);
  let count = 0;
  return {
    settle: move,
    tick() {
      count = findPairs(first, second);
    },
    checksum: () => pairsChecksum(first, second, count),
  };
}

export function driftBoth(bullets: Movable, enemies: Movable): () => void {
  const moveBullets = drift(BULLETS, bullets);
  const moveEnemies = drift(ENEMIES, enemies);
  return () => {
    moveBullets();
    moveEnemies();
  };
}
