import { expect, test } from 'vitest';
import { retainedHeapBytes } from '../support/retained-heap.js';
import { seededChoices } from './models/choices.js';
import { MODEL_RUNS } from './models/index.js';

const OPERATIONS_PER_RUN = Math.ceil(10_000_000 / MODEL_RUNS.length);
const WARMUP_OPERATIONS = 50_000;

test.each(MODEL_RUNS)(`${OPERATIONS_PER_RUN} operations match $name (checked: $checked)`, ({ model, checked }) => {
  const step = model(checked);
  const choose = seededChoices(checked ? 1 : 2);
  for (let done = 0; done < WARMUP_OPERATIONS; done++) step(choose);
  const before = retainedHeapBytes();
  for (let done = 0; done < OPERATIONS_PER_RUN; done++) step(choose);
  expect(retainedHeapBytes() - before).toBeLessThan(500_000);
  // Keeps the model reachable until it has been measured.
  step(choose);
});
