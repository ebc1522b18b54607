// Each tick refills the particles, moves them under gravity, ages them, and removes those whose life is over.
// All values are multiples of 1/64, so 32-bit and 64-bit floats give the same checksum.

export const DT = 1 / 64;
export const GRAVITY = 64;

const SEEDS = 4096;
/** Particle number n starts with the values at `n & SEED_MASK`. */
export const SEED_MASK = SEEDS - 1;

function seeded(salt: number, valueFor: (fraction: number) => number): Float32Array {
  let state = salt;
  return Float32Array.from({ length: SEEDS }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return valueFor(state / 2 ** 32);
  });
}

export const START_VX = seeded(1, (fraction) => Math.floor(fraction * 256) - 127.5);
export const START_VY = seeded(2, (fraction) => Math.floor(fraction * 256) - 127.5);
/** From 1 to 117 ticks, so 1 in 59 ends in each. */
export const START_LIFE = seeded(3, (fraction) => Math.ceil(fraction * 117) * DT);
export const START_X = 320;
export const START_Y = 240;

export const weigh = (x: number, y: number, life: number): number => x + 3 * y + 7 * life;
