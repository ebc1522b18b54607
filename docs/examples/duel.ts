// The rules of the rollback example. They know nothing of the network, and keep all of their state in the level arena.
import { compileKernel, compileSpawner, type FrameMemory, Grid, Pool, packColor } from 'framemem';
import { atan2, clamp, cos, count, floor, index, kill, max, min, nearest, PI, random, sin } from 'framemem/formulas';

export const FIELD = 400;
/** An input is a direction, from 0 for up and left to 8 for down and right. */
export const inputOf = (right: number, down: number): number => right + 1 + 3 * (down + 1);
export const STILL = inputOf(0, 0);

const COLORS = [packColor(0x40c8ff), packColor(0xffa030)];
const TICKS_BETWEEN_VOLLEYS = 40;
const SHIP_RADIUS = 14;
const F = Float32Array;
export const BODY = { x: F, y: F, vx: F, vy: F, size: F, color: Uint32Array };

export function buildDuel(memory: FrameMemory) {
  const { level } = memory;
  const ships = new Pool(level, {
    name: 'ships',
    capacity: 2,
    columns: { ...BODY, player: Uint8Array, input: Uint8Array, score: Int32Array },
  });
  const shots = new Pool(level, { name: 'shots', capacity: 500, columns: { ...BODY, owner: Uint8Array } });
  const sparks = new Pool(level, { name: 'sparks', capacity: 2000, columns: BODY });
  const shipGrid = new Grid(ships, { x: 'x', y: 'y', cellSize: 32 });

  const { x, y, size, color, player, input, score } = ships.columns;
  ships.spawnMany(2);
  x.set([0.25 * FIELD, 0.75 * FIELD]);
  y.fill(0.5 * FIELD);
  size.fill(2.4);
  color.set(COLORS);
  player.set([0, 1]);

  // Formulas give the same bits in every browser. `Math.sin` does not, and `Math.random` cannot be rolled back.
  const steer = compileKernel(ships, (ship) => {
    ship.vx = 0.9 * ship.vx + 0.35 * ((ship.input % 3) - 1);
    ship.vy = 0.9 * ship.vy + 0.35 * (floor(ship.input / 3) - 1);
    ship.x = clamp(ship.x + ship.vx, 16, FIELD - 16);
    ship.y = clamp(ship.y + ship.vy, 16, FIELD - 16);
  });

  const fan = compileSpawner(shots, (shot, owner: number, aim: number) => {
    const angle = aim + 0.45 * (index() - (count() - 1) / 2);
    shot.x = x[owner];
    shot.y = y[owner];
    shot.vx = 2 * cos(angle);
    shot.vy = 2 * sin(angle);
    shot.size = 0.8;
    shot.color = color[owner];
    shot.owner = owner;
  });
  const fire = compileKernel(ships, (ship) => {
    const foe = nearest(shipGrid, ship.x, ship.y);
    if (foe) fan(5, ship.player, atan2(foe.y - ship.y, foe.x - ship.x));
  });

  const burst = compileSpawner(sparks, (spark, victim: number) => {
    const angle = random() * 2 * PI;
    const speed = 2.5 * random();
    spark.x = x[victim];
    spark.y = y[victim];
    spark.vx = speed * cos(angle);
    spark.vy = speed * sin(angle);
    spark.size = 0.5;
    spark.color = color[victim];
  });
  const fade = compileKernel(sparks, (spark) => {
    spark.x += spark.vx;
    spark.y += spark.vy;
    spark.size -= 0.015;
    if (spark.size <= 0) kill(spark);
  });

  const fly = compileKernel(shots, (shot) => {
    shot.x += shot.vx;
    shot.y += shot.vy;
    if (min(shot.x, shot.y) < 0 || max(shot.x, shot.y) > FIELD) kill(shot);
    const victim = nearest(shipGrid, shot.x, shot.y, SHIP_RADIUS, (ship) => ship.player !== shot.owner);
    if (!victim) return;
    kill(shot);
    score[shot.owner] += 1;
    burst(40, victim.player);
  });

  /** The next state depends on nothing but the arena and these arguments. */
  function step(tick: number, firstInput: number, secondInput: number): void {
    input[0] = firstInput;
    input[1] = secondInput;
    steer();
    shipGrid.rebuild();
    fade();
    fly();
    if (tick % TICKS_BETWEEN_VOLLEYS === 0) fire();
    memory.endTick();
  }

  return { ships, shots, sparks, step };
}
