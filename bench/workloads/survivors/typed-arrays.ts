import { FlowField } from '../../../docs/examples/survivors/flow-field.js';
import * as map from '../../../docs/examples/survivors/map.js';
import * as tuning from '../../../docs/examples/survivors/tuning.js';
import * as common from './common.js';
import type { Contender } from './playing.js';
import { TypedCrowd } from './typed-crowd.js';
import { Enemies, Missiles, Shots, Sparks, Tokens } from './typed-tables.js';

const { SIDE, TILE, WALLS } = map;
const { limited, Player, random, tileAt } = common;
const { AGILITY, BITE, EXPERIENCE, HEALTH, KNOCKBACK, ROSTER, ROSTER_MASK, SPEED } = tuning;
const { ARRIVALS, FARTHEST_ARRIVAL, HORDE, NEAREST_ARRIVAL, BITE_RADIUS, TOUGHENING } = tuning;
const { AURA_DAMAGE, AURA_RADIUS, AURA_TICKS, BLAST_DAMAGE, BLAST_RADIUS, FUSE_RADIUS } = tuning;
const { GUN_TICKS, SHOT_DAMAGE, SHOT_HITS, SHOT_RADIUS, SHOT_SPEED, SHOT_SPREAD, SHOT_TICKS } = tuning;
const { MISSILE_AGILITY, MISSILE_SPEED, MISSILE_TICKS, VOLLEY_TICKS, GEM_SPEED, GEM_TICKS, MAGNET_RADIUS } = tuning;
const { DIGIT_TICKS, DIGIT_WIDTH, SPARK_DRAG, SPARK_SPEED, SPARK_TICKS, SPARKS_PER_BLAST, SPARKS_PER_DEATH } = tuning;

export class TypedArrayGame implements Contender {
  readonly player = new Player();
  readonly enemies = new Enemies();
  readonly shots = new Shots(100);
  readonly missiles = new Missiles(200);
  readonly gems = new Tokens(20_000);
  readonly sparks = new Sparks(20_000);
  readonly digits = new Tokens(10_000);
  private readonly savedPlayer = new Player();
  private readonly crowd = new TypedCrowd();
  private readonly flow = new FlowField();

  get kills(): number {
    return this.player.kills;
  }

  tick(towardX: number, towardY: number): void {
    const { player, enemies, crowd } = this;
    player.walk(towardX, towardY);
    this.flow.leadTo(player.tile);
    this.summon();
    crowd.rebuild(enemies.count, enemies.x, enemies.y);
    this.endure();
    if (player.ticks % VOLLEY_TICKS === 0) this.launch();
    if (player.ticks % GUN_TICKS === 0) this.fire();
    if (player.ticks % AURA_TICKS === 0) this.pulse();
    this.flyShots();
    this.flyMissiles();
    crowd.jostle(enemies.count, enemies.vx, enemies.vy);
    this.march();
    this.attractGems();
    this.fadeSparks();
    this.raiseDigits();
  }

  save(): void {
    Object.assign(this.savedPlayer, this.player);
    this.enemies.save();
    this.shots.save();
    this.missiles.save();
    this.gems.save();
    this.sparks.save();
    this.digits.save();
  }

  private summon(): void {
    const { enemies } = this;
    const earlier = this.player.kills + enemies.count;
    for (let index = 0; index < ARRIVALS + this.player.level && enemies.count < HORDE; index++) {
      const row = enemies.count++;
      const tile = this.flow.byDistance[(NEAREST_ARRIVAL + (FARTHEST_ARRIVAL - NEAREST_ARRIVAL) * random()) | 0];
      const kind = ROSTER[(earlier + index) & ROSTER_MASK];
      enemies.previousX[row] = enemies.x[row] = ((tile % SIDE) + 0.1 + 0.8 * random()) * TILE;
      enemies.previousY[row] = enemies.y[row] = (((tile / SIDE) | 0) + 0.1 + 0.8 * random()) * TILE;
      enemies.vx[row] = enemies.vy[row] = 0;
      enemies.kind[row] = kind;
      enemies.health[row] = HEALTH[kind] * (1 + earlier * TOUGHENING);
      enemies.identify(row, earlier + index);
    }
  }

