import { Arena, FrameMemory, Grid, Grid3D, List, Pool } from 'framemem';
import type { Run } from '../../harness/workload.js';
import {
  BULLETS,
  DISTANCE,
  drift,
  driftBoth,
  ENEMIES,
  enemyRadii,
  LARGEST_RADIUS,
  pairsChecksum,
  type Swarm,
} from './scenes.js';

const LEVEL_BYTES = 32 << 20;
const COLUMNS = { x: Float32Array, y: Float32Array, z: Float32Array, radius: Float32Array };

function fullPool(arena: Arena, { count }: Swarm): Pool<typeof COLUMNS> {
  const pool = new Pool(arena, { capacity: count, columns: COLUMNS });
  pool.spawnMany(count);
  return pool;
}

function gridRun(
  memory: FrameMemory,
  move: () => void,
  findPairs: (first: List<Int32Array>, second: List<Int32Array>) => void,
): Run {
  const first = new List(Int32Array, memory.frame);
  const second = new List(Int32Array, memory.frame);
  return {
    settle: move,
    tick() {
      memory.endTick();
      findPairs(first, second);
    },
    checksum: () => pairsChecksum(first.view(), second.view(), first.length),
  };
}

const newMemory = (): FrameMemory => new FrameMemory({ frameBytes: 8 << 20, levelBytes: LEVEL_BYTES });

export function closePairs(swarm: Swarm, useWebAssembly = true): Run {
  const memory = newMemory();
  const pool = fullPool(useWebAssembly ? memory.level : new Arena({ bytes: LEVEL_BYTES }), swarm);
  const options = { x: 'x', y: 'y', cellSize: DISTANCE } as const;
  const grid = swarm.depth ? new Grid3D(pool, { ...options, z: 'z' }) : new Grid(pool, options);
  return gridRun(memory, drift(swarm, pool.columns), (first, second) => {
    grid.rebuild();
    grid.pairs(DISTANCE, first, second);
  });
}

export function bulletHits(): Run {
  const memory = newMemory();
  const bullets = fullPool(memory.level, BULLETS);
  const enemies = fullPool(memory.level, ENEMIES);
  enemies.columns.radius.set(enemyRadii());
  const bulletGrid = new Grid(bullets, { x: 'x', y: 'y', cellSize: LARGEST_RADIUS });
  const enemyGrid = new Grid(enemies, { x: 'x', y: 'y', radius: 'radius', cellSize: 2 * LARGEST_RADIUS });
  return gridRun(memory, driftBoth(bullets.columns, enemies.columns), (first, second) => {
    bulletGrid.rebuild();
    enemyGrid.rebuild();
    bulletGrid.pairsWith(enemyGrid, 0, first, second);
  });
}
