import type * as Core from 'framemem';
import { survivors } from './survivors.js';

const COLUMNS = {
  x: Float32Array,
  y: Float32Array,
  z: Float32Array,
  odd: Float32Array,
  ticks: Int16Array,
  frame: Uint8Array,
  shade: Uint8ClampedArray,
  hits: Int32Array,
  color: Uint32Array,
};

// Between them, they use every operation, and make NaNs, infinities and subnormal floats.
const SPAWN = `
  const angle = random() * 2 * PI + index / count;
  x = px + 80 * cos(angle);
  y = 80 * sin(angle * 1000);
  z = exp(mix(-104, 90, random()));
  ticks = 5 + random() * 10;
  color = tint;
`;
const UPDATE = `
  const heading = atan2(y, x);
  x += round(y) % 7.3 * dt + smoothstep(-3, 3, heading);
  if (hypot(x, y) > 50 && frame != 3 || color == 0) y = clamp(y * 0.99, -70, 70); else y -= ceil(heading) / 3;
  odd = fround(hits) % 2 ? -sqrt(x) : z * z - floor(z) * z;
  z *= 0.37;
  hits = z * 1e9;
  frame = x * y;
  shade = abs(y) * 4;
  color = rgba(heading, odd, z, min(ticks / 10, 1));
  ticks--;
  if (ticks <= 0) kill();
`;

function load({ compileKernel, compileSpawner, Pool, Random }: typeof Core, arena: Core.Arena) {
  const pool = new Pool(arena, { capacity: 600, columns: COLUMNS });
  const spawn = compileSpawner(pool, ['px', 'tint'], SPAWN, { seed: 7 });
  const update = compileKernel(pool, ['dt'], UPDATE, { seed: 8 });
  const random = new Random(arena, 9);
  const tick = () => {
    spawn(random.between(20, 60), random.chance(1, 2) ? 0.25 : -0.25, 0xff8040c1);
    update(0.015625);
  };
  return { pool, tick, backend: update.backend };
}

export function busyScene(framemem: typeof Core, arena: Core.Arena) {
  const { pool, tick } = load(framemem, arena);
  return () => {
    if (pool.count > 500) pool.clear();
    tick();
  };
}

/** Of the raw bits of every column, after each of 100 ticks. */
function checksumOf(pools: Core.Pool[], tick: () => void) {
  let checksum = 0;
  for (let ticks = 0; ticks < 100; ticks++) {
    tick();
    for (const pool of pools) {
      pool.sweep();
      // Which numbers handles have is no promise.
      const columns = Object.entries(pool.columns).filter(([name]) => !['target', 'lastHit'].includes(name));
      for (const [, { buffer, byteOffset, BYTES_PER_ELEMENT }] of columns) {
        for (const byte of new Uint8Array(buffer, byteOffset, pool.count * BYTES_PER_ELEMENT)) {
          checksum = Math.imul(checksum ^ byte, 16777619);
        }
      }
    }
  }
  return checksum;
}

export const checksums = (framemem: typeof Core) =>
  [
    new framemem.FrameMemory({ frameBytes: 4096, levelBytes: 1 << 20 }).level,
    new framemem.Arena({ bytes: 1 << 20 }),
  ].map((arena) => {
    const { pool, tick, backend } = load(framemem, arena);
    const game = survivors(framemem, arena);
    return { backend, checksum: checksumOf([pool], tick), ofGame: checksumOf(game.pools, game.tick) };
  });
