import { FlowField } from '../../../docs/examples/survivors/flow-field.js';
import * as map from '../../../docs/examples/survivors/map.js';
import * as tuning from '../../../docs/examples/survivors/tuning.js';
import * as common from './common.js';
import { ObjectCrowd } from './object-crowd.js';
import type { Contender } from './playing.js';
import { Enemy, Missile, Shot, Spark, Things, Token } from './things.js';

const { SIDE, TILE, WALLS } = map;
const { limited, Player, random, tileAt } = common;
const { AGILITY, BITE, EXPERIENCE, HEALTH, KNOCKBACK, ROSTER, ROSTER_MASK, SPEED } = tuning;
const { ARRIVALS, FARTHEST_ARRIVAL, HORDE, NEAREST_ARRIVAL, BITE_RADIUS, TOUGHENING } = tuning;
const { AURA_DAMAGE, AURA_RADIUS, AURA_TICKS, BLAST_DAMAGE, BLAST_RADIUS, FUSE_RADIUS } = tuning;
const { GUN_TICKS, SHOT_DAMAGE, SHOT_HITS, SHOT_RADIUS, SHOT_SPEED, SHOT_SPREAD, SHOT_TICKS } = tuning;
const { MISSILE_AGILITY, MISSILE_SPEED, MISSILE_TICKS, VOLLEY_TICKS, GEM_SPEED, GEM_TICKS, MAGNET_RADIUS } = tuning;
const { DIGIT_TICKS, DIGIT_WIDTH, SPARK_DRAG, SPARK_SPEED, SPARK_TICKS, SPARKS_PER_BLAST, SPARKS_PER_DEATH } = tuning;

export class ObjectGame implements Contender {
  readonly player = new Player();
  readonly enemies = new Things(Enemy);
  readonly shots = new Things(Shot);
  readonly missiles = new Things(Missile);
  readonly gems = new Things(Token);
  readonly sparks = new Things(Spark);
  readonly digits = new Things(Token);
  private readonly savedPlayer = new Player();
  private readonly saved = new Float32Array(1 << 19);
  private readonly crowd = new ObjectCrowd();
  private readonly flow = new FlowField();

  get kills(): number {
    return this.player.kills;
  }

  tick(towardX: number, towardY: number): void {
    const { player, enemies, crowd } = this;
    player.walk(towardX, towardY);
    this.flow.leadTo(player.tile);
    this.summon();
    crowd.rebuild(enemies.items, enemies.count);
    this.endure();
    if (player.ticks % VOLLEY_TICKS === 0) this.launch();
    if (player.ticks % GUN_TICKS === 0) this.fire();
    if (player.ticks % AURA_TICKS === 0) this.pulse();
    this.flyShots();
    this.flyMissiles();
    crowd.jostle();
    this.march();
    this.attractGems();
    this.fadeSparks();
    this.raiseDigits();
  }

  /** Each kind has a loop of its own, in which V8 inlines its `write`. */
  save(): void {
    const { saved, enemies, shots, missiles, gems, sparks, digits } = this;
    Object.assign(this.savedPlayer, this.player);
    let at = 0;
    saved[at++] = enemies.count;
    for (let index = 0; index < enemies.count; index++) at = enemies.items[index].write(saved, at);
    saved[at++] = shots.count;
    for (let index = 0; index < shots.count; index++) at = shots.items[index].write(saved, at);
    saved[at++] = missiles.count;
    for (let index = 0; index < missiles.count; index++) at = missiles.items[index].write(saved, at);
    saved[at++] = gems.count;
    for (let index = 0; index < gems.count; index++) at = gems.items[index].write(saved, at);
    saved[at++] = sparks.count;
    for (let index = 0; index < sparks.count; index++) at = sparks.items[index].write(saved, at);
    saved[at++] = digits.count;
    for (let index = 0; index < digits.count; index++) at = digits.items[index].write(saved, at);
  }

