// The rules of the three.js example: two flocks of ships at war. They know nothing of three.js, and count time in ticks.
import { compileKernel, compileSpawner, type FrameMemory, Grid3D, Pool, packColor } from 'framemem';
import {
  along,
  cos,
  count,
  hypot,
  index,
  kill,
  max,
  mix,
  nearest,
  PI,
  random,
  sin,
  smoothstep,
  sqrt,
  within,
} from 'framemem/formulas';

export const SHIPS_PER_TEAM = 250;
export const SHIP_SPEED = 0.09;
export const SHIP_RADIUS = 0.25;
/** A shot crosses more than a whole ship in one tick. */
export const SHOT_SPEED = 0.6;
export const SHOT_RANGE = 9;
export const ARMOUR = 6;
export const SPARKS_PER_DEATH = 60;
const SIGHT = 2;
const ELBOW_ROOM = 1.3;
const RELOAD_TICKS = 150;
const HANGAR_DISTANCE = 20;
const TEAM_COLORS = Uint32Array.of(packColor(0x38b0ff), packColor(0xff7a30));

const F = Float32Array;
const BODY = { x: F, y: F, z: F, vx: F, vy: F, vz: F, size: F, color: Uint32Array };
type Body = Record<keyof typeof BODY, number>;

function move(body: Body): void {
  'use formula';
  body.x += body.vx;
  body.y += body.vy;
  body.z += body.vz;
}

function place(body: Body, x: number, y: number, z: number): void {
  'use formula';
  body.x = x;
  body.y = y;
  body.z = z;
}

function push(body: Body, dx: number, dy: number, dz: number, strength: number): void {
  'use formula';
  body.vx += dx * strength;
  body.vy += dy * strength;
  body.vz += dz * strength;
}

/** Replaces the velocity with one of this direction and speed. */
function send(body: Body, dx: number, dy: number, dz: number, speed: number): void {
  'use formula';
  const scale = speed / max(hypot(dx, dy, dz), 1e-6);
  body.vx = dx * scale;
  body.vy = dy * scale;
  body.vz = dz * scale;
}

