// Random formulas, each as text and as a function.

import fc from 'fast-check';
import { compileKernel, compileSpawner, ROW_ALIVE } from 'framemem';
import { describe, expect, test } from 'vitest';
import { formulas, PARAMETERS, SCHEMA } from '../formulas/random-formulas.js';
import { randomRule } from '../formulas/random-rules.js';
import { arenaFor, BACKENDS, looseTable } from '../formulas/tables.js';
import { buildWorld, seededRandom } from '../formulas/worlds.js';
import { compileFunction } from './build.js';

function asFunction(text: string, table, parameters: string[], outside = {}, declarations = '') {
  const bareColumn = new RegExp(`(?<![.\\w])(${Object.keys(table.columns).join('|')})\\b`, 'g');
  const body = text.replace(bareColumn, 'row.$1').replace(/\b(kill|handle)\(\)/g, '$1(row)');
  return compileFunction(`(row, ${parameters}) => { 'use formula';\n${body}\n}`, outside, declarations);
}

const ARENAS = Object.fromEntries(BACKENDS.map((backend) => [backend, arenaFor(backend, 1 << 16)]));
const number = fc.oneof(
  fc.integer({ min: -900, max: 900 }).map((value) => value / 12),
  fc.integer(),
  fc.float({ noNaN: true }),
);

function bytesAfter(backend: string, values: number[], compile) {
  ARENAS[backend].reset();
  const table = looseTable(ARENAS[backend], SCHEMA, new Array(values.length).fill(ROW_ALIVE));
  for (const [index, column] of Object.values(table.columns).entries()) {
    column.set(values.map((_, row) => values[(row + index) % values.length]));
  }
  const kernel = compile(table);
  expect(kernel.backend).toBe(backend);
  kernel(values[0], values[1]);
  return Buffer.concat([table.block, table.rowStates]).toString('hex');
}

function compareOwnRows(numRuns: number) {
  const texts = fc.oneof(formulas(false, false), formulas(false, true));
  const property = fc.property(texts, fc.array(number, { minLength: 11, maxLength: 11 }), (text, values) => {
    // Here `q` is a let outside, which must give what a parameter does.
    const formula = asFunction(text, { columns: SCHEMA }, ['p'], { values }, 'let q = values[1];');
    for (const backend of BACKENDS) {
      expect(bytesAfter(backend, values, (table) => compileKernel(table, formula, { seed: 1 }))).toBe(
        bytesAfter(backend, values, (table) => compileKernel(table, PARAMETERS, text, { seed: 1 })),
      );
    }
  });
  fc.assert(property, { numRuns, seed: 21 });
}

function compareReach(seed: number, backend: string, change = (text: string) => text) {
  const axes = 2 + (seed % 2);
  const text = randomRule(seededRandom(seed), axes);
  const spawns = seed % 3 === 0;
  const [ofText, ofFunction] = [true, false].map((isText) => {
    const level = buildWorld(arenaFor(backend), seed, axes, seed % 5 === 0);
    const { own, uses } = level;
    const parameters = ['p', 'boss'];
    const given = isText ? [parameters, text, { uses }] : [asFunction(change(text), own, parameters, uses)];
    const formula = (spawns ? compileSpawner : compileKernel)(own, ...given);
    expect(formula.backend).toBe(backend);
    level.churn();
    formula(...(spawns ? [6] : []), 1.5, level.anyFoe());
    return level.describe();
  });
  expect(ofFunction, `seed ${seed}:\n${text}\n`).toEqual(ofText);
}

describe.each([
  ['a few', 1, {}],
  ['many', 50, { tags: 'soak' }],
])('text and functions give the same bits, on both back ends, for %s', (_, times, options) => {
  test('formulas of the own row', options, () => compareOwnRows(20 * times));

  test('formulas that reach beyond it', options, () => {
    for (let seed = 0; seed < 6 * times; seed++) for (const backend of BACKENDS) compareReach(seed, backend);
  });
});

test('control: a function that differs is caught', () => {
  expect(() => compareReach(1, 'javascript', (text) => `w += 1;\n${text}`)).toThrow('deeply equal');
});
