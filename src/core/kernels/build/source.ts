// What each kernel does to a vector of four rows. ../twins.ts must give the same bits.
// Run `npm run build:kernels` after a change in this folder.

import { type Kernel, kernelModule } from './loop.js';
import { add, get, multiply, subtract } from './wat.js';

const [a, b] = ['a', 'b'].map(get);
const operand = (index: number): string => get(`operand${index}`);

const isBetween = (value: string, low: string, high: string): string =>
  `(v128.and (f32x4.ge ${value} ${low}) (f32x4.le ${value} ${high}))`;
const squared = (value: string): string => multiply(value, value);

const KERNELS: Record<string, Kernel> = {
  addScaled: { reads: 'ab', update: add(a, multiply(b, operand(0))) },
  addConstant: { reads: 'a', update: add(a, operand(0)) },
  multiplyConstant: { reads: 'a', update: multiply(a, operand(0)) },
  countDown: { reads: 'a', update: subtract(a, operand(0)), kill: `(f32x4.le ${a} ${get('zero')})` },
  killOutside: {
    reads: 'ab',
    kill: `(v128.not (v128.and ${isBetween(a, operand(0), operand(2))} ${isBetween(b, operand(1), operand(3))}))`,
  },
  collectWithin: {
    reads: 'ab',
    collect: `(f32x4.le ${add(squared(subtract(a, operand(0))), squared(subtract(b, operand(1))))} ${operand(2)})`,
  },
};

export const KERNEL_SOURCE = kernelModule(KERNELS);
