import type { Run } from '../../harness/workload.js';

export const DISTANCE = 16;
export const SCREEN = { width: 1920, height: 1080 };
export const LARGEST_RADIUS = 24;
/** Room for the pairs of one tick. */
export const MOST_PAIRS = 1 << 17;

const CLUSTER_SPACING = 100_000;

/** `count` points that drift in `clusters` far-apart rectangles. */
export interface Swarm {
  count: number;
  width: number;
  height: number;
  clusters: number;
}

export interface Points {
  x: Float32Array;
  y: Float32Array;
}

/** Squares of the size at which each point has `neighbours` others within `DISTANCE`, on average. */
export function swarmOf(count: number, neighbours: number, clusters = 1): Swarm {
  const side = DISTANCE * Math.sqrt((Math.PI * count) / clusters / neighbours);
  return { count, width: side, height: side, clusters };
}

export const BULLETS: Swarm = { count: 10_000, ...SCREEN, clusters: 1 };
export const ENEMIES: Swarm = { count: 200, ...SCREEN, clusters: 1 };

export const enemyRadii = (): Float32Array =>
  Float32Array.from({ length: ENEMIES.count }, (_, enemy) => LARGEST_RADIUS - (enemy % 17));

export const newPoints = ({ count }: Swarm): Points => ({ x: new Float32Array(count), y: new Float32Array(count) });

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
export function drift({ count, width, height, clusters }: Swarm, { x, y }: Points): () => void {
  const random = randomFloats(4 * count, count);
  const corners = randomFloats(2 * clusters, 1).map((share) => (clusters > 1 ? share * CLUSTER_SPACING : 0));
  let tick = 0;
  return () => {
    tick++;
    for (let row = 0; row < count; row++) {
      const across = random[4 * row] + (random[4 * row + 1] - 0.5) * tick * (8 / width);
      const down = random[4 * row + 2] + (random[4 * row + 3] - 0.5) * tick * (8 / height);
      x[row] = corners[2 * (row % clusters)] + (across - Math.floor(across)) * width;
      y[row] = corners[2 * (row % clusters) + 1] + (down - Math.floor(down)) * height;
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

export function driftBoth(bullets: Points, enemies: Points): () => void {
  const moveBullets = drift(BULLETS, bullets);
  const moveEnemies = drift(ENEMIES, enemies);
  return () => {
    moveBullets();
    moveEnemies();
  };
}
