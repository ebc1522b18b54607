import { compileKernel, compileSpawner, FrameMemory, Grid, HandleArray, NONE, Pool, Snapshot } from 'framemem';
import type { Run } from '../../harness/workload.js';
import * as rules from './rules.js';

const { AIM, AIM_RANGE, ENEMIES, ENEMY_HEALTH, PIXEL, PLAYER, PLAYER_REACH, RING, SHOTS_PER_TICK } = rules;
const { SHOT_TICKS, SPARKS_PER_DEATH, GEM_TICKS, STEP_MASK, TOUCH, jitter, pushFactor, speedOf, weigh } = rules;

const F = Float32Array;
const MOST_PAIRS = 16 * ENEMIES;

/** Sets `dx` and `dy`, in pixels, and `distance`, to a point. */
const lookAt = (x: string, y: string): string => `
  const dx = floor((${x} - x) / ${PIXEL}), dy = floor((${y} - y) / ${PIXEL});
  const distance = floor(hypot(dx, dy)) + 1;`;

class Game {
  readonly memory = new FrameMemory({ frameBytes: 4 << 20, levelBytes: 16 << 20 });
  readonly enemies = new Pool(this.memory.level, {
    name: 'enemies',
    capacity: ENEMIES,
    columns: { x: F, y: F, pushX: Int32Array, pushY: Int32Array, speed: F, health: Int32Array, id: Int32Array },
  });
  readonly shots = new Pool(this.memory.level, {
    name: 'shots',
    capacity: rules.MAX_SHOTS,
    columns: { x: F, y: F, aimX: F, aimY: F, life: F, target: HandleArray },
  });
  readonly gems = new Pool(this.memory.level, {
    name: 'gems',
    capacity: rules.MAX_GEMS,
    columns: { x: F, y: F, life: F },
  });
  readonly sparks = new Pool(this.memory.level, {
    name: 'sparks',
    capacity: rules.MAX_SPARKS,
    columns: { x: F, y: F, vx: F, vy: F, life: F },
  });
  readonly enemyGrid = new Grid(this.enemies, { x: 'x', y: 'y', cellSize: TOUCH });
  readonly shotGrid = new Grid(this.shots, { x: 'x', y: 'y', cellSize: TOUCH });
  readonly first = new Int32Array(MOST_PAIRS);
  readonly second = new Int32Array(MOST_PAIRS);

  readonly chase = compileKernel(
    this.enemies,
    ['px', 'py'],
    `${lookAt('px', 'py')}
    x += pushX + floor(dx * speed / distance);
    y += pushY + floor(dy * speed / distance);
    pushX = 0;
    pushY = 0;`,
  );
  readonly home = compileKernel(
    this.shots,
    [],
    `${lookAt('aimX', 'aimY')}
    x += floor(dx * ${rules.SHOT_SPEED} / distance);
    y += floor(dy * ${rules.SHOT_SPEED} / distance);
    life--;
    if (life == 0) kill();`,
  );
  readonly attract = compileKernel(
    this.gems,
    ['px', 'py'],
    `${lookAt('px', 'py')}
    if (distance < ${rules.MAGNET_PIXELS}) {
      x += floor(dx * ${rules.GEM_SPEED} / distance);
      y += floor(dy * ${rules.GEM_SPEED} / distance);
    }
    life--;
    if (life == 0 || distance < ${rules.COLLECT_PIXELS}) kill();`,
  );
  readonly burst = compileSpawner(
    this.sparks,
    ['px', 'py', 'seed'],
    `x = px;
    y = py;
    vx = (index * 37 + seed) % 127 - 63;
    vy = (index * 59 + seed) % 113 - 56;
    life = ${rules.SPARK_TICKS} - index % 8;`,
  );
  readonly fade = compileKernel(
    this.sparks,
    [],
    `x += vx;
    y += vy;
    vx -= floor(vx / 16);
    vy -= floor(vy / 16);
    life--;
    if (life == 0) kill();`,
  );
  readonly snapshot = new Snapshot(this.memory.level);
  nextId = 0;
  gemsGone = 0;

  tick(): void {
    const { memory, gems } = this;
    const px = PLAYER.x[memory.ticks & STEP_MASK];
    const py = PLAYER.y[memory.ticks & STEP_MASK];
    this.topUp();
    this.chase(px, py);
    this.enemyGrid.rebuild();
    this.pushApart();
    this.fire(px, py);
    this.followTargets();
    this.home();
    this.hit();
    this.die(px, py);
    this.attract(px, py);
    this.gemsGone += gems.count - gems.liveCount;
    this.fade();
    memory.endTick();
    this.snapshot.save();
  }

