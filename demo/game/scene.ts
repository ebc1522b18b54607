import { compileSpawner, type FrameMemory, Grid, Random } from 'framemem';
import type { Effects } from './effects.js';
import { createEntities } from './entities.js';
import type { Input } from './input.js';
import { ROUND_TO_PIXEL } from './motion.js';
import { createPools } from './pools.js';
import { createState, type State } from './state.js';

/**
 * What the systems share. All that a level needs is made when it loads, and all that changes is in the level arena, so
 * a snapshot of that arena is the whole game.
 */
export function createScene(memory: FrameMemory, values: State, input: Input, effects: Effects) {
  const { level, frame } = memory;
  const entities = createEntities(level);
  const pools = createPools(level);
  const seed = 16 * values.seed + values.level;
  return {
    ...entities,
    ...pools,
    input,
    effects,
    /** For what lasts only until the tick ends. */
    frameArena: frame,
    state: createState(level, values),
    random: new Random(level, seed),
    enemyGrid: new Grid(entities.enemyView, { x: 'x', y: 'y', radius: 'hitRadius', cellSize: 64 }),
    bulletGrid: new Grid(pools.bullets, { x: 'x', y: 'y', radius: 'radius', cellSize: 32 }),
    dropPickups: compileSpawner(
      entities.pickupView,
      ['fromX', 'fromY', 'kind'],
      `const heading = random() * 2 * PI;
      const speed = random() * (count > 8 ? 8 : 4);
      x = fromX;
      y = fromY;
      vx = speed * cos(heading);
      vy = speed * sin(heading);
      frame = kind;
      ${ROUND_TO_PIXEL}`,
      { seed },
    ),
  };
}

export type Scene = ReturnType<typeof createScene>;

/** One step of a tick. Each file in systems/ makes one from a scene: it compiles its formulas, and returns the step. */
export type System = () => void;
