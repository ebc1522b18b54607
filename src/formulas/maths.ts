// The language's maths. In a formula the compiler puts its own code in place of each call. Ordinary code gets the same bits.

import { builtInNames } from '../core/formulas/typed/description.js';
import { Calculator, MAX_OPERANDS, operands } from './calculator.js';

type Unary = (x: number) => number;
type Variadic = (a: number, b: number, ...more: number[]) => number;

/** Works out `name` for so many `operands`. It is behind a proxy, which V8 does not inline through, so its callers stay small enough to be inlined. */
function runnerOf(name: string): (count: number) => void {
  const calculators: Calculator[] = [];
  const run = (count: number): void => {
    calculators[count] ??= new Calculator(name, count);
    calculators[count].run();
  };
  return new Proxy(run, {});
}

function named<Fn extends object>(name: string, fn: Fn): Fn {
  builtInNames.set(fn, name);
  return fn;
}

function unary(name: string): Unary {
  const run = runnerOf(name);
  return named(name, (x) => {
    operands[0] = x;
    run(1);
    return operands[0];
  });
}

/** For two to four arguments. Only `rgba` has a fourth, which is optional. */
function fixed(name: string, count: number): (a: number, b: number, c?: number, d?: number) => number {
  const run = runnerOf(name);
  return named(name, (a, b, c, d = 1) => {
    operands[0] = a;
    operands[1] = b;
    operands[2] = c as number;
    operands[3] = d;
    run(count);
    return operands[0];
  });
}

function variadic(name: string): Variadic {
  const run = runnerOf(name);
  return named(name, (...values: number[]) => {
    if (values.length < 2 || values.length > MAX_OPERANDS) throw badCount(name, values.length);
    for (let index = 0; index < values.length; index++) operands[index] = values[index];
    run(values.length);
    return operands[0];
  });
}

const badCount = (name: string, count: number): RangeError =>
  new RangeError(`Outside a formula, ${name}() takes 2 to ${MAX_OPERANDS} numbers, not ${count}.`);

export const PI: number = Math.PI;

export const abs: Unary = /* @__PURE__ */ unary('abs');
export const sign: Unary = /* @__PURE__ */ unary('sign');
export const floor: Unary = /* @__PURE__ */ unary('floor');
export const ceil: Unary = /* @__PURE__ */ unary('ceil');
export const round: Unary = /* @__PURE__ */ unary('round');
export const trunc: Unary = /* @__PURE__ */ unary('trunc');
export const fround: Unary = /* @__PURE__ */ unary('fround');
export const sqrt: Unary = /* @__PURE__ */ unary('sqrt');
export const imul: (a: number, b: number) => number = /* @__PURE__ */ fixed('imul', 2);
export const min: Variadic = /* @__PURE__ */ variadic('min');
export const max: Variadic = /* @__PURE__ */ variadic('max');
/** `sqrt(a * a + b * b + …)`, so it overflows above 1e19. */
export const hypot: Variadic = /* @__PURE__ */ variadic('hypot');

// Unlike those of `Math`, these are the same in every engine.
export const sin: (angle: number) => number = /* @__PURE__ */ unary('sin');
export const cos: (angle: number) => number = /* @__PURE__ */ unary('cos');
export const tan: (angle: number) => number = /* @__PURE__ */ unary('tan');
export const asin: Unary = /* @__PURE__ */ unary('asin');
export const acos: Unary = /* @__PURE__ */ unary('acos');
export const atan: Unary = /* @__PURE__ */ unary('atan');
export const atan2: (y: number, x: number) => number = /* @__PURE__ */ fixed('atan2', 2);
export const exp: Unary = /* @__PURE__ */ unary('exp');
export const log: Unary = /* @__PURE__ */ unary('log');
export const pow: (base: number, exponent: number) => number = /* @__PURE__ */ fixed('pow', 2);

/** `min(max(x, low), high)` */
export const clamp: (x: number, low: number, high: number) => number = /* @__PURE__ */ fixed('clamp', 3);
/** `from + (to - from) * t` */
export const mix: (from: number, to: number, t: number) => number = /* @__PURE__ */ fixed('mix', 3);
/** 0 up to `from`, 1 from `to` on, and an S-curve between. */
export const smoothstep: (from: number, to: number, x: number) => number = /* @__PURE__ */ fixed('smoothstep', 3);
/** A colour for a `Uint32Array` column, signed as `packColor`'s is. Channels run from 0 to 1, and are clamped. */
export const rgba: (red: number, green: number, blue: number, alpha?: number) => number = /* @__PURE__ */ fixed(
  'rgba',
  4,
);
