import fc from 'fast-check';
import { Arena, BlockPool, Pool } from 'framemem';
import { afterEach, expect, test, vi } from 'vitest';
import { arenaModel } from './models/arena-model.js';
import { blockPoolModel } from './models/block-pool-model.js';
import { type Model, seededChoices } from './models/choices.js';
import { MODEL_RUNS } from './models/index.js';
import { poolModel } from './models/pool-model.js';

function runProgram(model: Model, checked: boolean, seeds: number[]) {
  const step = model(checked);
  for (const seed of seeds) step(seededChoices(Math.imul(seed, 0x9e3779b1)));
}

afterEach(() => vi.restoreAllMocks());

test.each(MODEL_RUNS)('random programs match $name (checked: $checked)', ({ model, checked }) => {
  const programs = fc.array(fc.noBias(fc.integer()), { maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(programs, (seeds) => runProgram(model, checked, seeds)),
    { seed: 7, numRuns: 40 },
  );
});

test.each([
  ['an arena that does not zero', arenaModel, Arena.prototype, 'alloc', Arena.prototype.allocUnzeroed],
  ['a pool that does not sweep', poolModel, Pool.prototype, 'sweep', () => {}],
  ['a block pool that does not free', blockPoolModel, BlockPool.prototype, 'free', () => {}],
])('control: the models notice %s', (_, model, prototype, method, fault) => {
  vi.spyOn(prototype, method).mockImplementation(fault);
  const seeds = Array.from({ length: 2000 }, (_, index) => index);
  expect(() => runProgram(model, false, seeds)).toThrow();
});
