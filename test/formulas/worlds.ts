// A level with everything that a formula can reach, and a model of what a call does to it.

import { Grid, Grid3D, HandleArray, Pool, ROW_ABSENT, ROW_ALIVE } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { inJavaScript } from './model.js';

const F = Float32Array;
const SCHEMA = { x: F, y: F, w: F, hp: Int16Array, kind: Uint8Array, friend: HandleArray, foe: HandleArray };
const CAPACITY = 80;
/** Too large to be copied in for each call. */
const HUGE = Int16Array.from({ length: 600_000 }, (_, index) => (index % 19) - 9);

export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

function tablesIn(arena, asEntities: boolean) {
  if (!asEntities) {
    const pools = ['own', 'foes'].map((name) => new Pool(arena, { name, capacity: CAPACITY, columns: SCHEMA }));
    return { pools, tables: pools };
  }
  const world = createArenaWorld(arena, { maxEntities: 4 * CAPACITY });
  const store = createStore(world, { name: 'store', columns: SCHEMA });
  const pools = ['own', 'foes'].map((name) => new EntityPool(world, { name, capacity: CAPACITY, components: [store] }));
  const columns = Object.fromEntries(Object.keys(SCHEMA).map((name) => [name, store[name]]));
  return { pools, tables: pools.map((pool) => pool.view(columns)) };
}

export const rowsOf = ({ firstRow, endRow, rowStates }) =>
  Array.from({ length: endRow - firstRow }, (_, index) => firstRow + index).filter(
    (row) => rowStates[row] !== ROW_ABSENT,
  );

export function buildWorld(arena, seed: number, axes: number, asEntities: boolean) {
  const random = seededRandom(seed);
  const below = (bound: number) => Math.floor(random() * bound);
  const { pools, tables } = tablesIn(arena, asEntities);
  const [own, foes] = tables;
  const position = { x: 'x', y: 'y', ...(axes === 3 && { z: 'w' }) };
  const AnyGrid = axes === 3 ? Grid3D : Grid;
  const crowd = new AnyGrid(own, { ...position, cellSize: 4 });
  const targets = new AnyGrid(foes, { ...position, radius: 'kind', cellSize: 5 });
  const filled = (array) => {
    for (let index = 0; index < array.length; index++) array[index] = below(60) / 4 - 3;
    return array;
  };
  const calls = [];
  const arrays = {
    inArena: filled(arena.array(F, 30)),
    onHeap: filled(new Int8Array(25)),
    doubles: filled(new Float64Array(9)),
    unsignedWords: Uint32Array.of(5, 1, 7),
    counts: arena.array(Int32Array, 12),
    sums: new F(7),
    empty: new F(0),
  };
  const uses = {
    ...arrays,
    huge: HUGE,
    ownXs: own.columns.x,
    own,
    foes,
    crowd,
    targets,
    SIZE: 3,
    note: (...values) => calls.push(values),
  };
  const anyHandle = (table) =>
    table.count > 0 && random() < 0.8 ? table.handle(rowsOf(table)[below(table.count)]) : 0;
  /** Where the grids saw each row. */
  const places = new Map();

  function spawnSome(most: number) {
    for (let count = below(most); count > 0; count--) {
      const table = tables[below(2)];
      const row = table.trySpawn();
      const values = { x: below(120) / 4 - 5, y: below(80) / 4, w: below(24) / 4, hp: below(40) - 9, kind: below(4) };
      for (const [name, value] of Object.entries({ ...values, friend: anyHandle(own), foe: anyHandle(foes) })) {
        if (row >= 0) table.columns[name][row] = value;
      }
    }
  }

  function killSome() {
    for (const table of tables) for (const row of rowsOf(table)) if (random() < 0.06) table.kill(row);
  }

  /** Rows come, go and move both before and after the rebuild. */
  function churn() {
    spawnSome(90);
    killSome();
    for (const pool of pools) pool.sweep();
    const isUnsettled = random() < 0.6;
    if (isUnsettled) killSome();
    for (const [grid, table] of [
      [crowd, own],
      [targets, foes],
    ]) {
      grid.rebuild();
      const { x, y, w, kind } = table.columns;
      const live = rowsOf(table).filter((row) => table.rowStates[row] === ROW_ALIVE);
      const placeOf = (row) => ({
        row,
        point: [x[row], y[row], w[row]].slice(0, axes),
        radius: grid === targets ? kind[row] : 0,
      });
      places.set(grid, { table, rows: live.map(placeOf) });
    }
    if (!isUnsettled) return;
    killSome();
    spawnSome(5);
    for (const row of rowsOf(own)) if (random() < 0.1) own.columns.x[row] += 2;
  }

  /** Sweeps first, since the order of the kills shows in where the rows end up. */
  function describe() {
    const line = (values) => Array.from(values, (value) => (Object.is(value, -0) ? '-0' : value)).join(' ');
    const dump = (table) =>
      rowsOf(table).map((row) => line([row, ...Object.values(table.columns).map((column) => column[row])]));
    const before = tables.map(dump);
    for (const pool of pools) pool.sweep();
    // A variable that may hold a number passes true as 1.
    const called = calls.splice(0).map((values) => values.map(Number).join(' '));
    return { before, after: tables.map(dump), called, arrays: Object.values(arrays).map(line) };
  }

  return { own, foes, uses, places, axes, churn, describe, anyFoe: () => anyHandle(foes) };
}