  private summon(): void {
    const { enemies } = this;
    const earlier = this.player.kills + enemies.count;
    for (let index = 0; index < ARRIVALS + this.player.level && enemies.count < HORDE; index++) {
      const enemy = enemies.add();
      const tile = this.flow.byDistance[(NEAREST_ARRIVAL + (FARTHEST_ARRIVAL - NEAREST_ARRIVAL) * random()) | 0];
      enemy.previousX = enemy.x = ((tile % SIDE) + 0.1 + 0.8 * random()) * TILE;
      enemy.previousY = enemy.y = (((tile / SIDE) | 0) + 0.1 + 0.8 * random()) * TILE;
      enemy.vx = enemy.vy = 0;
      enemy.kind = ROSTER[(earlier + index) & ROSTER_MASK];
      enemy.health = (HEALTH[enemy.kind] * (1 + earlier * TOUGHENING)) | 0;
      enemy.id = earlier + index;
    }
  }

  private endure(): void {
    const { player, crowd } = this;
    const { found, sorted } = crowd;
    player.recover();
    crowd.within(player.x, player.y, BITE_RADIUS);
    for (let index = 0; index < found.count; index++) player.health -= BITE[sorted[found.slots[index]].kind];
  }

  private launch(): void {
    const { x, y, level } = this.player;
    const count = 2 + 2 * level;
    for (let index = 0; index < count; index++) {
      const angle = (2 * Math.PI * index) / count;
      const missile = this.missiles.add();
      missile.set(x, y, Math.cos(angle) * MISSILE_SPEED, Math.sin(angle) * MISSILE_SPEED, MISSILE_TICKS);
      missile.target = null;
    }
  }

  private fire(): void {
    const { x, y, level } = this.player;
    const prey = this.crowd.nearest(x, y);
    if (prey === null) return;
    const aim = Math.atan2(prey.y - y, prey.x - x);
    const count = 2 + level;
    for (let index = 0; index < count; index++) {
      const shot = this.shots.add();
      shot.angle = aim + (index - (count - 1) / 2) * SHOT_SPREAD;
      shot.set(x, y, Math.cos(shot.angle) * SHOT_SPEED, Math.sin(shot.angle) * SHOT_SPEED, SHOT_TICKS);
      shot.hitsLeft = SHOT_HITS;
    }
  }

  private pulse(): void {
    const { x, y, level } = this.player;
    const { found, sorted } = this.crowd;
    this.crowd.within(x, y, AURA_RADIUS);
    for (let index = 0; index < found.count; index++) {
      const enemy = sorted[found.slots[index]];
      const dx = enemy.x - x;
      const dy = enemy.y - y;
      const shove = KNOCKBACK[enemy.kind] / (Math.sqrt(dx * dx + dy * dy) + 0.001);
      enemy.vx += dx * shove;
      enemy.vy += dy * shove;
      enemy.health -= AURA_DAMAGE + level;
    }
  }

  private hurt(enemy: Enemy, damage: number): void {
    enemy.health -= damage;
    if (damage >= 10) this.digits.add().set(enemy.x, enemy.y, DIGIT_TICKS, (damage / 10) | 0);
    this.digits.add().set(enemy.x + (damage < 10 ? 0 : DIGIT_WIDTH), enemy.y, DIGIT_TICKS, damage % 10);
  }

  private burst(count: number, x: number, y: number): void {
    for (let index = 0; index < count; index++) {
      const vx = (2 * random() - 1) * SPARK_SPEED;
      this.sparks.add().set(x, y, vx, (2 * random() - 1) * SPARK_SPEED, SPARK_TICKS - (index & 15));
    }
  }

  private flyShots(): void {
    const { shots, crowd } = this;
    const { found, sorted } = crowd;
    for (let at = shots.count - 1; at >= 0; at--) {
      const shot = shots.items[at];
      const { x, y, vx, vy } = shot;
      crowd.along(x, y, vx, vy, SHOT_RADIUS);
      for (let index = 0; index < found.count && shot.hitsLeft > 0; index++) {
        const enemy = sorted[found.slots[index]];
        const ahead = (enemy.x - x) * vx + (enemy.y - y) * vy;
        if (ahead < 0 || ahead >= SHOT_SPEED * SHOT_SPEED) continue;
        this.hurt(enemy, SHOT_DAMAGE + this.player.level);
        shot.hitsLeft--;
      }
      shot.x += vx;
      shot.y += vy;
      if (--shot.life === 0 || shot.hitsLeft === 0 || WALLS[tileAt(shot.x, shot.y)]) shots.remove(at);
    }
  }

