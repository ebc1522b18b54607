import { NONE } from 'framemem';
import { Bullet } from '../storage/items.js';
import type { Storage } from '../storage/storage.js';
import { ENEMY_TYPES } from './content/enemies.js';
import { BULLET_RADII } from './content/gun.js';
import { Frame } from './frames.js';
import { FULL_TILT, type Scene } from './state.js';
import { closestEnemy } from './systems/homing.js';
import { EDGE, FAST_SPEED, FOCUS_SPEED, PLAYER_RADIUS } from './systems/player.js';
import { CENTRE_X, clamp, HEIGHT, isWithin, PIXEL, px, WIDTH } from './units.js';

// Standing still, then eight directions focused, then the same at full speed.
const KEYS_X = Int8Array.of(0, 1, 1, 0, -1, -1, -1, 0, 1, 1, 1, 0, -1, -1, -1, 0, 1);
const KEYS_Y = Int8Array.of(0, 0, 1, 1, 1, 0, -1, -1, -1, 0, 1, 1, 1, 0, -1, -1, -1);
const MOVES = KEYS_X.length;
const FIRST_FAST_MOVE = 9;
const speedOf = (move: number): number =>
  (move < FIRST_FAST_MOVE ? FOCUS_SPEED : FAST_SPEED) * (KEYS_X[move] && KEYS_Y[move] ? 45 / 64 : 1);
const STEP_X = Int32Array.from(KEYS_X, (key, move) => key * speedOf(move));
const STEP_Y = Int32Array.from(KEYS_Y, (key, move) => key * speedOf(move));

/** The ticks ahead at which a move is judged. It is held for the first few of them. */
const LOOKS = Int8Array.of(1, 2, 4, 6, 9, 12, 16);
const HOLD_TICKS = 9;
const SIGHT = px(110);
const COMFORT = px(12);
const HOME_Y = HEIGHT - px(130);
const CRASH = 100_000;

class Planner {
  /** By move. */
  readonly costs = new Int32Array(MOVES);
  private readonly threat = new Bullet();

  /** Adds what `threat` would cost to each move. Costs are sums, so the order of threats does not matter. */
  private weigh(x: number, y: number, radius: number): void {
    const { costs, threat } = this;
    for (let look = 0; look < LOOKS.length; look++) {
      const ticks = LOOKS[look];
      const held = Math.min(ticks, HOLD_TICKS);
      const threatX = threat.x + Math.imul(threat.vx, ticks - 1);
      const threatY = threat.y + Math.imul(threat.vy, ticks - 1);
      if (!isWithin(threatX - x, threatY - y, radius + COMFORT + held * FAST_SPEED)) continue;
      for (let move = 0; move < MOVES; move++) {
        const dx = clamp(x + STEP_X[move] * held, EDGE, WIDTH - EDGE) - threatX;
        const dy = clamp(y + STEP_Y[move] * held, EDGE, HEIGHT - EDGE) - threatY;
        if (!isWithin(dx, dy, radius + COMFORT)) continue;
        costs[move] += isWithin(dx, dy, radius + 2 * PIXEL) ? CRASH >> look : 600 >> (look >> 1);
      }
    }
  }

  weighThreats(storage: Storage, x: number, y: number): void {
    const { threat } = this;
    const { Position, Velocity, Enemy } = storage.components;
    const rows = storage.bullets.near(x, y, SIGHT + PIXEL);
    for (let index = 0; index < rows.length; index++) {
      storage.bullets.read(rows.get(index), threat);
      if (isWithin(threat.x - x, threat.y - y, SIGHT)) this.weigh(x, y, BULLET_RADII[threat.frame] + PLAYER_RADIUS);
    }
    const enemies = storage.enemies.all();
    for (let index = 0; index < enemies.length; index++) {
      const eid = enemies[index];
      threat.x = Position.x[eid];
      threat.y = Position.y[eid];
      threat.vx = Velocity.x[eid];
      threat.vy = Velocity.y[eid];
      this.weigh(x, y, ENEMY_TYPES[Enemy.kind[eid]].radius);
    }
  }

  /** Starts each cost at the distance left to the goal: under an upgrade that is about to fall past, or an enemy. */
  weighGoal(storage: Storage, x: number, y: number): void {
    const { Position, Pickup } = storage.components;
    const pickups = storage.pickups.all();
    let upgradeX: number = NONE;
    for (let index = 0; index < pickups.length; index++) {
      const eid = pickups[index];
      if (Pickup.frame[eid] !== Frame.Gem && Position.y[eid] > HEIGHT >> 1)
        upgradeX = Math.max(upgradeX, Position.x[eid]);
    }
    const enemy = closestEnemy(storage, x, y);
    const enemyX = enemy === NONE ? CENTRE_X : Position.x[enemy];
    const wantedX = upgradeX === NONE ? enemyX : upgradeX;
    for (let move = 0; move < MOVES; move++) {
      this.costs[move] = (Math.abs(x + 6 * STEP_X[move] - wantedX) + Math.abs(y + 6 * STEP_Y[move] - HOME_Y)) >> 6;
    }
  }
}

const planner = new Planner();

/** Plays through `input`, as a person does: it tries every key for a moment ahead, and presses the safest. */
export function playBot({ storage, input }: Scene): void {
  const { Position, Player } = storage.components;
  const x = Position.x[storage.player];
  const y = Position.y[storage.player];
  planner.weighGoal(storage, x, y);
  planner.weighThreats(storage, x, y);

  const { costs } = planner;
  let best = 0;
  for (let move = 1; move < MOVES; move++) if (costs[move] < costs[best]) best = move;
  input.moveX = KEYS_X[best] * FULL_TILT;
  input.moveY = KEYS_Y[best] * FULL_TILT;
  input.focus = best > 0 && best < FIRST_FAST_MOVE;
  input.fire = true;
  input.bomb = costs[best] >= CRASH >> 1 && Player.shield[storage.player] <= 1;
}
