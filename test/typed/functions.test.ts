// Vitest builds this file with the plugin, as it would a user's.

import * as framemem from 'framemem';
import { compileKernel, compileSpawner, FormulaError, compileKernel as rule } from 'framemem';
import * as formulas from 'framemem/formulas';
import { along, count, follow, handle, index, kill, nearest, sin as sine, within } from 'framemem/formulas';
import { describe, expect, test } from 'vitest';
import { read } from '../docs/markdown.js';
import { BACKENDS } from '../formulas/tables.js';
import { levelOf } from './level.js';
import * as shared from './shared.js';
import plusOne, { around, Frame, fall, onScreen, remove, Team } from './shared.js';

describe.each(BACKENDS)('on the %s back end', (backend) => {
  test('a function reaches arrays, neighbours, handles, totals and calls', () => {
    const { ships, grid, column } = levelOf(backend);
    const [speeds, totals, heard] = [Float32Array.of(10, 20), new Int32Array(1), []];
    const hear = (...values) => heard.push(values);
    ships.columns.target[2] = ships.handle(0);
    const kernel = compileKernel(ships, (ship, dt: number) => {
      for (const other of within(grid, ship.x, ship.y, 4)) ship.y += other.x * speeds[1] * dt;
      for (const other of along(grid, 25, 0, 35, 0, 1)) other.hp += 100;
      const prey = follow(ships, ship.target) || nearest(grid, ship.x, 0, 50, (other) => other.x > 5);
      if (!prey) return;
      prey.hp -= 1;
      ship.target = handle(prey);
      totals[0] += speeds.length;
      if (ship.x > 5) {
        kill(ship);
        hear(ship.x, ship.x > 5);
      }
    });
    kernel(0.5);
    expect(kernel.backend).toBe(backend);
    expect([column('y'), column('hp'), totals[0], heard]).toEqual([[20, 10, 0], [-1, 0, 198], 6, [[30, true]]]);
    expect(ships.liveCount).toBe(2);
  });

  test('a call with no value in an expression is told to use if, and only a plain function to add the directive', () => {
    const { ships } = levelOf(backend);
    const burst = compileSpawner(ships, () => {});
    expect(() => compileKernel(ships, (ship) => ship.hp < 0 && kill(ship))).toThrow(/as in "if \(…\) kill\(…\)"\.$/);
    expect(() => compileKernel(ships, (ship) => ship.hp < 0 || burst(1))).toThrow(/as in "if \(…\) burst\(…\)"\.$/);
    expect(() => compileKernel(ships, (ship) => ship.hp < 0 && remove(ship))).toThrow(/"if \(…\) remove\(…\)"\.$/);
    expect(() => compileKernel(ships, (ship) => ship.hp < 0 && console.log(1))).toThrow(/if \(…\).*'use formula'/);
  });

  test('a spawner has index() and count(), also in its helpers, and a kernel can call it', () => {
    const { ships, column } = levelOf(backend, [5]);
    function share() {
      'use formula';
      return index() / count();
    }
    const systems = { burst: compileSpawner(ships, (ship, from: number) => (ship.x = from + share())) };
    compileKernel(ships, (ship) => systems.burst(4, ship.x))();
    expect(column('x')).toEqual([5, 5, 5.25, 5.5, 5.75]);
  });
});

describe('the plugin finds', () => {
  test('renamed, namespace and re-exported imports', () => {
    const { ships, grid, column } = levelOf();
    rule(ships, (ship) => (ship.y = sine(ship.x) - formulas.sin(ship.x) + shared.WIDTH))();
    framemem.compileKernel(ships, (ship) => {
      for (const other of around(grid, ship.x, 0, 1)) if (other.x > ship.x) remove(other);
    })();
    expect([column('y'), ships.liveCount]).toEqual([[100, 100, 100], 2]);
  });

  test('a function that is named in the same file, chosen, or given a type', () => {
    const { ships, column } = levelOf();
    const first = (ship) => void ship.hp++;
    compileKernel(ships, first)();
    compileKernel(ships, second, { seed: 1 })();
    compileKernel(ships, ships.count > 9 ? first : (((ship) => (ship.hp += 100)) as typeof first))();
    function second(ship) {
      ship.hp += 10;
    }
    expect(column('hp')).toEqual([111, 111, 111]);
  });

  test('helpers and whole formulas of other modules, which ordinary code can still call', () => {
    const { ships, column } = levelOf('simd', [-5, 500]);
    compileKernel(ships, fall)(2);
    compileKernel(ships, (ship) => {
      fall(ship, 1);
      ship.x = onScreen(ship.x) + plusOne(ship.x);
    })();
    expect([column('x'), column('y'), onScreen(101)]).toEqual([[1, 201], [4, 4], 100]);
  });
});

