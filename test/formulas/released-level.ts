import type * as Core from 'framemem';

/** Written by 0.2.0 after `spawn(4)` and one call of each kernel. */
export const RELEASED_FILE = 'test/formulas/fixtures/random-0.2.0.snapshot';

/** The raw array after the formulas holds them to what 0.2.0 claimed. */
export function buildReleasedLevel({ compileKernel, compileSpawner, Pool, Snapshot }: typeof Core, level: Core.Arena) {
  const pools = [0, 1].map(() => new Pool(level, { capacity: 4, columns: { x: Float32Array } }));
  const spawners = pools.map((pool) => compileSpawner(pool, [], 'x = random()'));
  const kernels = [pools[0], pools[0], pools[1]].map((pool) => compileKernel(pool, [], 'x += random()'));
  const tiles = level.array(Uint8Array, 3);
  const describe = () => [...pools.map(({ columns }) => [...columns.x]), [...tiles]];
  return { spawners, kernels, tiles, describe, snapshot: new Snapshot(level) };
}
