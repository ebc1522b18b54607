// The rules of the Pixi example. They know nothing of Pixi.
import { type Arena, addConstant, addScaled, countDown, multiplyConstant, NONE, Pool } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { TICK_SECONDS } from './fixed-step.js';
import { random } from './random.js';

export const MAX_ROCKETS = 16;
const FLIGHT_SECONDS = 1;
const SPARKS_PER_BURST = 500;
/** Pixels per second, gained each tick. */
const GRAVITY = 1.6;
const DRAG = 0.972;

/** One level. Everything in it lives in `arena`, and dies with it. */
export class Fireworks {
  readonly sparks;
  readonly rockets;
  readonly Motion;
  readonly Charge;
  readonly flying;

  constructor(arena: Arena) {
    // There are few rockets, and they may gain components: entities.
    const world = createArenaWorld(arena, { maxEntities: MAX_ROCKETS });
    const motion = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array };
    this.Motion = createStore(world, { name: 'Motion', columns: motion });
    this.Charge = createStore(world, { name: 'Charge', columns: { fuse: Float32Array, color: Uint32Array } });
    const components = [this.Motion, this.Charge];
    this.rockets = new EntityPool(world, { name: 'rockets', capacity: MAX_ROCKETS, components });
    this.flying = cachedQuery(world, components);

    // There are thousands of sparks, all alike: pool rows.
    const columns = { ...motion, size: Float32Array, color: Uint32Array };
    this.sparks = new Pool(arena, { name: 'sparks', capacity: 20_000, columns });
  }

  /** Sends a rocket straight up to `y`, unless all are in the air. */
  launch(x: number, y: number, groundY: number, color: number): void {
    const { Motion, Charge } = this;
    const eid = this.rockets.trySpawn();
    if (eid === NONE) return;
    Motion.x[eid] = x;
    Motion.y[eid] = groundY;
    Motion.vy[eid] = (y - groundY) / FLIGHT_SECONDS;
    Charge.fuse[eid] = FLIGHT_SECONDS;
    Charge.color[eid] = color;
  }

  tick(): void {
    this.moveRockets();
    this.moveSparks();
  }

  private moveRockets(): void {
    const { Motion, Charge } = this;
    const flying = this.flying();
    for (let index = 0; index < flying.length; index++) {
      const eid = flying[index];
      Motion.y[eid] += Motion.vy[eid] * TICK_SECONDS;
      Charge.fuse[eid] -= TICK_SECONDS;
      this.scatter(eid, 3, 30, 0.25);
      if (Charge.fuse[eid] > 0) continue;
      this.scatter(eid, SPARKS_PER_BURST, 280, 1);
      this.rockets.kill(eid); // Safe in the loop: it leaves the query at endTick().
    }
  }

  private moveSparks(): void {
    const { sparks } = this;
    addConstant(sparks, 'vy', GRAVITY);
    multiplyConstant(sparks, 'vx', DRAG);
    multiplyConstant(sparks, 'vy', DRAG);
    addScaled(sparks, 'x', 'vx', TICK_SECONDS);
    addScaled(sparks, 'y', 'vy', TICK_SECONDS);
    countDown(sparks, 'size', 0.4 * TICK_SECONDS); // A spark shrinks, and dies at 0.
  }

  private scatter(eid: number, count: number, speed: number, largest: number): void {
    const first = this.sparks.trySpawnMany(count);
    if (first === NONE) return;
    const { x, y, vx, vy, size, color } = this.sparks.columns;
    for (let row = first; row < first + count; row++) {
      // A point on a sphere, seen from the side.
      const angle = random() * 2 * Math.PI;
      const outward = speed * Math.sqrt(1 - random() ** 2);
      x[row] = this.Motion.x[eid];
      y[row] = this.Motion.y[eid];
      vx[row] = Math.cos(angle) * outward;
      vy[row] = Math.sin(angle) * outward;
      size[row] = largest * (0.5 + 0.5 * random());
      color[row] = this.Charge.color[eid];
    }
  }
}
