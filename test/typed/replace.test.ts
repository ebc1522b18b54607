import { compileKernel, compileSpawner, FormulaError, History, LifetimeError, Pool } from 'framemem';
import { follow, nearest, random } from 'framemem/formulas';
import { describe, expect, test } from 'vitest';
import { BACKENDS } from '../formulas/tables.js';
import { levelOf } from './level.js';

describe.each(BACKENDS)('on the %s back end', (backend) => {
  test('the new rule goes on with the random numbers of the old, and earlier saves restore', () => {
    const { arena, ships, column } = levelOf(backend);
    const kernel = compileKernel(ships, (ship) => (ship.y = random()));
    const history = new History(arena, { bytes: 1 << 16 });
    kernel();
    history.save(0);
    kernel();
    history.save(1);
    const [drawn, used] = [column('y'), arena.used];

    kernel.replace((ship) => (ship.y = 7));
    kernel.replace((ship) => (ship.y = -random()));
    history.restore(0);
    kernel();
    expect(column('y')).toEqual(drawn.map((value) => -value));
    history.restore(1);
    expect([column('y'), arena.used, kernel.backend]).toEqual([drawn, used, backend]);
  });

  test('a rule that brings the first random() outlives a rewind to before it, and repeats', () => {
    const { arena, ships, column } = levelOf(backend);
    const kernel = compileKernel(ships, (ship) => (ship.y = 7));
    const history = new History(arena, { bytes: 1 << 16 });
    history.save(0);
    kernel.replace((ship) => (ship.y += random()));
    const runs = [0, 1].map(() => {
      kernel();
      history.save(1);
      kernel();
      const result = column('y');
      history.restore(1);
      kernel();
      expect(column('y')).toEqual(result);
      history.restore(0);
      return result;
    });
    expect(runs[1]).toEqual(runs[0]);
    expect(new Set(runs[0]).size).toBe(3);
  });
});

test('a broken edit leaves the old rule running, and takes no memory', () => {
  const { arena, ships, column } = levelOf();
  const kernel = compileKernel(ships, (ship, step: number) => (ship.hp += step));
  const { used } = arena;
  expect(() => kernel.replace((ship) => (ship.hpp = random()))).toThrow(FormulaError);
  expect(() => kernel.replace((ship, a, b) => (ship.hp = a + b + random()))).toThrow('is called with (step)');
  expect(() => kernel.replace('hp = 0')).toThrow('needs a function, not string');
  expect(() => kernel.replace(undefined)).toThrow('needs a function, not undefined');
  kernel(2);
  expect([column('hp'), arena.used]).toEqual([[2, 2, 2], used]);
});

test('text takes text with its parameters and uses, or a function', () => {
  const { ships, column } = levelOf('simd', []);
  const spawn = compileSpawner(ships, ['from'], 'x = from', { uses: { STEP: 10 } });
  spawn.replace('x = from + STEP');
  spawn(1, 1);
  spawn.replace((ship) => (ship.x = 5));
  spawn(1, 1);
  spawn.replace('x = from - STEP');
  spawn(1, 1);
  expect(column('x')).toEqual([11, 5, -9]);
});

test('a formula that calls a replaced one gets the new rule, and a call that is under way keeps the old', () => {
  const { ships, column } = levelOf('simd', [1, 2]);
  const spawn = compileSpawner(ships, (ship, from: number) => (ship.x = from));
  const edit = () => {
    kernel.replace((ship) => (ship.hp = 9));
    spawn.replace((ship, from) => (ship.x = -from));
  };
  const kernel = compileKernel(ships, (ship) => {
    spawn(1, ship.x);
    edit();
  });
  kernel();
  kernel();
  expect([column('x'), column('hp')]).toEqual([
    [1, 2, 1, -2],
    [9, 9, 9, 9],
  ]);
});

test('it lives as long as the tables of its present rule, and `backend` follows that', () => {
  const { arena, ships } = levelOf();
  const other = levelOf('javascript');
  const kernel = compileKernel(ships, (ship) => (ship.hp = nearest(other.grid, 0, 0) ? 1 : 0));
  expect(kernel.backend).toBe('javascript');
  const mark = arena.mark();
  const rocks = new Pool(arena, { capacity: 1, columns: { x: Float32Array } });
  kernel.replace((ship) => (ship.hp = follow(rocks, ship.target) ? 1 : 0));
  other.arena.reset();
  kernel();
  expect(kernel.backend).toBe('simd');
  arena.rewind(mark);
  expect(kernel).toThrow(LifetimeError);
  expect(() => kernel.replace(() => {})).toThrow(LifetimeError);
});
