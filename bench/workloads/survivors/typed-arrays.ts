import type { Run } from '../../harness/workload.js';
import { AHEAD, CELLS, COLUMNS, cellOf, lineOf } from './cells.js';
import * as rules from './rules.js';

const { AIM, AIM_RANGE, ENEMIES, ENEMY_HEALTH, PLAYER, PLAYER_REACH, RING, SHOTS_PER_TICK, SHOT_SPEED } = rules;
const { SHOT_TICKS, SPARKS_PER_DEATH, SPARK_TICKS, GEM_TICKS, GEM_SPEED, MAGNET_PIXELS, COLLECT_PIXELS } = rules;
const { STEP_MASK, TOUCH, jitter, pushFactor, speedOf, weigh } = rules;

/** No enemy outlives this many later ones, so an id's low bits can index its row. */
const ID_MASK = (1 << 17) - 1;

const stride = (delta: number, speed: number, distance: number): number => Math.floor((delta * speed) / distance) | 0;
const distanceOf = (dx: number, dy: number): number => (Math.sqrt(dx * dx + dy * dy) | 0) + 1;

/** Columns of whole numbers, packed in `0..count`, with a second set that holds the save. */
class Table<Name extends string> {
  readonly columns: Record<Name, Int32Array>;
  readonly saved: Record<Name, Int32Array>;
  count = 0;
  private readonly arrays: Int32Array[];
  private readonly copies: Int32Array[];

  constructor(names: Name[], capacity: number) {
    const make = () => Object.fromEntries(names.map((name) => [name, new Int32Array(capacity)])) as typeof this.columns;
    this.columns = make();
    this.saved = make();
    this.arrays = Object.values(this.columns);
    this.copies = Object.values(this.saved);
  }

  /** Moves the last row into its place. */
  remove(row: number): void {
    const { arrays } = this;
    const last = --this.count;
    for (let column = 0; column < arrays.length; column++) arrays[column][row] = arrays[column][last];
  }

  save(): void {
    const { arrays, copies, count } = this;
    for (let column = 0; column < arrays.length; column++) copies[column].set(arrays[column].subarray(0, count));
  }
}

class Game {
  readonly enemies = new Table(['x', 'y', 'pushX', 'pushY', 'speed', 'health', 'id'], ENEMIES);
  readonly shots = new Table(['x', 'y', 'aimX', 'aimY', 'life', 'target'], rules.MAX_SHOTS);
  readonly gems = new Table(['x', 'y', 'life'], rules.MAX_GEMS);
  readonly sparks = new Table(['x', 'y', 'vx', 'vy', 'life'], rules.MAX_SPARKS);
  readonly rowOfId = new Int32Array(ID_MASK + 1);
  readonly heads = new Int32Array(CELLS);
  readonly next = new Int32Array(ENEMIES);
  ticks = 0;
  nextId = 0;
  gemsGone = 0;

  tick(): void {
    const px = PLAYER.x[this.ticks & STEP_MASK];
    const py = PLAYER.y[this.ticks & STEP_MASK];
    this.topUp();
    this.chase(px, py);
    this.pushApart();
    this.fire(px, py);
    this.moveShots();
    this.die(px, py);
    this.attract(px, py);
    this.fade();
    this.ticks++;
    this.enemies.save();
    this.shots.save();
    this.gems.save();
    this.sparks.save();
  }

  topUp(): void {
    const { enemies } = this;
    const { x, y, pushX, pushY, speed, health, id } = enemies.columns;
    while (enemies.count < ENEMIES) {
      const row = enemies.count++;
      id[row] = this.nextId++;
      x[row] = RING.x[id[row] & STEP_MASK] + jitter(id[row]);
      y[row] = RING.y[id[row] & STEP_MASK];
      pushX[row] = pushY[row] = 0;
      speed[row] = speedOf(id[row]);
      health[row] = ENEMY_HEALTH;
      this.rowOfId[id[row] & ID_MASK] = row;
    }
  }

  chase(px: number, py: number): void {
    const { heads, next } = this;
    const { x, y, pushX, pushY, speed } = this.enemies.columns;
    heads.fill(-1);
    for (let row = 0; row < ENEMIES; row++) {
      const dx = (px - x[row]) >> 4;
      const dy = (py - y[row]) >> 4;
      const distance = distanceOf(dx, dy);
      x[row] += pushX[row] + stride(dx, speed[row], distance);
      y[row] += pushY[row] + stride(dy, speed[row], distance);
      pushX[row] = pushY[row] = 0;
      const cell = cellOf(x[row], y[row]);
      next[row] = heads[cell];
      heads[cell] = row;
    }
  }

  pushApart(): void {
    const { heads, next } = this;
    const { x, y, pushX, pushY } = this.enemies.columns;
    for (let a = 0; a < ENEMIES; a++) {
      const ax = x[a];
      const ay = y[a];
      const cell = cellOf(ax, ay);
      let sumX = 0;
      let sumY = 0;
      for (let ahead = -1; ahead < AHEAD.length; ahead++) {
        for (let b = ahead < 0 ? next[a] : heads[cell + AHEAD[ahead]]; b >= 0; b = next[b]) {
          const dx = ax - x[b];
          const dy = ay - y[b];
          if (dx * dx + dy * dy > TOUCH * TOUCH) continue;
          const factor = pushFactor(dx, dy);
          const byX = (dx * factor) | 0;
          const byY = (dy * factor) | 0;
          sumX += byX;
          sumY += byY;
          pushX[b] -= byX;
          pushY[b] -= byY;
        }
      }
      pushX[a] += sumX;
      pushY[a] += sumY;
    }
  }

