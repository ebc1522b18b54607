import { arenaModel } from './arena-model.js';
import { blockPoolModel } from './block-pool-model.js';
import { listModel } from './list-model.js';
import { objectPoolModel } from './object-pool-model.js';
import { poolModel } from './pool-model.js';
import { twoTickModel } from './two-tick-model.js';

const models = { arenaModel, twoTickModel, poolModel, blockPoolModel, listModel, objectPoolModel };

export const MODEL_RUNS = Object.entries(models).flatMap(([name, model]) =>
  [false, true].map((checked) => ({ name, model, checked })),
);
