// The rules of the Pixi example. They know nothing of Pixi.
import { type Arena, compileKernel, compileSpawner, NONE, Pool } from 'framemem';
import { cachedQuery, createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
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
  const charged = cachedQuery(world, [Motion, Charge]);

  // There are thousands of sparks, all alike: pool rows.
  const columns = { ...motion, size: Float32Array, color: Uint32Array };
  const sparks = new Pool(arena, { name: 'sparks', capacity: 20_000, columns });

  const rocketRows = rockets.view({ x: Motion.x, y: Motion.y, vx: Motion.vx, vy: Motion.vy, fuse: Charge.fuse });
  const climb = compileKernel(rocketRows, ['dt'], 'y += vy * dt; fuse -= dt;');

  const scatter = compileSpawner(
    sparks,
    ['atX', 'atY', 'tint', 'speed', 'largest'],
    `// A point on a sphere, seen from the side.
     const angle = random() * 2 * PI, depth = random();
     const outward = speed * sqrt(1 - depth * depth);
     x = atX;
     y = atY;
     vx = outward * cos(angle);
     vy = outward * sin(angle);
     size = largest * mix(0.5, 1, random());
     color = tint;`,
  );

  const drift = compileKernel(
    sparks,
    ['dt'],
    `const drag = exp(-1.7 * dt);
     vx *= drag;
     vy = (vy + 96 * dt) * drag;
     x += vx * dt;
     y += vy * dt;
     size -= 0.4 * dt;
     if (size <= 0) kill();`,
  );

  function burnFuses(): void {
    const entities = charged();
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index];
      scatter(3, Motion.x[eid], Motion.y[eid], Charge.color[eid], 30, 0.25);
      if (Charge.fuse[eid] > 0) continue;
      scatter(SPARKS_PER_BURST, Motion.x[eid], Motion.y[eid], Charge.color[eid], 280, 1);
      rockets.kill(eid); // Safe in the loop: it leaves the query at endTick().
    }
  }

  function tick(): void {
    climb(TICK_SECONDS);
    burnFuses();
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
