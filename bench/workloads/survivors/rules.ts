// A survivors-style game. In each tick, in this order:
// 1. Enemies are topped up, on a ring, and step towards the player.
// 2. Enemies that overlap push each other apart.
// 3. The player fires shots. Each takes the nearest enemy to an aiming point as its target.
// 4. Shots steer towards their targets, and hurt every enemy that they touch.
// 5. An enemy with no health, or next to the player, dies. It leaves a gem and a burst of sparks.
// 6. Gems near the player fly to it and score. Sparks slow down and fade.
// 7. The whole state is saved.
//
// As in a lockstep game, every value is a whole number, here of sixteenths of a pixel, and no rule depends on the order of
// rows. So 32-bit and 64-bit floats play the very same game, and every contender reaches one checksum.

export const PIXEL = 16;

export const ENEMIES = 5000;
export const ENEMY_HEALTH = 2;
/** Two enemies touch at this distance, and so do an enemy and a shot. */
export const TOUCH = 16 * PIXEL;
export const PLAYER_REACH = 48 * PIXEL;

export const SHOTS_PER_TICK = 16;
export const SHOT_SPEED = 6 * PIXEL;
export const SHOT_TICKS = 90;
export const AIM_RANGE = 32 * PIXEL;

export const GEM_TICKS = 400;
export const GEM_SPEED = 3 * PIXEL;
export const MAGNET_PIXELS = 80;
export const COLLECT_PIXELS = 10;

export const SPARKS_PER_DEATH = 24;
export const SPARK_TICKS = 40;

export const MAX_SHOTS = SHOTS_PER_TICK * SHOT_TICKS;
export const MAX_GEMS = 40_000;
export const MAX_SPARKS = 100_000;

/** Everything stays within this distance of the origin, which lets the baselines use a bounded grid. */
export const WORLD_RADIUS = 1100 * PIXEL;

const STEPS = 1024;
const circle = (trig: (angle: number) => number, radius: (step: number) => number, stride: number): Int32Array =>
  Int32Array.from({ length: STEPS }, (_, step) =>
    Math.round(radius(step) * trig((2 * Math.PI * step * stride) / STEPS)),
  );
const path = (radius: (step: number) => number, stride: number): { x: Int32Array; y: Int32Array } => ({
  x: circle(Math.cos, radius, stride),
  y: circle(Math.sin, radius, stride),
});

/** Each is read at `n & STEP_MASK`: by tick, by an enemy's id, and by a shot's number. */
export const STEP_MASK = STEPS - 1;
export const PLAYER = path(() => 200 * PIXEL, 1);
export const RING = path((step) => (700 + ((step * 37) % 300)) * PIXEL, 391);
export const AIM = path((step) => (100 + ((step * 53) % 300)) * PIXEL, 157);

/** Keeps enemies that start on the same step of the ring apart. */
export const jitter = (id: number): number => ((id >> 10) * 97) % 701;
export const speedOf = (id: number): number => 8 + (id % 9);

/** How far each of two enemies, `dx` and `dy` apart, moves for each unit of that. */
export function pushFactor(dx: number, dy: number): number {
  const distance = Math.sqrt(dx * dx + dy * dy);
  return (TOUCH - distance) / (4 * distance + 4);
}

export const weigh = (x: number, y: number, rest: number): number => x + 3 * y + 7 * rest;
