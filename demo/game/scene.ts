import { compileSpawner, type FrameMemory, Grid, Random } from 'framemem';
import { cos, count, PI, type RowOf, random, sin } from 'framemem/formulas';
import type { Effects } from './effects.js';
import { createEntities } from './entities.js';
import type { Input } from './input.js';
import { roundToPixel } from './motion.js';
import { createPools } from './pools.js';
import { createState, type State } from './state.js';

/**
 * What the systems share. All that a level needs is made when it loads, and all that changes is in the level arena, so
 * a snapshot of that arena is the whole game.
 */
export function createScene(memory: FrameMemory, values: State, input: Input, effects: Effects) {
  const { level } = memory;
  const entities = createEntities(level);
  const pools = createPools(level);
  const seed = 16 * values.seed + 4 * values.level;
  return {
    ...entities,
    ...pools,
    input,
    effects,
    /** For what lasts only until the tick ends. */
    frameArena: memory.frame,
    ...createState(level, values),
    /** Up to three formulas may add 1, 2 and 3 to it, for numbers of their own. */
    seed,
    random: new Random(level, seed),
    enemyGrid: new Grid(entities.enemyView, { x: 'x', y: 'y', radius: 'hitRadius', cellSize: 64 }),
    bulletGrid: new Grid(pools.bullets, { x: 'x', y: 'y', radius: 'radius', cellSize: 32 }),
    dropPickups: compileSpawner(
      entities.pickupView,
      (pickup, x: number, y: number, frame: number) => {
        const heading = random() * 2 * PI;
        const speed = random() * (count() > 8 ? 8 : 4);
        pickup.x = x;
        pickup.y = y;
        pickup.vx = speed * cos(heading);
        pickup.vy = speed * sin(heading);
        pickup.frame = frame;
        roundToPixel(pickup);
      },
      { seed },
    ),
  };
}

export type Scene = ReturnType<typeof createScene>;

/** An enemy, as a formula sees it. */
export type Enemy = RowOf<Scene['enemyView']>;

/** One step of a tick. Each file in systems/ makes one from a scene: it compiles its formulas, and returns the step. */
export type System = () => void;
