import type { Run } from '../../harness/workload.js';
import { AHEAD, CELLS, COLUMNS, cellOf, lineOf } from './cells.js';
import * as rules from './rules.js';

const { AIM, AIM_RANGE, ENEMIES, ENEMY_HEALTH, PLAYER, PLAYER_REACH, RING, SHOTS_PER_TICK, SHOT_SPEED } = rules;
const { SHOT_TICKS, SPARKS_PER_DEATH, SPARK_TICKS, GEM_TICKS, GEM_SPEED, MAGNET_PIXELS, COLLECT_PIXELS } = rules;
const { STEP_MASK, TOUCH, jitter, pushFactor, speedOf, weigh } = rules;

interface Enemy {
  x: number;
  y: number;
  pushX: number;
  pushY: number;
  speed: number;
  health: number;
  id: number;
  /** The next enemy in its cell. */
  next: Enemy | null;
}

interface Gem {
  x: number;
  y: number;
  life: number;
}

interface Spark extends Gem {
  vx: number;
  vy: number;
}

interface Shot extends Gem {
  aimX: number;
  aimY: number;
  target: Enemy | null;
}

/** `| 0` keeps the fields small integers, which V8 does not box. */
const stride = (delta: number, speed: number, distance: number): number => Math.floor((delta * speed) / distance) | 0;
const distanceOf = (dx: number, dy: number): number => (Math.sqrt(dx * dx + dy * dy) | 0) + 1;

// Copies written out field by field are several times faster than spreading in Node 20.
const copyEnemy = ({ x, y, pushX, pushY, speed, health, id }: Enemy) => ({ x, y, pushX, pushY, speed, health, id });
const copyShot = ({ x, y, aimX, aimY, life, target }: Shot) => ({ x, y, aimX, aimY, life, target: target?.id ?? -1 });
const copyGem = ({ x, y, life }: Gem): Gem => ({ x, y, life });
const copySpark = ({ x, y, vx, vy, life }: Spark): Spark => ({ x, y, vx, vy, life });