const f = Math.fround;

/** What a search finds, by testing every row. Only the order of a loop comes from the grid's own queries. */
function searchesOf({ places, axes, own }, ownRow: number, rowValue) {
  const isOther = (table, row) => table.rowStates[row] === ROW_ALIVE && !(table === own && row === ownRow);
  function near(grid, numbers, distance) {
    const { table, rows } = places.get(grid);
    return rows.flatMap(({ row, point, radius }) => {
      const square = point.reduce((sum, value, axis) => f(sum + f(f(value - f(numbers[axis])) ** 2)), 0);
      const reach = f(f(distance) + radius);
      const isFound = isOther(table, row) && reach >= 0 && square <= f(reach * reach);
      return isFound ? [{ ...rowValue(table, row), gap: Math.sqrt(square) - radius }] : [];
    });
  }
  function ask(grid, method: string, numbers) {
    const answer = new Int32Array(CAPACITY);
    return [...answer.subarray(0, grid[method](...numbers.map(f), answer))];
  }
  return {
    within(grid, ...numbers) {
      const order = ask(grid, 'within', numbers);
      return near(grid, numbers, numbers[axes]).sort((a, b) => order.indexOf(a.row) - order.indexOf(b.row));
    },
    along(grid, ...numbers) {
      const { table } = places.get(grid);
      return ask(grid, 'along', numbers).flatMap((row) => (isOther(table, row) ? [rowValue(table, row)] : []));
    },
    nearest(grid, ...numbers) {
      const [distance = Number.POSITIVE_INFINITY, accept = () => true] = numbers.slice(axes);
      return (
        near(grid, numbers, distance)
          .filter(accept)
          .sort((a, b) => a.gap - b.gap || a.row - b.row)[0] ?? null
      );
    },
  };
}

/** Does what a call of `text` should, on `rows`. False if floats lost bits, which leaves the result open. */
export function runModel(level, text: string, rows: number[], parameters: object): boolean {
  const { own, foes, uses } = level;
  const arrays = [...Object.values(uses), ...Object.values(own.columns), ...Object.values(foes.columns)];
  const before = new Map(
    arrays.filter(ArrayBuffer.isView).map((array) => [array, array === HUGE ? array : array.slice()]),
  );
  const rowValue = (table, row) => (row < 0 ? null : { table, row, id: `${table.name} ${row}` });
  const locate = (object, key) =>
    object.table ? [object.table.columns[key], object.row] : [object, Math.floor(f(key))];
  const effects = [];
  let rule: ReturnType<typeof inJavaScript>;
  let isExact = true;
  for (const row of rows) {
    const defer = (effect) => own.rowStates[row] === ROW_ALIVE && effects.push(effect);
    const world = {
      read(object, key) {
        if (key === 'length') return object.length;
        const [array, index] = locate(object, key);
        const element = before.get(array)[index + 0] ?? 0;
        return array instanceof Float64Array ? f(element) : element;
      },
      write(object, key, symbol, value) {
        const [array, index] = locate(object, key);
        defer(() => {
          array[index + 0] = { '': +value, '+': array[index + 0] + value, '-': array[index + 0] - value }[symbol];
        });
      },
    };
    const names = {
      ...uses,
      ...parameters,
      ...searchesOf(level, row, rowValue),
      world,
      note: (...values) => defer(() => uses.note(...values)),
      kill: (other = rowValue(own, row)) => defer(() => other.table.kill(other.row)),
      handle: (other = rowValue(own, row)) => other.table.handle(other.row),
      follow: (table, handle) => rowValue(table, table.rowOf(handle)),
    };
    rule ??= inJavaScript(text, Object.keys(SCHEMA), Object.keys(names));
    isExact = rule(own.columns, row, ...Object.values(names)) && isExact;
  }
  for (const effect of effects) effect();
  return isExact;
}
