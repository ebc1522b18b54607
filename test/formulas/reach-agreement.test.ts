import { compileKernel, compileSpawner } from 'framemem';
import { expect, test } from 'vitest';
import { randomRule } from './random-rules.js';
import { arenaFor, BACKENDS } from './tables.js';
import { buildWorld, rowsOf, runModel, seededRandom } from './worlds.js';

const RUNS = Number(process.env.FORMULA_RUNS ?? 120) / 10;

/** Runs the rule for two ticks, in three equal levels: on each back end, and in the model. */
function compare(seed: number, axes: number, asEntities: boolean, spawns: boolean) {
  const text = randomRule(seededRandom(seed), axes);
  const levels = [...BACKENDS, 'javascript'].map((backend) => buildWorld(arenaFor(backend), seed, axes, asEntities));
  const formulas = BACKENDS.map((_, index) => {
    const { own, uses } = levels[index];
    return (spawns ? compileSpawner : compileKernel)(own, ['p', 'boss'], text, { uses });
  });
  expect(formulas.map(({ backend }) => backend)).toEqual(BACKENDS);
  const model = levels[2];
  for (let tick = 0; tick < 2; tick++) {
    const bosses = levels.map((level) => {
      level.churn();
      return level.anyFoe();
    });
    const count = Math.min(6, model.own.capacity - model.own.count);
    for (const [index, formula] of formulas.entries()) formula(...(spawns ? [count] : []), 1.5, bosses[index]);
    const rows = spawns ? Array.from({ length: count }, () => model.own.trySpawn()) : rowsOf(model.own);
    const isExact = runModel(model, text, rows, { p: 1.5, boss: bosses[2] });
    const [simd, javascript, expected] = levels.map((level) => level.describe());
    expect(simd, `seed ${seed}:\n${text}\n`).toEqual(javascript);
    if (!isExact) return false;
    expect(simd, `seed ${seed}, against the model:\n${text}\n`).toEqual(expected);
  }
  return true;
}

test.each([
  ['kernels on pools', 2, false, false],
  ['kernels on pools in 3D', 3, false, false],
  ['kernels on entity views', 2, true, false],
  ['spawners on pools', 2, false, true],
  ['spawners on entity views in 3D', 3, true, true],
])('random %s do what the model does, on both back ends', (name, axes, asEntities, spawns) => {
  const seeds = Array.from({ length: RUNS }, (_, run) => 100_000 * name.length + run);
  const compared = seeds.filter((seed) => compare(seed, axes, asEntities, spawns));
  expect(compared.length / RUNS).toBeGreaterThan(0.6);
});