class Game {
  readonly enemies: Enemy[] = [];
  readonly shots: Shot[] = [];
  readonly gems: Gem[] = [];
  readonly sparks: Spark[] = [];
  readonly cells: (Enemy | null)[] = new Array(CELLS).fill(null);
  saved = this.save();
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
    this.saved = this.save();
  }

  save(): { enemies: Omit<Enemy, 'next'>[]; others: Gem[][] } {
    const others = [this.shots.map(copyShot), this.gems.map(copyGem), this.sparks.map(copySpark)];
    return { enemies: this.enemies.map(copyEnemy), others };
  }

  topUp(): void {
    while (this.enemies.length < ENEMIES) {
      const id = this.nextId++;
      const x = RING.x[id & STEP_MASK] + jitter(id);
      const y = RING.y[id & STEP_MASK];
      this.enemies.push({ x, y, pushX: 0, pushY: 0, speed: speedOf(id), health: ENEMY_HEALTH, id, next: null });
    }
  }

  chase(px: number, py: number): void {
    const { cells } = this;
    cells.fill(null);
    for (const enemy of this.enemies) {
      const dx = (px - enemy.x) >> 4;
      const dy = (py - enemy.y) >> 4;
      const distance = distanceOf(dx, dy);
      enemy.x += enemy.pushX + stride(dx, enemy.speed, distance);
      enemy.y += enemy.pushY + stride(dy, enemy.speed, distance);
      enemy.pushX = enemy.pushY = 0;
      const cell = cellOf(enemy.x, enemy.y);
      enemy.next = cells[cell];
      cells[cell] = enemy;
    }
  }

  pushApart(): void {
    for (const enemy of this.enemies) {
      const cell = cellOf(enemy.x, enemy.y);
      this.pushFrom(enemy, enemy.next);
      for (let ahead = 0; ahead < AHEAD.length; ahead++) this.pushFrom(enemy, this.cells[cell + AHEAD[ahead]]);
    }
  }

  pushFrom(a: Enemy, others: Enemy | null): void {
    for (let b = others; b !== null; b = b.next) {
      const dx = a.x - b.x;
      const dy = a.y - b.y;
      if (dx * dx + dy * dy > TOUCH * TOUCH) continue;
      const factor = pushFactor(dx, dy);
      const byX = (dx * factor) | 0;
      const byY = (dy * factor) | 0;
      a.pushX += byX;
      a.pushY += byY;
      b.pushX -= byX;
      b.pushY -= byY;
    }
  }

  fire(px: number, py: number): void {
    for (let shot = 0; shot < SHOTS_PER_TICK; shot++) {
      const step = (this.ticks * SHOTS_PER_TICK + shot) & STEP_MASK;
      const aimX = px + AIM.x[step];
      const aimY = py + AIM.y[step];
      this.shots.push({ x: px, y: py, aimX, aimY, life: SHOT_TICKS, target: this.nearest(aimX, aimY) });
    }
  }

  nearest(x: number, y: number): Enemy | null {
    let best: Enemy | null = null;
    let least = AIM_RANGE * AIM_RANGE;
    for (let line = lineOf(y - AIM_RANGE); line <= lineOf(y + AIM_RANGE); line++) {
      for (let column = lineOf(x - AIM_RANGE); column <= lineOf(x + AIM_RANGE); column++) {
        for (let enemy = this.cells[line * COLUMNS + column]; enemy !== null; enemy = enemy.next) {
          const squared = (enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y);
          if (squared > least || (squared === least && best !== null && enemy.id > best.id)) continue;
          best = enemy;
          least = squared;
        }
      }
    }
    return best;
  }

  moveShots(): void {
    const { shots } = this;
    let kept = 0;
    for (const shot of shots) {
      const { target } = shot;
      // A dead enemy's speed is 0. Its health does not tell, because earlier shots of this tick have changed it.
      if (target !== null && target.speed > 0) {
        shot.aimX = target.x;
        shot.aimY = target.y;
      }
      const dx = (shot.aimX - shot.x) >> 4;
      const dy = (shot.aimY - shot.y) >> 4;
      const distance = distanceOf(dx, dy);
      shot.x += stride(dx, SHOT_SPEED, distance);
      shot.y += stride(dy, SHOT_SPEED, distance);
      if (--shot.life > 0 && !this.hit(shot.x, shot.y)) shots[kept++] = shot;
    }
    shots.length = kept;
  }

  hit(x: number, y: number): boolean {
    let hasHit = false;
    const middle = cellOf(x, y);
    for (let line = middle - COLUMNS; line <= middle + COLUMNS; line += COLUMNS) {
      for (let cell = line - 1; cell <= line + 1; cell++) {
        for (let enemy = this.cells[cell]; enemy !== null; enemy = enemy.next) {
          if ((enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y) > TOUCH * TOUCH) continue;
          enemy.health--;
          hasHit = true;
        }
      }
    }
    return hasHit;
  }

  die(px: number, py: number): void {
    const { enemies } = this;
    let kept = 0;
    for (const enemy of enemies) {
      const { x, y } = enemy;
      const isNear = Math.abs(x - px) <= PLAYER_REACH && (x - px) ** 2 + (y - py) ** 2 <= PLAYER_REACH * PLAYER_REACH;
      if (enemy.health > 0 && !isNear) enemies[kept++] = enemy;
      else this.destroy(enemy);
    }
    enemies.length = kept;
  }

  destroy(enemy: Enemy): void {
    const { x, y } = enemy;
    const seed = enemy.id & STEP_MASK;
    enemy.speed = 0;
    this.gems.push({ x, y, life: GEM_TICKS });
    for (let index = 0; index < SPARKS_PER_DEATH; index++) {
      const vx = ((index * 37 + seed) % 127) - 63;
      const vy = ((index * 59 + seed) % 113) - 56;
      this.sparks.push({ x, y, vx, vy, life: SPARK_TICKS - (index % 8) });
    }
  }

  attract(px: number, py: number): void {
    const { gems } = this;
    let kept = 0;
    for (const gem of gems) {
      const dx = (px - gem.x) >> 4;
      const dy = (py - gem.y) >> 4;
      let distance = MAGNET_PIXELS;
      if (dx * dx + dy * dy < MAGNET_PIXELS * MAGNET_PIXELS) distance = distanceOf(dx, dy);
      if (distance < MAGNET_PIXELS) {
        gem.x += stride(dx, GEM_SPEED, distance);
        gem.y += stride(dy, GEM_SPEED, distance);
      }
      if (--gem.life > 0 && distance >= COLLECT_PIXELS) gems[kept++] = gem;
    }
    this.gemsGone += gems.length - kept;
    gems.length = kept;
  }

  fade(): void {
    const { sparks } = this;
    let kept = 0;
    for (const spark of sparks) {
      spark.x += spark.vx;
      spark.y += spark.vy;
      spark.vx -= spark.vx >> 4;
      spark.vy -= spark.vy >> 4;
      if (--spark.life > 0) sparks[kept++] = spark;
    }
    sparks.length = kept;
  }

  /** Of the last save. */
  checksum(): number {
    let sum = this.gemsGone;
    for (const { x, y, health } of this.saved.enemies) sum += weigh(x, y, health);
    for (const { x, y, life } of this.saved.others.flat()) sum += weigh(x, y, life);
    return sum;
  }
}

export function play(): Run {
  const game = new Game();
  return { tick: () => game.tick(), checksum: () => game.checksum() };
}
