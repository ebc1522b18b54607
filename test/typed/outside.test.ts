// What a function takes from around it.

import { observe, onAdd } from 'bitecs';
import { compileKernel, compileSpawner, History } from 'framemem';
import { createArenaWorld, createStore, EntityPool } from 'framemem/bitecs';
import { within } from 'framemem/formulas';
import { describe, expect, test } from 'vitest';
import { BACKENDS } from '../formulas/tables.js';
import { compileFunction } from './build.js';
import { levelOf } from './level.js';
import { snap } from './own-maths.js';
import { gravity, setGravity, wind } from './shared.js';

describe.each(BACKENDS)('on the %s back end', (backend) => {
  test('a let, a member and a truth are read at each call', () => {
    const { ships, column } = levelOf(backend, [0]);
    const player = { at: { x: 1.5 }, score: 2 ** 30 + 1 };
    const heard = [];
    const hear = (value) => heard.push(value);
    let speed = 1;
    let isPaused = false;
    const kernel = compileKernel(ships, (ship, dt: number) => {
      hear(isPaused);
      if (isPaused) return;
      ship.x += speed * dt + player.at.x;
      ship.hp = player.score + 1;
    });
    kernel(1);
    speed = 10;
    player.at = { x: 100 };
    kernel(2);
    isPaused = true;
    kernel(3);
    expect([column('x'), column('hp'), heard]).toEqual([[122.5], [2 ** 30 + 2], [false, false, true]]);
  });

  test('so are an imported let and a member in capitals, which look like constants', () => {
    const { arena, ships, column } = levelOf(backend, [0]);
    setGravity(1);
    wind.GUST = 2;
    const kernel = compileKernel(ships, (ship) => {
      ship.x = gravity + wind.GUST;
      ship.y = Math.random();
    });
    const history = new History(arena, { bytes: 1 << 16 });
    history.save(0);
    const changes = [() => {}, () => setGravity(10), () => Object.assign(wind, { GUST: 200 }), () => setGravity(0.5)];
    const results = changes.map((change) => {
      change();
      history.restore(0);
      kernel();
      return [...column('x'), ...column('y')];
    });
    expect(results).toEqual([3, 12, 210, 200.5].map((x) => [x, results[0][1]]));
  });
});

test('a const is a constant: it takes none of the 64 places, and a let takes one', () => {
  const names = Array.from({ length: 70 }, (_, index) => `n${index}`);
  const sumOf = (keyword: string, count: number) => {
    const { ships, column } = levelOf('simd', [0]);
    const declarations = names.map((name, index) => `${keyword} ${name} = ${index};`).join('');
    const formula = compileFunction(
      `(ship, dt) => { 'use formula'; ship.x = dt + ${names.slice(0, count).join('+')}; }`,
      {},
      declarations,
    );
    compileKernel(ships, formula)(0.5);
    return column('x')[0];
  };
  expect([sumOf('const', 70), sumOf('let', 63)]).toEqual([2415.5, 1953.5]);
  expect(() => sumOf('let', 64)).toThrow('at most 64 parameters and outside numbers');
});

test('a class reaches its own members, and a method that a formula calls has its `this`', () => {
  const { ships, grid, column } = levelOf();
  const reach = 1000;
  class System {
    #push = 2;
    grid = grid;
    heard = [];
    run;
    constructor(private reach: number) {
      this.run = compileKernel(ships, (ship) => {
        for (const other of within(this.grid, ship.x, 0, reach)) ship.y += this.pushOf(other);
        this.hear(this.reach + this.heard.length);
      });
      reach = 4;
    }
    pushOf = (other) => {
      'use formula';
      return other.x * this.#push;
    };
    hear(value) {
      this.heard.push(value);
    }
  }
  const system = new System(reach);
  system.run();
  expect([column('y'), system.heard]).toEqual([
    [4, 2, 0],
    [1000, 1000, 1000],
  ]);
});

test("an entity's observer cannot change a number halfway through a spawner's call", () => {
  const world = createArenaWorld(levelOf().arena, { maxEntities: 8 });
  const Position = createStore(world, { columns: { x: Float32Array } });
  const view = new EntityPool(world, { capacity: 8, components: [Position] }).view({ x: Position.x });
  let from = 1;
  const spawn = compileSpawner(view, (row) => (row.x = from));
  observe(world, onAdd(Position), () => {
    if (from++ === 1) spawn(1);
  });
  spawn(2);
  expect(
    view
      .toObjects()
      .map(({ x }) => x)
      .sort(),
  ).toEqual([1, 1, 2]);
});