/** Each runs as a formula and as the plain JavaScript that it is, on numbers that 32-bit floats hold exactly. */
describe('a formula means what its code means', () => {
  const x = 1000;
  const min = (a: number, b: number) => {
    'use formula';
    return a + b;
  };
  const { floor, SQRT1_2 } = Math;
  const types = [{ speed: 4 }, { speed: 8 }];
  const KIND = 1;
  const scaledBy = (factor: number) => (value: number) => {
    'use formula';
    return value * factor;
  };
  const [twice, thrice] = [scaledBy(2), scaledBy(3)];

  test.each([
    [
      'shadowing',
      (ship, dt) => {
        'use formula';
        const inner = () => x;
        let sum = x;
        {
          const x = 5;
          const ship = 7;
          const dt = 9;
          sum += x + ship + dt + inner();
        }
        ship.y = sum + x + dt;
      },
    ],
    [
      "names that the language's own functions and constants have",
      (ship) => {
        'use formula';
        const PI = 3;
        const max = (a, b) => a * b;
        ship.y = min(ship.x, 1) + Math.min(ship.x, 1) + max(ship.x, PI) + Math.max(ship.x, PI);
      },
    ],
    [
      'hoisting, and closures over a let',
      (ship) => {
        'use formula';
        let total = 1;
        add(ship.x);
        total *= 2;
        add(later());
        ship.y = total;
        function add(amount) {
          total += amount;
        }
      },
    ],
    [
      'assigned parameters, and chained assignments',
      (ship, dt) => {
        'use formula';
        if (ship.x > 1) dt *= 4;
        ship.y = ship.hp = dt;
        ship.x **= 2;
      },
    ],
    [
      "TypeScript's syntax",
      function (this: unknown, ship: { x: number; y: number }): void {
        'use formula';
        type Speed = number;
        const pick = <Value>(a: Value, b: Value): Value => (ship.x > 1 ? a : b);
        // biome-ignore lint/style/noNonNullAssertion: it is what is tested
        (ship.y as Speed) = pick<Speed>(<number>Frame.Player, Team.Red satisfies number) + ship!.x + 1_000 + 0b11;
      },
    ],
    [
      'destructuring, which copies',
      (ship) => {
        'use formula';
        const { x: before } = ship;
        let { x } = ship;
        const { speed } = types[KIND];
        const sum = ({ x, y }) => x + y;
        x += 1;
        ship.x = 64;
        ship.y = before + x + sum(ship) + speed;
      },
    ],
    [
      'paths, copies of Math, and two closures of one helper',
      (ship) => {
        'use formula';
        // biome-ignore lint/complexity/useLiteralKeys: it is what is tested
        ship['y'] = types[KIND].speed + types[0]['speed'] + floor(ship.x * SQRT1_2) + twice(thrice(ship.x));
        ship.hp = shared.Frame.Enemy << shared.SHIFT;
        if (ship.x < Number.POSITIVE_INFINITY) ship.x = Math.trunc(Math.E);
      },
    ],
  ])('%s', (_, formula) => {
    const { ships } = levelOf();
    const expected = ships.toObjects();
    for (const ship of expected) formula(ship, 2);
    compileKernel(ships, formula)(2);
    expect(ships.toObjects()).toEqual(expected);
  });

  function later() {
    'use formula';
    return 8;
  }
});

test("a loop's rows can be destructured", () => {
  const { ships, grid, column } = levelOf();
  compileKernel(ships, (ship) => {
    for (const { x } of within(grid, ship.x, 0, 4)) ship.y += x;
  })();
  expect(column('y')).toEqual([2, 1, 0]);
});