  private endure(): void {
    const { player, crowd } = this;
    const { found, rows } = crowd;
    player.recover();
    crowd.within(player.x, player.y, BITE_RADIUS);
    for (let index = 0; index < found.count; index++)
      player.health -= BITE[this.enemies.kind[rows[found.slots[index]]]];
  }

  private launch(): void {
    const { player, missiles } = this;
    const count = 2 + 2 * player.level;
    for (let index = 0; index < count; index++) {
      const angle = (2 * Math.PI * index) / count;
      const vx = Math.cos(angle) * MISSILE_SPEED;
      missiles.target[missiles.add(player.x, player.y, vx, Math.sin(angle) * MISSILE_SPEED, MISSILE_TICKS)] = -1;
    }
  }

  private fire(): void {
    const { player, shots, enemies } = this;
    const prey = this.crowd.nearest(player.x, player.y);
    if (prey < 0) return;
    const aim = Math.atan2(enemies.y[prey] - player.y, enemies.x[prey] - player.x);
    const count = 2 + player.level;
    for (let index = 0; index < count; index++) {
      const angle = aim + (index - (count - 1) / 2) * SHOT_SPREAD;
      const row = shots.add(player.x, player.y, Math.cos(angle) * SHOT_SPEED, Math.sin(angle) * SHOT_SPEED, SHOT_TICKS);
      shots.angle[row] = angle;
      shots.hitsLeft[row] = SHOT_HITS;
    }
  }

  private pulse(): void {
    const { player, crowd } = this;
    const { found, rows } = crowd;
    const { x, y, vx, vy, kind } = this.enemies;
    crowd.within(player.x, player.y, AURA_RADIUS);
    for (let index = 0; index < found.count; index++) {
      const enemy = rows[found.slots[index]];
      const dx = x[enemy] - player.x;
      const dy = y[enemy] - player.y;
      const shove = KNOCKBACK[kind[enemy]] / (Math.sqrt(dx * dx + dy * dy) + 0.001);
      vx[enemy] += dx * shove;
      vy[enemy] += dy * shove;
      this.enemies.health[enemy] -= AURA_DAMAGE + player.level;
    }
  }

  private hurt(enemy: number, damage: number): void {
    const { x, y, health } = this.enemies;
    health[enemy] -= damage;
    if (damage >= 10) this.digits.add(x[enemy], y[enemy], DIGIT_TICKS, (damage / 10) | 0);
    this.digits.add(x[enemy] + (damage < 10 ? 0 : DIGIT_WIDTH), y[enemy], DIGIT_TICKS, damage % 10);
  }

  private burst(count: number, x: number, y: number): void {
    for (let index = 0; index < count; index++) {
      const vx = (2 * random() - 1) * SPARK_SPEED;
      this.sparks.add(x, y, vx, (2 * random() - 1) * SPARK_SPEED, SPARK_TICKS - (index & 15));
    }
  }

  private flyShots(): void {
    const { shots, enemies, crowd } = this;
    const { x, y, vx, vy, life, hitsLeft } = shots;
    const { found, rows } = crowd;
    for (let row = shots.count - 1; row >= 0; row--) {
      crowd.along(x[row], y[row], vx[row], vy[row], SHOT_RADIUS);
      for (let index = 0; index < found.count && hitsLeft[row] > 0; index++) {
        const enemy = rows[found.slots[index]];
        const ahead = (enemies.x[enemy] - x[row]) * vx[row] + (enemies.y[enemy] - y[row]) * vy[row];
        if (ahead < 0 || ahead >= SHOT_SPEED * SHOT_SPEED) continue;
        this.hurt(enemy, SHOT_DAMAGE + this.player.level);
        hitsLeft[row]--;
      }
      x[row] += vx[row];
      y[row] += vy[row];
      if (--life[row] === 0 || hitsLeft[row] === 0 || WALLS[tileAt(x[row], y[row])]) shots.remove(row);
    }
  }

