import fc from 'fast-check';
import { compileKernel, ROW_ABSENT, ROW_ALIVE, ROW_KILLED } from 'framemem';
import { describe, expect, test } from 'vitest';
import { inJavaScript } from './model.js';
import { formulas, PARAMETERS, SCHEMA } from './random-formulas.js';
import { arenaFor, BACKENDS, looseTable } from './tables.js';

const RUNS = Number(process.env.FORMULA_RUNS ?? 160);
const ARENAS = Object.fromEntries(BACKENDS.map((backend) => [backend, arenaFor(backend, 1 << 16)]));

const SPECIAL = [0, -0, 1, -1, 0.5, -0.5, 2.5, 255.5, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 24 + 1, 1e-45, 1 / 0, -1 / 0];
/** Not the one that formulas store, so it shows whether a row was given that. */
const ODD_NAN = 0xffc00123;
const ordinary = fc.integer({ min: -4000, max: 4000 }).map((value) => Math.fround(value / 12));
const anything = fc.oneof(ordinary, fc.constantFrom(...SPECIAL), fc.float({ noNaN: true }), fc.integer());
const states = fc.oneof(
  fc.array(fc.constantFrom(ROW_ALIVE, ROW_ALIVE, ROW_KILLED), { maxLength: 50, size: 'max' }),
  fc.array(fc.constantFrom(ROW_ALIVE, ROW_KILLED, ROW_ABSENT), { maxLength: 50, size: 'max' }),
  { arbitrary: fc.integer({ min: 250, max: 300 }).map((rows) => new Array(rows).fill(ROW_ALIVE)), weight: 4 },
  // More than the JavaScript back end's registers hold.
  fc.integer({ min: 510, max: 1100 }).map((rows) => new Array(rows).fill(ROW_ALIVE)),
);
const scenesOf = (argument) =>
  fc.record({
    states,
    firstRow: fc.nat(9),
    values: fc.array(fc.oneof({ arbitrary: argument, weight: 9 }, fc.constant(Number.NaN)), {
      minLength: 37,
      maxLength: 37,
    }),
    given: fc.tuple(argument, argument),
  });

const scenes = fc.oneof(scenesOf(anything), scenesOf(fc.oneof({ arbitrary: ordinary, weight: 20 }, anything)));

function tableOf(backend: string, { states, firstRow, values }) {
  ARENAS[backend].reset();
  const table = looseTable(ARENAS[backend], SCHEMA, states, firstRow);
  for (const [index, column] of Object.values(table.columns).entries()) {
    for (let row = 0; row < column.length; row++) column[row] = values[(row * (index + 1) + index) % values.length];
    if (!(column instanceof Float32Array)) continue;
    const bits = new Int32Array(column.buffer, column.byteOffset, column.length);
    for (let row = 0; row < column.length; row++) if (Number.isNaN(column[row])) bits[row] = ODD_NAN;
  }
  return table;
}

function run(backend: string, text: string, scene) {
  const table = tableOf(backend, scene);
  const kernel = compileKernel(table, PARAMETERS, text);
  expect(kernel.backend).toBe(backend);
  kernel(...scene.given);
  return table;
}

/** Equal numbers have equal bits, but for NaN: this comparison tells 0 from -0. */
const valuesOf = ({ columns, rowStates }) => ({
  ...Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, [...column]])),
  states: [...rowStates],
});
const bytesOf = ({ block, rowStates }) => Buffer.concat([block, rowStates]).toString('hex');

describe.each([
  ['any text', false],
  ['the idioms of games', true],
])('%s', (_, idiomatic) => {
  test('both back ends store the same bits', () => {
    fc.assert(
      fc.property(formulas(false, idiomatic), scenes, (text, scene) => {
        expect(bytesOf(run('simd', text, scene))).toBe(bytesOf(run('javascript', text, scene)));
      }),
      { seed: 11, numRuns: RUNS },
    );
  });

  test.each(BACKENDS)('%s gives the rows in use what the model gives, and changes no other', (backend) => {
    const tally = { rows: 0, open: 0 };
    fc.assert(
      fc.property(formulas(true, idiomatic), scenes, (text, scene) => {
        const actual = valuesOf(run(backend, text, scene));
        const model = tableOf('javascript', scene);
        const rule = inJavaScript(text, Object.keys(SCHEMA), ['kill', ...PARAMETERS]);
        for (let row = model.firstRow; row < model.endRow; row++) {
          if (model.rowStates[row] === ROW_ABSENT) continue;
          const kill = () => model.rowStates.fill(ROW_KILLED, row, row + 1);
          tally.rows++;
          if (rule(model.columns, row, kill, ...scene.given)) continue;
          tally.open++;
          for (const name in SCHEMA) model.columns[name][row] = actual[name][row];
          model.rowStates[row] = actual.states[row];
        }
        expect(actual).toEqual(valuesOf(model));
      }),
      { seed: 12, numRuns: RUNS / 2 },
    );
    expect(tally.open / tally.rows).toBeLessThan(0.35);
  });
});

test('control: the model rounds each step, and keeps to precedence', () => {
  const columns = { x: new Float32Array(1), y: new Float32Array(1) };
  const run = (text: string) => inJavaScript(text, ['x', 'y'])(columns, 0);
  expect([run('x = 16777216 + 1'), run('x = 1 + 4e-8 + 4e-8; y = 1 + 2 * 3 < 8 && 5')]).toEqual([false, true]);
  expect([columns.x[0], columns.y[0]]).toEqual([1, 5]);
});