test("random numbers follow from a function's code, and not from its layout or its comments", () => {
  const draws = [
    (ship) => {
      'use formula';
      ship.y = Math.random();
    },
    (ship: { y: number }) => {
      'use formula';

      // The same.
      ship.y = Math.random() as number;
    },
    (ship) => {
      'use formula';
      ship.y = formulas.random();
    },
  ].map((formula) => {
    const { ships, column } = levelOf();
    compileKernel(ships, formula)();
    return column('y');
  });
  expect(draws[1]).toEqual(draws[0]);
  // Replays depend on these, so a later release must draw the same.
  expect(draws[0].map((value) => value * 2 ** 24)).toMatchInlineSnapshot(`
    [
      8883141,
      13232371,
      1179327,
    ]
  `);
  expect(new Set([...draws[0], ...draws[2]]).size).toBe(6);
});

describe('at level load', () => {
  const errorOf = (compile) => {
    try {
      compile(levelOf());
    } catch (error) {
      return error;
    }
  };
  /** The code from an error's place on. */
  const codeAt = ({ file, line, column }) =>
    read(file)
      .split('\n')
      [line - 1].slice(column - 1);

  test("a mistake that needs the columns has the user's file, line and column, and the kernel's name", () => {
    const error = errorOf(({ ships }) => {
      const fly = compileKernel(ships, (ship) => (ship.y = ship.hpp));
      return fly;
    });
    expect(error).toBeInstanceOf(FormulaError);
    expect(error.message).toBe(
      `Kernel "fly" on Pool "ships", test/typed/functions.test.ts:${error.line}:${error.column}: Pool "ships" has no column "hpp". Did you mean "hp"?`,
    );
    expect(codeAt(error)).toBe('hpp));');
  });

  test("one in a helper has the helper's file", () => {
    const error = errorOf(({ ships }) => compileKernel(ships, (ship) => fall(ship.x, 1)));
    expect([error.file, codeAt(error)]).toEqual(['test/typed/shared.ts', 'body.y += gravity * dt + wind.x;']);
  });

  const [plain, list, point] = [(x) => x, [1, 2], { x: 1 }];
  const xOf = (other) => {
    'use formula';
    return other.x;
  };
  function ping(x) {
    'use formula';
    return pong(x);
  }
  function pong(x) {
    'use formula';
    return ping(x);
  }

  test.each([
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = plain(1))), "only if it starts with 'use formula'"],
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = list[ship.hp])), 'must be a typed array'],
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = xOf(point))), '"point" is from outside, and is no row'],
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = index())), 'Only a spawner has index()'],
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = ping(1))), 'cannot call itself'],
    [({ ships }) => compileKernel(ships, (ship) => ship.x + 1), 'Only a helper can return a value'],
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = follow(ships, ship.target).x)), 'may be null'],
    [({ ships }) => compileKernel(ships, (ship) => (ship.x = ship.target + 1)), 'holds handles'],
    [({ ships }) => compileKernel(ships, () => {}, { uses: {} }), 'has no option "uses"'],
  ])('refusal %#', (compile, message) => {
    expect(errorOf(compile)?.message).toContain(message);
  });

  test('a function that the plugin has not read is an error that shows the line to add', () => {
    const unread = [(ship) => ship.hp++];
    const { ships, column } = levelOf();
    for (const compile of [compileKernel, compileSpawner]) {
      expect(() => compile(ships, unread[0])).toThrow(
        /import framemem from 'framemem\/vite'.*plugins: \[framemem\(\)\].*'use formula'/,
      );
    }
    expect(column('hp')).toEqual([0, 0, 0]);
  });

  test('so is such a helper, which must not pass for an ordinary function', () => {
    const unread = new Function('{ x }', `${'/'.repeat(80)}\n/* A comment. */ 'use ${'formula'}';`);
    expect(errorOf(({ ships }) => compileKernel(ships, (ship) => unread(ship.x))).message).toMatch(
      /"unread" starts with 'use formula'.*framemem\/vite/,
    );
  });

  test('so is a helper whose module has not run, as in a cycle of imports', async () => {
    await expect(import('./cycle/helper.js')).rejects.toThrow(
      /"count" starts with 'use formula', but its module has not run/,
    );
  });
});
