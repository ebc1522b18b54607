// The rules of the Pixi example. They know nothing of Pixi.
import { type Arena, compileKernel, compileSpawner, NONE, Pool } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { cos, exp, kill, mix, PI, random, sin, sqrt } from 'framemem/formulas';
import { TICK_SECONDS } from './fixed-step.js';

const MAX_ROCKETS = 16;
const FLIGHT_SECONDS = 1;
const SPARKS_PER_BURST = 500;

/** One level. Everything in it lives in `arena`, and dies with it. */
export function buildFireworks(arena: Arena) {
  // There are few rockets, and they may gain components: entities.
  const world = createArenaWorld(arena, { maxEntities: MAX_ROCKETS });
  const motion = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array };
  const Motion = createStore(world, { name: 'Motion', columns: motion });
  const Charge = createStore(world, { name: 'Charge', columns: { fuse: Float32Array, color: Uint32Array } });
  const rockets = new EntityPool(world, { name: 'rockets', capacity: MAX_ROCKETS, components: [Motion, Charge] });

  // There are thousands of sparks, all alike: pool rows.
  const columns = { ...motion, size: Float32Array, color: Uint32Array };
  const sparks = new Pool(arena, { name: 'sparks', capacity: 20_000, columns });

  const scatter = compileSpawner(sparks, (spark, x: number, y: number, color: number, speed: number, size: number) => {
    // A point on a sphere, seen from the side.
    const angle = random() * 2 * PI;
    const depth = random();
    const outward = speed * sqrt(1 - depth * depth);
    spark.x = x;
    spark.y = y;
    spark.vx = outward * cos(angle);
    spark.vy = outward * sin(angle);
    spark.size = size * mix(0.5, 1, random());
    spark.color = color;
  });

  const { x, y, vx, vy } = Motion;
  const rocketRows = rockets.view({ x, y, vx, vy, fuse: Charge.fuse, color: Charge.color });
  const climb = compileKernel(rocketRows, (rocket, dt: number) => {
    rocket.y += rocket.vy * dt;
    rocket.fuse -= dt;
    scatter(3, rocket.x, rocket.y, rocket.color, 30, 0.25);
    if (rocket.fuse > 0) return;
    scatter(SPARKS_PER_BURST, rocket.x, rocket.y, rocket.color, 280, 1);
    kill(rocket);
  });

  const drift = compileKernel(sparks, (spark, dt: number) => {
    const drag = exp(-1.7 * dt);
    spark.vx *= drag;
    spark.vy = (spark.vy + 96 * dt) * drag;
    spark.x += spark.vx * dt;
    spark.y += spark.vy * dt;
    spark.size -= 0.4 * dt;
    if (spark.size <= 0) kill(spark);
  });

  function tick(): void {
    climb(TICK_SECONDS);
    drift(TICK_SECONDS);
  }

  /** Sends a rocket straight up to `y`, unless all are in the air. */
  function launch(x: number, y: number, groundY: number, color: number): void {
    const eid = rockets.trySpawn();
    if (eid === NONE) return;
    Motion.x[eid] = x;
    Motion.y[eid] = groundY;
    Motion.vy[eid] = (y - groundY) / FLIGHT_SECONDS;
    Charge.fuse[eid] = FLIGHT_SECONDS;
    Charge.color[eid] = color;
  }

  return { rocketRows, sparks, tick, launch };
}
