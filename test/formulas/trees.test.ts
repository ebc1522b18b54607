// The checker takes plain data, so a formula need not come from text.

import { expect, test } from 'vitest';
import { Formula } from '../../src/core/formulas/formula.js';
import { parse } from '../../src/core/formulas/language/parse.js';
import { arenaFor, poolOf } from './tables.js';

function fromTree(text: string) {
  const pool = poolOf(arenaFor('simd'), { x: Float32Array }, 2);
  const inFile = (key, value) => (key === 'at' ? { ...value, file: 'rules.ts' } : value);
  const body = JSON.parse(JSON.stringify(parse(text)), inFile);
  const source = { text: '', read: () => ({ row: 'ship', parameters: [], body }) };
  new Formula('Kernel', pool, source, {}).runOnAll();
  return pool;
}

test('a tree that has been through JSON runs, with a name for its own row', () => {
  const pool = fromTree('const x = 1e999, lift = (row) => { row.x += 2; }; lift(ship); if (ship.x < x) kill(ship);');
  expect([...pool.columns.x, pool.liveCount]).toEqual([2, 2, 0]);
});

test('its mistakes name the file', () => {
  expect(() => fromTree('\nship.y = 1')).toThrow('rules.ts:2:6: Pool "pool" has no column "y"');
});
