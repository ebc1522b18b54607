// The benchmark's baselines must play the example's game. Rounding soon sets two runs apart, so each tick that is compared
// starts from a copy of framemem's state.

import { NONE } from 'framemem';
import { describe, expect, test } from 'vitest';
import { FramememGame } from '../../bench/workloads/survivors/framemem.js';
import { ObjectGame } from '../../bench/workloads/survivors/objects.js';
import { TypedArrayGame } from '../../bench/workloads/survivors/typed-arrays.js';

const TABLES = ['enemies', 'shots', 'missiles', 'gems', 'sparks', 'digits'];

/** Enemies' ids are their rows, and so are missiles' targets. */
function stateOf({ game: { tables } }) {
  const rowsOf = (table) => table.toObjects().map(({ row, ...columns }) => columns);
  const state = Object.fromEntries(TABLES.map((name) => [name, rowsOf(tables[name])]));
  for (const missile of state.missiles) missile.target = tables.enemies.rowOf(missile.target);
  state.digits = state.digits.map(({ digit, ...rest }) => ({ ...rest, kind: digit }));
  return { ...state, player: rowsOf(tables.players) };
}

const typedArrays = {
  Game: TypedArrayGame,
  load(game, state) {
    for (const name of TABLES) {
      game[name].count = state[name].length;
      for (const [row, fields] of state[name].entries()) {
        for (const key in fields) game[name][key][row] = fields[key];
        if (name === 'enemies') game.enemies.identify(row, row);
      }
    }
  },
  read: (table, key, row) => table[key][row],
  write(table, key, row, value) {
    table[key][row] = value;
  },
};

const objects = {
  Game: ObjectGame,
  load(game, state) {
    for (const name of TABLES) {
      game[name].count = 0;
      for (const [row, fields] of state[name].entries()) {
        const thing = Object.assign(game[name].add(), fields);
        if (name === 'enemies') thing.id = row;
        if (name !== 'missiles') continue;
        thing.targetId = fields.target;
        thing.target = fields.target === NONE ? null : game.enemies.items[fields.target];
      }
    }
  },
  read: (table, key, row) => table.items[row][key],
  write(table, key, row, value) {
    table.items[row][key] = value;
  },
};

/** The rows that have no equal on the other side. Each side orders its rows in its own way. */
function strays(ours, theirs) {
  const left = theirs.toSorted((a, b) => a.x - b.x);
  const isEqual = (a, b) => Object.keys(a).every((key) => key === 'target' || Math.abs(a[key] - b[key]) < 0.02);
  let first = 0;
  return ours
    .toSorted((a, b) => a.x - b.x)
    .filter((row) => {
      while (left[first]?.x < row.x - 0.02) first++;
      for (let at = first; left[at]?.x < row.x + 0.02; at++) if (isEqual(row, left[at])) return !left.splice(at, 1);
      return true;
    });
}

/** Each side has its own random numbers, so the baseline's arrivals are moved to where framemem's appeared. */
function arriveAlike(game, { Game, read, write }, before, after) {
  const places = new Set(before.map(({ x, y }) => `${x} ${y}`));
  const arrivals = after.filter(({ previousX, previousY }) => !places.has(`${previousX} ${previousY}`));
  game.summon = () => {
    Game.prototype.summon.call(game);
    for (let row = before.length; row < game.enemies.count; row++) {
      const twin = arrivals.findIndex(({ kind }) => kind === read(game.enemies, 'kind', row));
      const [{ previousX, previousY }] = arrivals.splice(twin, 1);
      write(game.enemies, 'x', row, previousX);
      write(game.enemies, 'y', row, previousY);
    }
  };
}

/** New sparks fly at random, so a spark is compared by where it came from. */
const withoutChance = (sparks) => sparks.map(({ x, y, vx, vy, life, size }) => ({ x: x - vx, y: y - vy, life, size }));

function compare(baseline, meddle = () => {}) {
  const [ours, theirs] = [new FramememGame(), new baseline.Game()];
  meddle(theirs);
  for (let tick = 0; tick < 1100; tick++) ours.tick(0, tick < 900 ? 0 : 1);
  const first = stateOf(ours);
  let before = first;
  // Every weapon has its turn in these ticks.
  for (let tick = 0; tick < 31; tick++) {
    ours.tick(1, 1);
    const after = stateOf(ours);
    baseline.load(theirs, before);
    Object.assign(theirs.player, before.player[0]);
    arriveAlike(theirs, baseline, before.enemies, after.enemies);
    theirs.tick(1, 1);
    expect(strays(after.player, [theirs.player]), 'player').toEqual([]);
    for (const name of TABLES) {
      const keys = Object.keys(after[name][0] ?? {});
      const rows = Array.from({ length: theirs[name].count }, (_, row) =>
        Object.fromEntries(keys.map((key) => [key, baseline.read(theirs[name], key, row)])),
      );
      const comparable = name === 'sparks' ? withoutChance : (all) => all;
      expect(rows.length, name).toBe(after[name].length);
      expect(strays(comparable(after[name]), comparable(rows)), name).toEqual([]);
    }
    before = after;
  }
  return ['kills', 'experience', 'health'].map((key) => Math.abs(before.player[0][key] - first.player[0][key]));
}

describe.each([
  ['typed arrays', typedArrays],
  ['objects', objects],
])('%s', (_, baseline) => {
  test('play each tick as the example does', () => {
    expect(Math.min(...compare(baseline))).toBeGreaterThan(0);
  });

  test('control: a baseline that skips a rule fails', () => {
    expect(() => compare(baseline, (game) => Object.assign(game, { pulse() {} }))).toThrow(/^(player|enemies): /);
  });
});
