export {
  addConstant,
  addScaled,
  collectWithin,
  countDown,
  type FloatColumn,
  kernelBackend,
  killOutside,
  multiplyConstant,
} from '../kernels/kernels.js';