test('an outside number that is NaN or gone is refused, as an argument is', () => {
  const { ships, column } = levelOf('simd', [5]);
  const player = { x: 1 };
  const kernel = compileKernel(ships, (ship) => (ship.x = player.x));
  player.x = undefined;
  expect(kernel).toThrow('was given NaN or undefined for "player.x"');
  expect(column('x')).toEqual([5]);
});

test('what has no value when the formula is compiled is refused there', () => {
  const { ships } = levelOf();
  const scene = { boss: null, speeds: undefined };
  expect(() => compileKernel(ships, (ship) => (ship.x = LATER))).toThrow(
    /outside.test.ts:\d+:\d+: "LATER" has no value yet/,
  );
  expect(() => compileKernel(ships, (ship) => (ship.x = scene.boss.x))).toThrow('"scene.boss.x" has no value yet');
  expect(() => compileKernel(ships, (ship) => (ship.x = scene.speeds[0]))).toThrow('"scene.speeds" has no value yet');
  const LATER = 1;
});

test('an array, a grid, a function or its owner that is reassigned is refused, until replace() takes it', () => {
  const { ships, grid, column } = levelOf('simd', [0]);
  class Audio {
    play() {}
  }
  const first = { speeds: Float32Array.of(1), sizes: new Int8Array(1), grid, audio: new Audio(), hear() {} };
  const scene = { ...first };
  const formula = (ship) => {
    ship.x = scene.speeds[0] + scene.sizes.length;
    for (const other of within(scene.grid, 0, 0, 1)) other.hp++;
    scene.audio.play();
    scene.hear();
  };
  const kernel = compileKernel(ships, formula);
  const second = {
    speeds: Float32Array.of(2),
    sizes: new Int8Array(3),
    grid: levelOf().grid,
    audio: new Audio(),
    hear() {},
  };
  for (const name of Object.keys(first)) {
    Object.assign(scene, first, { [name]: second[name] });
    expect(kernel).toThrow(new RegExp(`"scene.${name}.*" is no longer what was compiled`));
  }
  expect(column('x')).toEqual([0]);
  Object.assign(scene, second);
  kernel.replace(formula);
  kernel();
  expect(column('x')).toEqual([5]);
});

describe.each(BACKENDS)('on the %s back end', (backend) => {
  test('a rewind replays the same draws after a setting has turned on the only random()', () => {
    const { arena, ships, column } = levelOf(backend, [0]);
    const Weather = { Storm: false };
    const kernel = compileKernel(ships, (ship) => {
      if (Weather.Storm) ship.x += Math.random();
    });
    const history = new History(arena, { bytes: 1 << 16 });
    const { used } = arena;
    const playFrom = (first: number) => {
      for (let tick = first; tick < 6; tick++) {
        history.save(tick);
        Weather.Storm = tick >= 3;
        kernel();
      }
      return [column('x'), history.checksum(2), history.checksum(5)];
    };
    const played = playFrom(0);
    expect(column('x')[0]).toBeGreaterThan(0);
    history.restore(1);
    expect(playFrom(1)).toEqual(played);
    expect(arena.used).toBe(used);
  });

  test('a boolean that becomes a number has that number', () => {
    const { ships, column } = levelOf(backend, [0]);
    const input = { thrust: false };
    const kernel = compileKernel(ships, (ship) => (ship.x = 10 * input.thrust));
    const results = [true, 0.5, -3, false, true].map((thrust) => {
      input.thrust = thrust;
      kernel();
      return column('x')[0];
    });
    expect(results).toEqual([10, 5, -30, 0, 10]);
  });

  test('a typed array in a list is indexed like any other', () => {
    const { ships, column } = levelOf(backend, [0, 1]);
    const lanes = [Float32Array.of(1, 2), Float32Array.of(30, 40)];
    const FAST = 1;
    compileKernel(ships, (ship) => {
      ship.y = lanes[0][ship.x] + lanes[FAST][ship.x];
      lanes[FAST][0] += 100;
    })();
    expect([column('y'), lanes[FAST][0]]).toEqual([[31, 42], 230]);
  });
});

test("an enum or a namespace hides JavaScript's own Math and Number", () => {
  const { ships, column } = levelOf('simd', [21.5]);
  compileKernel(ships, snap)();
  expect([column('x'), column('y')]).toEqual([[16], [3]]);
});