  private flyMissiles(): void {
    const { missiles } = this;
    const { x, y, vx, vy, life } = missiles;
    for (let row = missiles.count - 1; row >= 0; row--) {
      x[row] += vx[row];
      y[row] += vy[row];
      if (this.seek(row) || --life[row] === 0) missiles.remove(row);
    }
  }

  /** True if the missile blew up. */
  private seek(row: number): boolean {
    const { enemies, crowd } = this;
    const { x, y, vx, vy, target } = this.missiles;
    let prey = enemies.rowOf(target[row]);
    if (prey < 0) prey = crowd.nearest(x[row], y[row]);
    if (prey < 0) return false;
    target[row] = enemies.id[prey];
    const dx = enemies.x[prey] - x[row];
    const dy = enemies.y[prey] - y[row];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > FUSE_RADIUS) {
      vx[row] += ((dx * MISSILE_SPEED) / distance - vx[row]) * MISSILE_AGILITY;
      vy[row] += ((dy * MISSILE_SPEED) / distance - vy[row]) * MISSILE_AGILITY;
      return false;
    }
    const { found, rows } = crowd;
    crowd.within(x[row], y[row], BLAST_RADIUS);
    for (let index = 0; index < found.count; index++) this.hurt(rows[found.slots[index]], BLAST_DAMAGE);
    this.burst(SPARKS_PER_BLAST, x[row], y[row]);
    return true;
  }

  private march(): void {
    const { enemies } = this;
    const { x, y, previousX, previousY, vx, vy, health, kind } = enemies;
    const { x: flowX, y: flowY } = this.flow;
    for (let row = enemies.count - 1; row >= 0; row--) {
      let ownX = x[row];
      const ownY = y[row];
      const tile = tileAt(ownX, ownY);
      const speed = SPEED[kind[row]];
      const stepX = limited(vx[row] + (flowX[tile] * speed - vx[row]) * AGILITY);
      const stepY = limited(vy[row] + (flowY[tile] * speed - vy[row]) * AGILITY);
      vx[row] = stepX;
      vy[row] = stepY;
      previousX[row] = ownX;
      previousY[row] = ownY;
      if (!WALLS[tileAt(ownX + stepX, ownY)]) x[row] = ownX += stepX;
      if (!WALLS[tileAt(ownX, ownY + stepY)]) y[row] = ownY + stepY;
      if (health[row] <= 0) this.die(row);
    }
  }

  private die(row: number): void {
    const { x, y, kind } = this.enemies;
    this.player.kills++;
    this.burst(SPARKS_PER_DEATH, x[row], y[row]);
    this.gems.add(x[row], y[row], GEM_TICKS, kind[row]);
    this.enemies.remove(row);
  }

  private attractGems(): void {
    const { gems, player } = this;
    const { x, y, life, kind } = gems;
    for (let row = gems.count - 1; row >= 0; row--) {
      const dx = player.x - x[row];
      const dy = player.y - y[row];
      const square = dx * dx + dy * dy;
      const isTaken = square < GEM_SPEED * GEM_SPEED;
      if (isTaken) player.experience += EXPERIENCE[kind[row]];
      else if (square < MAGNET_RADIUS * MAGNET_RADIUS) {
        const share = GEM_SPEED / Math.sqrt(square);
        x[row] += dx * share;
        y[row] += dy * share;
      }
      if (--life[row] === 0 || isTaken) gems.remove(row);
    }
  }

  private fadeSparks(): void {
    const { sparks } = this;
    const { x, y, vx, vy, life, size } = sparks;
    for (let row = sparks.count - 1; row >= 0; row--) {
      x[row] += vx[row] *= SPARK_DRAG;
      y[row] += vy[row] *= SPARK_DRAG;
      size[row] = life[row] * (1 / SPARK_TICKS);
      if (--life[row] === 0) sparks.remove(row);
    }
  }

  private raiseDigits(): void {
    const { digits } = this;
    const { y, life } = digits;
    for (let row = digits.count - 1; row >= 0; row--) {
      y[row] -= 1;
      if (--life[row] === 0) digits.remove(row);
    }
  }
}
