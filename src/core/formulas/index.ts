export {
  addConstant,
  addScaled,
  collectWithin,
  countDown,
  type FloatColumn,
  kernelBackend,
  killOutside,
  multiplyConstant,
} from './common-kernels.js';
export type { FormulaOptions } from './formula.js';
export { _compileKernel, compileKernel, type Kernel } from './kernel.js';
export { FormulaError } from './language/error.js';
export { Random, type RandomOptions } from './random.js';
export { _compileSpawner, compileSpawner, type SpawnableRows, type Spawner } from './spawner.js';
export type { FormulaHandle, FormulaRow, RowOf } from './typed/rows.js';
export { _formula } from './typed/source.js';
