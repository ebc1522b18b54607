import { Arena, Pool } from 'framemem';
import { expect, test } from 'vitest';
import { BY_ROW, Scan } from '../../src/hud/rows/scan.js';
import { pick, seededChoices } from '../core/models/choices.js';

const COLUMNS = { x: Float32Array, kind: Uint8Array };

test('a scan finds the ranges and the rows that a full sort does', () => {
  const choose = seededChoices(3);
  const odd = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let round = 0; round < 40; round++) {
    const pool = new Pool(new Arena({ bytes: 1 << 21 }), {
      capacity: 1 + choose(round % 10 ? 3000 : 70_000),
      columns: COLUMNS,
    });
    for (let row = pool.spawnMany(pool.capacity); row < pool.count; row++) {
      pool.columns.x[row] = choose(2000) ? choose(1000) / 4 - 100 : pick(choose, odd);
      pool.columns.kind[row] = choose(3);
      if (choose(4) === 0) pool.kill(row);
    }
    const order = { column: choose(3) + BY_ROW, descending: choose(2) === 1 };
    const scan = new Scan(pool, order, 30);
    while (!scan.step());
    const live = pool.toObjects();
    const name = ['row', 'x', 'kind'][order.column - BY_ROW];
    const ascending = [...new Set(Float64Array.from(live, (it) => it[name]).sort())];
    const ranks = new Map((order.descending ? ascending.reverse() : ascending).map((value, rank) => [value, rank]));
    const sorted = live.toSorted((a, b) => ranks.get(a[name]) - ranks.get(b[name]));
    const numbers = live.map(({ x }) => x).filter((x) => !Number.isNaN(x));
    expect(scan.rowsFrom(20)).toEqual(sorted.slice(20, 30).map(({ row }) => row));
    expect([scan.lowest[0], scan.highest[0], scan.nanCounts[0]]).toEqual([
      numbers.reduce((a, b) => Math.min(a, b)),
      numbers.reduce((a, b) => Math.max(a, b)),
      live.length - numbers.length,
    ]);
  }
});

test('a million rows are read in many short steps, and a table that shrinks meanwhile shows no dead row', () => {
  const pool = new Pool(new Arena({ bytes: 1 << 24 }), { capacity: 1e6, columns: COLUMNS });
  pool.spawnMany(1e6);
  const scan = new Scan(pool, { column: BY_ROW, descending: true }, 10);
  for (let steps = 0; steps < 8; steps++) expect(scan.step()).toBe(false);
  pool.clear();
  while (!scan.step());
  expect(scan.rowsFrom(0)).toEqual([]);
});