  fire(px: number, py: number): void {
    const { shots } = this;
    const { x, y, aimX, aimY, life, target } = shots.columns;
    for (let shot = 0; shot < SHOTS_PER_TICK; shot++) {
      const step = (this.ticks * SHOTS_PER_TICK + shot) & STEP_MASK;
      const row = shots.count++;
      x[row] = px;
      y[row] = py;
      aimX[row] = px + AIM.x[step];
      aimY[row] = py + AIM.y[step];
      life[row] = SHOT_TICKS;
      target[row] = this.nearestId(aimX[row], aimY[row]);
    }
  }

  nearestId(atX: number, atY: number): number {
    const { heads, next } = this;
    const { x, y, id } = this.enemies.columns;
    let best = -1;
    let least = AIM_RANGE * AIM_RANGE;
    for (let line = lineOf(atY - AIM_RANGE); line <= lineOf(atY + AIM_RANGE); line++) {
      for (let column = lineOf(atX - AIM_RANGE); column <= lineOf(atX + AIM_RANGE); column++) {
        for (let row = heads[line * COLUMNS + column]; row >= 0; row = next[row]) {
          const squared = (x[row] - atX) * (x[row] - atX) + (y[row] - atY) * (y[row] - atY);
          if (squared > least || (squared === least && best >= 0 && id[row] > best)) continue;
          best = id[row];
          least = squared;
        }
      }
    }
    return best;
  }

  moveShots(): void {
    const { shots, rowOfId } = this;
    const { x, y, aimX, aimY, life, target } = shots.columns;
    const enemies = this.enemies.columns;
    for (let row = shots.count - 1; row >= 0; row--) {
      const enemy = rowOfId[target[row] & ID_MASK];
      if (enemies.id[enemy] === target[row]) {
        aimX[row] = enemies.x[enemy];
        aimY[row] = enemies.y[enemy];
      }
      const dx = (aimX[row] - x[row]) >> 4;
      const dy = (aimY[row] - y[row]) >> 4;
      const distance = distanceOf(dx, dy);
      x[row] += stride(dx, SHOT_SPEED, distance);
      y[row] += stride(dy, SHOT_SPEED, distance);
      if (--life[row] === 0 || this.hit(x[row], y[row])) shots.remove(row);
    }
  }

  hit(atX: number, atY: number): boolean {
    const { heads, next } = this;
    const { x, y, health } = this.enemies.columns;
    const middle = cellOf(atX, atY);
    let hasHit = false;
    for (let line = middle - COLUMNS; line <= middle + COLUMNS; line += COLUMNS) {
      for (let cell = line - 1; cell <= line + 1; cell++) {
        for (let row = heads[cell]; row >= 0; row = next[row]) {
          if ((x[row] - atX) * (x[row] - atX) + (y[row] - atY) * (y[row] - atY) > TOUCH * TOUCH) continue;
          health[row]--;
          hasHit = true;
        }
      }
    }
    return hasHit;
  }

  die(px: number, py: number): void {
    const { enemies } = this;
    const { x, y, health, id } = enemies.columns;
    for (let row = ENEMIES - 1; row >= 0; row--) {
      const dx = x[row] - px;
      const dy = y[row] - py;
      if (health[row] > 0 && (Math.abs(dx) > PLAYER_REACH || dx * dx + dy * dy > PLAYER_REACH * PLAYER_REACH)) continue;
      this.drop(x[row], y[row], id[row] & STEP_MASK);
      enemies.remove(row);
      this.rowOfId[id[row] & ID_MASK] = row;
    }
  }

  drop(atX: number, atY: number, seed: number): void {
    const { gems, sparks } = this;
    const gem = gems.count++;
    gems.columns.x[gem] = atX;
    gems.columns.y[gem] = atY;
    gems.columns.life[gem] = GEM_TICKS;
    const { x, y, vx, vy, life } = sparks.columns;
    for (let index = 0; index < SPARKS_PER_DEATH; index++) {
      const row = sparks.count++;
      x[row] = atX;
      y[row] = atY;
      vx[row] = ((index * 37 + seed) % 127) - 63;
      vy[row] = ((index * 59 + seed) % 113) - 56;
      life[row] = SPARK_TICKS - (index % 8);
    }
  }

  attract(px: number, py: number): void {
    const { gems } = this;
    const { x, y, life } = gems.columns;
    for (let row = gems.count - 1; row >= 0; row--) {
      const dx = (px - x[row]) >> 4;
      const dy = (py - y[row]) >> 4;
      let distance = MAGNET_PIXELS;
      if (dx * dx + dy * dy < MAGNET_PIXELS * MAGNET_PIXELS) distance = distanceOf(dx, dy);
      if (distance < MAGNET_PIXELS) {
        x[row] += stride(dx, GEM_SPEED, distance);
        y[row] += stride(dy, GEM_SPEED, distance);
      }
      if (--life[row] > 0 && distance >= COLLECT_PIXELS) continue;
      gems.remove(row);
      this.gemsGone++;
    }
  }

  fade(): void {
    const { sparks } = this;
    const { x, y, vx, vy, life } = sparks.columns;
    for (let row = sparks.count - 1; row >= 0; row--) {
      x[row] += vx[row];
      y[row] += vy[row];
      vx[row] -= vx[row] >> 4;
      vy[row] -= vy[row] >> 4;
      if (--life[row] === 0) sparks.remove(row);
    }
  }

  /** Of the last save. */
  checksum(): number {
    let sum = this.gemsGone;
    for (const { count, saved } of [this.enemies, this.shots, this.gems, this.sparks]) {
      const rest = 'life' in saved ? saved.life : saved.health;
      for (let row = 0; row < count; row++) sum += weigh(saved.x[row], saved.y[row], rest[row]);
    }
    return sum;
  }
}

export function play(): Run {
  const game = new Game();
  return { tick: () => game.tick(), checksum: () => game.checksum() };
}
