import { compileKernel, packColor } from 'framemem';
import * as exported from 'framemem/formulas';
import { expect, test } from 'vitest';
import { FUNCTIONS } from '../../src/core/formulas/language/functions.js';
import { arenaFor, poolOf } from '../formulas/tables.js';
import { seededRandom } from '../formulas/worlds.js';

const formulas = { ...exported };
const ONLY_IN_FORMULAS = ['along', 'count', 'follow', 'handle', 'index', 'kill', 'nearest', 'random', 'within'];
const MATHS = [...FUNCTIONS.keys()].filter((name) => name !== 'random');
const SPECIAL = [0, -0, 0.5, -2.5, 1, 1e-42, 3e38, 1e10, 2 ** 24 + 1, 2 ** 31 - 1, -(2 ** 31), 1 / 0, -1 / 0];
const arena = arenaFor('simd');

test('it exports the whole language, and no more', () => {
  expect(Object.keys(formulas).sort()).toEqual([...MATHS, ...ONLY_IN_FORMULAS, 'PI'].sort());
});

test.each(MATHS)('%s gives ordinary code the bits that a SIMD formula stores', (name) => {
  const count = FUNCTIONS.get(name).takes.split(', ').length;
  const parameters = [...'abcd'].slice(0, count);
  const pool = poolOf(arena, { float: Float32Array, integer: Int32Array }, 1);
  const { float, integer } = pool.columns;
  const kernel = compileKernel(
    pool,
    parameters,
    `${name === 'rgba' ? '' : 'float ='} integer = ${name}(${parameters})`,
  );
  const random = seededRandom(1);
  const draw = () =>
    random() < 0.25 ? SPECIAL[Math.floor(random() * SPECIAL.length)] : (random() - 0.3) * 4 ** (4 * random());
  for (let run = 0; run < 300; run++) {
    const values = parameters.map(draw);
    kernel(...values);
    const result = formulas[name](...values);
    expect([name === 'rgba' ? 0 : Math.fround(result), result | 0], `${values}`).toEqual([float[0], integer[0]]);
  }
});

test('whole numbers stay whole, a colour is signed, and NaN passes through', () => {
  const { clamp, hypot, max, rgba, sin } = formulas;
  expect([clamp(2 ** 30 + 1, 0, 2 ** 31 - 1), max(1, 2), hypot(3, 4), rgba(1, 0, 0)]).toEqual([
    2 ** 30 + 1,
    2,
    5,
    packColor(0xff0000),
  ]);
  expect([sin(Number.NaN), sin(undefined)]).toEqual([Number.NaN, Number.NaN]);
  expect(() => max(...new Array(9).fill(1))).toThrow('takes 2 to 8 numbers, not 9');
});

test.each(ONLY_IN_FORMULAS)('%s throws in ordinary code', (name) => {
  expect(formulas[name]).toThrow(`${name}() works only in a formula. In ordinary code, use`);
});