export function buildFlock(memory: FrameMemory) {
  const { level } = memory;
  const ships = new Pool(level, {
    name: 'ships',
    // A replacement is launched before its wreck is swept.
    capacity: 4 * SHIPS_PER_TEAM,
    columns: { ...BODY, team: Uint8Array, armour: Int16Array, reload: Int16Array },
  });
  const shots = new Pool(level, {
    name: 'shots',
    capacity: 2 * SHIPS_PER_TEAM,
    columns: { ...BODY, team: Uint8Array, flown: F },
  });
  const sparks = new Pool(level, { name: 'sparks', capacity: 20_000, columns: { ...BODY, fade: F } });
  const grid = new Grid3D(ships, { x: 'x', y: 'y', z: 'z', cellSize: SIGHT });
  /** The x, y and z that both flocks fight over. */
  const beacon = level.array(F, 3);

  const launch = compileSpawner(ships, (ship, team: number, distance: number) => {
    const side = team === 0 ? -1 : 1;
    place(ship, side * (distance + 8 * random()), mix(-2, 2, random()), side * mix(-2, 9, random()));
    send(ship, -side, 0, 0, SHIP_SPEED);
    ship.size = mix(0.8, 1.2, random());
    ship.color = TEAM_COLORS[team];
    ship.team = team;
    ship.armour = ARMOUR;
    ship.reload = RELOAD_TICKS * random();
  });

  const fire = compileSpawner(
    shots,
    (shot, team: number, x: number, y: number, z: number, toX: number, toY: number, toZ: number) => {
      place(shot, x, y, z);
      send(shot, toX - x, toY - y, toZ - z, SHOT_SPEED);
      shot.size = 0.6;
      shot.color = TEAM_COLORS[team];
      shot.team = team;
    },
  );

  const scatter = compileSpawner(sparks, (spark, x: number, y: number, z: number, color: number) => {
    const angle = random() * 2 * PI;
    const up = mix(-1, 1, random());
    const outward = sqrt(1 - up * up);
    place(spark, x, y, z);
    send(spark, outward * cos(angle), up, outward * sin(angle), mix(0.02, 0.12, random()));
    spark.size = mix(0.3, 0.7, random());
    spark.fade = 0.015;
    spark.color = color;
  });

  // A shot's tail is a line of sparks that stand still.
  const trace = compileSpawner(
    sparks,
    (spark, x: number, y: number, z: number, dx: number, dy: number, dz: number, color: number) => {
      const part = index() / count();
      place(spark, x + dx * part, y + dy * part, z + dz * part);
      spark.fade = 0.07;
      spark.size = 0.3 + spark.fade * part;
      spark.color = color;
    },
  );

  // A ship keeps its distance from all others, and keeps near its mates and to their heading.
  const flock = compileKernel(ships, (ship) => {
    const { x, y, z, vx, vy, vz } = ship;
    for (const other of within(grid, x, y, z, SIGHT)) {
      const gap = hypot(other.x - x, other.y - y, other.z - z);
      const isMate = other.team === ship.team;
      const pull = gap < ELBOW_ROOM ? 0.008 * (gap - ELBOW_ROOM) : isMate ? 0.0001 : 0;
      push(ship, other.x - x, other.y - y, other.z - z, pull);
      if (isMate) push(ship, other.vx - vx, other.vy - vy, other.vz - vz, 0.004);
    }
    // The farther a ship is from the beacon, the harder it turns back.
    const away = hypot(beacon[0] - x, beacon[1] - y, beacon[2] - z);
    push(ship, beacon[0] - x, 4 * (beacon[1] - y), beacon[2] - z, 0.0004 * smoothstep(2, 12, away));
    send(ship, ship.vx, ship.vy, ship.vz, SHIP_SPEED);
  });

  const fly = compileKernel(ships, (ship) => move(ship));

  const aim = compileKernel(ships, (ship) => {
    ship.reload = max(ship.reload - 1, 0);
    if (ship.reload > 0) return;
    const { x, y, z, team } = ship;
    const foe = nearest(grid, x, y, z, SHOT_RANGE, (other) => other.team !== team);
    if (!foe) return;
    const ticks = hypot(foe.x - x, foe.y - y, foe.z - z) / SHOT_SPEED;
    fire(1, team, x, y, z, foe.x + foe.vx * ticks, foe.y + foe.vy * ticks, foe.z + foe.vz * ticks);
    ship.reload = RELOAD_TICKS;
  });

  const strike = compileKernel(shots, (shot) => {
    const { x, y, z } = shot;
    move(shot);
    for (const ship of along(grid, x, y, z, shot.x, shot.y, shot.z, SHIP_RADIUS)) {
      if (ship.team === shot.team) continue;
      ship.armour -= 1;
      kill(shot);
      break;
    }
    trace(6, x, y, z, shot.vx, shot.vy, shot.vz, shot.color);
    shot.flown += SHOT_SPEED;
    if (shot.flown > SHOT_RANGE) kill(shot);
  });

  const explode = compileKernel(ships, (ship) => {
    if (ship.armour > 0) return;
    scatter(SPARKS_PER_DEATH, ship.x, ship.y, ship.z, ship.color);
    launch(1, ship.team, HANGAR_DISTANCE);
    kill(ship);
  });

  const fade = compileKernel(sparks, (spark) => {
    move(spark);
    push(spark, spark.vx, spark.vy, spark.vz, -0.04);
    spark.size -= spark.fade;
    if (spark.size <= 0) kill(spark);
  });

  function tick(): void {
    fly();
    fade();
    grid.rebuild();
    strike();
    aim();
    flock();
    explode();
    memory.endTick();
  }

  launch(SHIPS_PER_TEAM, 0, 5);
  launch(SHIPS_PER_TEAM, 1, 5);
  return { ships, shots, sparks, beacon, tick };
}
