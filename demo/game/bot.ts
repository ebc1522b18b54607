import { collectWithin, List, NONE } from 'framemem';
import { Frame } from './frames.js';
import { FULL_TILT } from './input.js';
import type { Scene, System } from './scene.js';
import { FAST_SPEED, FOCUS_SPEED, PLAYER_RADIUS } from './systems/player.js';
import { CENTRE_X, clamp, EDGE, HEIGHT, WIDTH } from './units.js';

/** The bot counts in whole sixteenths of a pixel, so that its sums make no garbage. */
const FINE = 16;

// Standing still, then eight directions focused, then the same at full speed.
const KEYS_X = Int8Array.of(0, 1, 1, 0, -1, -1, -1, 0, 1, 1, 1, 0, -1, -1, -1, 0, 1);
const KEYS_Y = Int8Array.of(0, 0, 1, 1, 1, 0, -1, -1, -1, 0, 1, 1, 1, 0, -1, -1, -1);
const MOVES = KEYS_X.length;
const FIRST_FAST_MOVE = 9;
const speedOf = (move: number): number =>
  FINE * (move < FIRST_FAST_MOVE ? FOCUS_SPEED : FAST_SPEED) * (KEYS_X[move] && KEYS_Y[move] ? Math.SQRT1_2 : 1);
const STEP_X = Int32Array.from(KEYS_X, (key, move) => key * speedOf(move));
const STEP_Y = Int32Array.from(KEYS_Y, (key, move) => key * speedOf(move));

/** The ticks ahead at which a move is judged. It is held for the first few of them. */
const LOOKS = Int8Array.of(1, 2, 4, 6, 9, 12, 16);
const HOLD_TICKS = 9;
const SIGHT_PIXELS = 110;
const COMFORT = FINE * 12;
const HOME_Y = FINE * (HEIGHT - 130);
const CRASH = 100_000;

const isWithin = (dx: number, dy: number, radius: number): boolean => dx * dx + dy * dy <= radius * radius;

interface Moving {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
}

/** Adds what one bullet or enemy would cost to each move of a ship at `x`, `y`. */
function weighThreat(costs: Int32Array, x: number, y: number, table: Moving, row: number, pixels: number): void {
  const fromX = (FINE * table.x[row]) | 0;
  const fromY = (FINE * table.y[row]) | 0;
  const vx = (FINE * table.vx[row]) | 0;
  const vy = (FINE * table.vy[row]) | 0;
  const radius = FINE * pixels;
  for (let look = 0; look < LOOKS.length; look++) {
    const ticks = LOOKS[look];
    const held = Math.min(ticks, HOLD_TICKS);
    const threatX = fromX + vx * ticks;
    const threatY = fromY + vy * ticks;
    if (!isWithin(threatX - x, threatY - y, radius + COMFORT + held * FINE * FAST_SPEED)) continue;
    for (let move = 0; move < MOVES; move++) {
      const dx = clamp(x + STEP_X[move] * held, FINE * EDGE, FINE * (WIDTH - EDGE)) - threatX;
      const dy = clamp(y + STEP_Y[move] * held, FINE * EDGE, FINE * (HEIGHT - EDGE)) - threatY;
      if (!isWithin(dx, dy, radius + COMFORT)) continue;
      costs[move] += isWithin(dx, dy, radius + 2 * FINE) ? CRASH >> look : 600 >> (look >> 1);
    }
  }
}

/** Plays through `input`, as a person does: it tries every key for a moment ahead, and presses the safest. */
export function createBot(scene: Scene): System {
  const { input, bullets, enemyGrid, allEnemies, allPickups, player, Body, Look, Player, Enemy } = scene;
  const costs = new Int32Array(MOVES);
  const inSight = new List(Int32Array, scene.frameArena);

  return () => {
    const shipX = Body.pixelX[player];
    const shipY = Body.pixelY[player];
    const x = FINE * shipX;
    const y = FINE * shipY;

    // It wants to be under an upgrade that is about to fall past, or else under an enemy.
    enemyGrid.rebuild();
    const enemy = enemyGrid.nearest(shipX, shipY);
    let goalX = enemy === NONE ? CENTRE_X : Body.pixelX[enemy];
    const pickups = allPickups();
    for (let index = 0; index < pickups.length; index++) {
      const eid = pickups[index];
      if (Look.frame[eid] !== Frame.Gem && Body.pixelY[eid] > HEIGHT >> 1) goalX = Body.pixelX[eid];
    }
    for (let move = 0; move < MOVES; move++) {
      costs[move] = (Math.abs(x + 6 * STEP_X[move] - FINE * goalX) + Math.abs(y + 6 * STEP_Y[move] - HOME_Y)) >> 3;
    }

    // For a single question, testing every row in SIMD is quicker than rebuilding a grid.
    collectWithin(bullets, 'x', 'y', shipX, shipY, SIGHT_PIXELS, inSight);
    for (let index = 0; index < inSight.length; index++) {
      const row = inSight.get(index);
      weighThreat(costs, x, y, bullets.columns, row, (bullets.columns.radius[row] | 0) + PLAYER_RADIUS);
    }
    const enemies = allEnemies();
    for (let index = 0; index < enemies.length; index++) {
      weighThreat(costs, x, y, Body, enemies[index], Enemy.radius[enemies[index]]);
    }

    let best = 0;
    for (let move = 1; move < MOVES; move++) if (costs[move] < costs[best]) best = move;
    input.moveX = KEYS_X[best] * FULL_TILT;
    input.moveY = KEYS_Y[best] * FULL_TILT;
    input.focus = best > 0 && best < FIRST_FAST_MOVE;
    input.fire = true;
    input.bomb = costs[best] >= CRASH >> 1 && Player.shield[player] <= 1;
    input.rewind = false;
  };
}