  topUp(): void {
    const { enemies } = this;
    const { x, y, speed, health, id } = enemies.columns;
    while (enemies.count < ENEMIES) {
      const row = enemies.spawn();
      id[row] = this.nextId++;
      x[row] = RING.x[id[row] & STEP_MASK] + jitter(id[row]);
      y[row] = RING.y[id[row] & STEP_MASK];
      speed[row] = speedOf(id[row]);
      health[row] = ENEMY_HEALTH;
    }
  }

  pushApart(): void {
    const { first, second } = this;
    const { x, y, pushX, pushY } = this.enemies.columns;
    const pairs = this.enemyGrid.pairs(TOUCH, first, second);
    for (let pair = 0; pair < pairs; pair++) {
      const a = first[pair];
      const b = second[pair];
      const dx = x[a] - x[b];
      const dy = y[a] - y[b];
      const factor = pushFactor(dx, dy);
      const byX = (dx * factor) | 0;
      const byY = (dy * factor) | 0;
      pushX[a] += byX;
      pushY[a] += byY;
      pushX[b] -= byX;
      pushY[b] -= byY;
    }
  }

  fire(px: number, py: number): void {
    const { shots, enemies, memory } = this;
    const { x, y, aimX, aimY, life, target } = shots.columns;
    for (let shot = 0; shot < SHOTS_PER_TICK; shot++) {
      const step = (memory.ticks * SHOTS_PER_TICK + shot) & STEP_MASK;
      const row = shots.spawn();
      x[row] = px;
      y[row] = py;
      aimX[row] = px + AIM.x[step];
      aimY[row] = py + AIM.y[step];
      life[row] = SHOT_TICKS;
      const enemy = this.nearest(px + AIM.x[step], py + AIM.y[step]);
      if (enemy !== NONE) target[row] = enemies.handle(enemy);
    }
  }

  /** Not the grid's `nearest`, which breaks ties by row. */
  nearest(atX: number, atY: number): number {
    const { first } = this;
    const { x, y, id } = this.enemies.columns;
    let best = NONE;
    let least = 0;
    for (let index = this.enemyGrid.within(atX, atY, AIM_RANGE, first) - 1; index >= 0; index--) {
      const row = first[index];
      const squared = (x[row] - atX) ** 2 + (y[row] - atY) ** 2;
      if (best !== NONE && (squared > least || (squared === least && id[row] > id[best]))) continue;
      best = row;
      least = squared;
    }
    return best;
  }

  followTargets(): void {
    const { shots, enemies } = this;
    const { aimX, aimY, target } = shots.columns;
    const { x, y } = enemies.columns;
    for (let row = 0; row < shots.count; row++) {
      const enemy = enemies.rowOf(target[row]);
      if (enemy === NONE) continue;
      aimX[row] = x[enemy];
      aimY[row] = y[enemy];
    }
  }

  hit(): void {
    const { first, second, shots } = this;
    const { health } = this.enemies.columns;
    this.shotGrid.rebuild();
    const hits = this.shotGrid.pairsWith(this.enemyGrid, TOUCH, first, second);
    for (let hit = 0; hit < hits; hit++) {
      shots.kill(first[hit]);
      health[second[hit]]--;
    }
    // Only an enemy that was hit can have run out of health.
    for (let hit = 0; hit < hits; hit++) if (health[second[hit]] <= 0) this.destroy(second[hit]);
  }

  die(px: number, py: number): void {
    const { first } = this;
    const touching = this.enemyGrid.within(px, py, PLAYER_REACH, first);
    for (let index = 0; index < touching; index++) this.destroy(first[index]);
  }

  destroy(enemy: number): void {
    const { enemies, gems } = this;
    if (!enemies.isAlive(enemy)) return;
    const { x, y, id } = enemies.columns;
    const gem = gems.spawn();
    gems.columns.x[gem] = x[enemy];
    gems.columns.y[gem] = y[enemy];
    gems.columns.life[gem] = GEM_TICKS;
    this.burst(SPARKS_PER_DEATH, x[enemy], y[enemy], id[enemy] & STEP_MASK);
    enemies.kill(enemy);
  }

  /** Of the last save. */
  checksum(): number {
    const { enemies, shots, gems, sparks } = this;
    for (const pool of [enemies, shots, gems, sparks]) pool.clear();
    this.snapshot.restore();
    let sum = this.gemsGone;
    for (const { count, columns } of [enemies, shots, gems, sparks]) {
      const rest = 'life' in columns ? columns.life : columns.health;
      for (let row = 0; row < count; row++) sum += weigh(columns.x[row], columns.y[row], rest[row]);
    }
    return sum;
  }
}

export function play(): Run {
  const game = new Game();
  return { tick: () => game.tick(), checksum: () => game.checksum() };
}