  private flyMissiles(): void {
    const { missiles } = this;
    for (let at = missiles.count - 1; at >= 0; at--) {
      const missile = missiles.items[at];
      missile.x += missile.vx;
      missile.y += missile.vy;
      if (this.seek(missile) || --missile.life === 0) missiles.remove(at);
    }
  }

  /** True if the missile blew up. */
  private seek(missile: Missile): boolean {
    const { crowd } = this;
    const { x, y, target } = missile;
    const prey = target !== null && target.id === missile.targetId ? target : crowd.nearest(x, y);
    if (prey === null) return false;
    missile.target = prey;
    missile.targetId = prey.id;
    const dx = prey.x - x;
    const dy = prey.y - y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > FUSE_RADIUS) {
      missile.vx += ((dx * MISSILE_SPEED) / distance - missile.vx) * MISSILE_AGILITY;
      missile.vy += ((dy * MISSILE_SPEED) / distance - missile.vy) * MISSILE_AGILITY;
      return false;
    }
    const { found, sorted } = crowd;
    crowd.within(x, y, BLAST_RADIUS);
    for (let index = 0; index < found.count; index++) this.hurt(sorted[found.slots[index]], BLAST_DAMAGE);
    this.burst(SPARKS_PER_BLAST, x, y);
    return true;
  }

  private march(): void {
    const { enemies } = this;
    const { items } = enemies;
    const { x: flowX, y: flowY } = this.flow;
    for (let at = enemies.count - 1; at >= 0; at--) {
      const enemy = items[at];
      let { x, y } = enemy;
      const tile = tileAt(x, y);
      const speed = SPEED[enemy.kind];
      const stepX = limited(enemy.vx + (flowX[tile] * speed - enemy.vx) * AGILITY);
      const stepY = limited(enemy.vy + (flowY[tile] * speed - enemy.vy) * AGILITY);
      enemy.vx = stepX;
      enemy.vy = stepY;
      enemy.previousX = x;
      enemy.previousY = y;
      if (!WALLS[tileAt(x + stepX, y)]) enemy.x = x += stepX;
      if (!WALLS[tileAt(x, y + stepY)]) enemy.y = y + stepY;
      if (enemy.health <= 0) this.die(at);
    }
  }

  private die(at: number): void {
    const enemy = this.enemies.items[at];
    this.player.kills++;
    this.burst(SPARKS_PER_DEATH, enemy.x, enemy.y);
    this.gems.add().set(enemy.x, enemy.y, GEM_TICKS, enemy.kind);
    enemy.id = -1;
    this.enemies.remove(at);
  }

  private attractGems(): void {
    const { gems, player } = this;
    for (let at = gems.count - 1; at >= 0; at--) {
      const gem = gems.items[at];
      const dx = player.x - gem.x;
      const dy = player.y - gem.y;
      const square = dx * dx + dy * dy;
      const isTaken = square < GEM_SPEED * GEM_SPEED;
      if (isTaken) player.experience += EXPERIENCE[gem.kind];
      else if (square < MAGNET_RADIUS * MAGNET_RADIUS) {
        const share = GEM_SPEED / Math.sqrt(square);
        gem.x += dx * share;
        gem.y += dy * share;
      }
      if (--gem.life === 0 || isTaken) gems.remove(at);
    }
  }

  private fadeSparks(): void {
    const { sparks } = this;
    for (let at = sparks.count - 1; at >= 0; at--) {
      const spark = sparks.items[at];
      spark.x += spark.vx *= SPARK_DRAG;
      spark.y += spark.vy *= SPARK_DRAG;
      spark.size = spark.life * (1 / SPARK_TICKS);
      if (--spark.life === 0) sparks.remove(at);
    }
  }

  private raiseDigits(): void {
    const { digits } = this;
    for (let at = digits.count - 1; at >= 0; at--) {
      const digit = digits.items[at];
      digit.y -= 1;
      if (--digit.life === 0) digits.remove(at);
    }
  }
}
