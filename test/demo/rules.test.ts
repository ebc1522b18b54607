import { NONE } from 'framemem';
import { describe, expect, test } from 'vitest';
import { Kind } from '../../demo/game/content/enemies.js';
import { LEVELS } from '../../demo/game/content/levels.js';
import { Frame } from '../../demo/game/frames.js';
import { Game } from '../../demo/game/game.js';
import { FULL_TILT, multiplierOf, Phase } from '../../demo/game/state.js';
import { dropPickups } from '../../demo/game/systems/pickups.js';
import { EDGE } from '../../demo/game/systems/player.js';
import { spawnEnemy } from '../../demo/game/systems/waves.js';
import { HEIGHT, px, WIDTH } from '../../demo/game/units.js';
import { Bullet, Shot } from '../../demo/storage/items.js';
import { MODES, refusers, run, runUntil } from './play.js';

describe.each(MODES)('on %s storage', (mode) => {
  /** A level in which no wave ever comes, with the ship's shield down. */
  function emptyField() {
    const game = new Game({ storage: mode });
    const { state, storage } = game;
    const { Position, Player, Enemy } = storage.components;
    state.phaseTicks = -1_000_000;
    Player.shield[storage.player] = 0;
    const ship = () => ({ x: Position.x[storage.player], y: Position.y[storage.player] });
    const bulletAt = (x: number, y: number) => storage.bullets.add(Object.assign(new Bullet(), { x, y }));
    const enemyAt = (kind: Kind, x: number, y: number) => {
      spawnEnemy(game, kind, x, Frame.Gem);
      const eid = Array.from(storage.enemies.all()).find((one) => Enemy.serial[one] === state.lastSerial) as number;
      Position.y[eid] = y;
      return eid;
    };
    return { game, state, storage, Enemy, ship, bulletAt, enemyAt };
  }

  test('the ship moves 5 pixels a tick, 2 when focused, no faster diagonally, and stays on the field', () => {
    const { game, ship } = emptyField();
    const step = (input: object) => {
      const from = ship();
      Object.assign(game.input, input);
      game.tick();
      return Math.hypot(ship().x - from.x, ship().y - from.y) / px(1);
    };
    expect(step({ moveX: 10 * FULL_TILT })).toBe(5);
    expect(step({ moveY: FULL_TILT })).toBeCloseTo(5, 1);
    expect(step({ moveY: 0, focus: true })).toBe(2);
    step({ moveY: FULL_TILT, focus: false });
    run(game, 200);
    expect(ship()).toEqual({ x: WIDTH - EDGE, y: HEIGHT - EDGE });
  });

  test('shots destroy an enemy, which scores and drops gems', () => {
    const { game, state, storage, ship, enemyAt } = emptyField();
    enemyAt(Kind.Mine, ship().x, px(100));
    game.input.fire = true;
    runUntil(game, () => storage.enemies.all().length === 0, 100);
    expect(state.score).toBeGreaterThan(1100);
    expect(storage.pickups.all().length).toBe(2);
    expect(storage.sparks.count).toBeGreaterThan(40);
  });

  test('missiles turn to reach an enemy that bolts miss', () => {
    const { game, Enemy, enemyAt } = emptyField();
    const eid = enemyAt(Kind.Spinner, px(40), px(200));
    const { health } = Enemy;
    const before = health[eid];
    game.input.fire = true;
    game.tick();
    game.input.fire = false;
    run(game, 100);
    expect(before - health[eid]).toBe(6);
  });

  test('a missile lets go of a dead target, even when its entity id comes back', () => {
    const { storage, enemyAt } = emptyField();
    const first = enemyAt(Kind.Mine, px(40), px(40));
    storage.shots.add(Object.assign(new Shot(), { x: px(300), y: px(600), frame: Frame.Missile, target: first }));
    const target = () => {
      const shot = new Shot();
      storage.shots.read(0, shot);
      return shot.target;
    };
    expect(target()).toBe(first);
    for (let eid = first, reused = false; !reused; reused = eid === first) {
      storage.enemies.kill(eid);
      storage.endTick();
      eid = enemyAt(Kind.Mine, px(40), px(40));
    }
    expect(target()).toBe(NONE);
  });

  test('a near miss scores, a hit costs one life, and the next ship is shielded', () => {
    const { game, state, storage, ship, bulletAt } = emptyField();
    bulletAt(ship().x + px(10), ship().y);
    game.tick();
    expect(state).toMatchObject({ lives: 3, score: 20 });
    bulletAt(ship().x, ship().y);
    bulletAt(ship().x, ship().y);
    run(game, 100);
    expect([state.lives, storage.bullets.count]).toEqual([2, 0]);
    bulletAt(ship().x, ship().y);
    run(game, 60);
    expect(state.lives).toBe(2);
    run(game, 100);
    expect(state.lives).toBe(1);
  });

  test('a bomb clears every bullet and hurts enemies, and holding the button spends only one', () => {
    const { game, state, storage, bulletAt, enemyAt } = emptyField();
    for (const x of [0, WIDTH]) for (const y of [0, HEIGHT]) bulletAt(x, y);
    enemyAt(Kind.Dart, px(100), px(100));
    game.input.bomb = true;
    run(game, 45);
    expect([state.bombs, storage.bullets.count, storage.enemies.all().length]).toEqual([2, 0, 0]);
    run(game, 500);
    expect(state.bombs).toBe(0);
  });

  test('pickups give power, bombs, lives and multiplier', () => {
    const { game, state, ship } = emptyField();
    for (const frame of [Frame.Power, Frame.Bomb, Frame.Life]) dropPickups(game, ship().x, ship().y, frame, 1);
    dropPickups(game, ship().x, ship().y, Frame.Gem, 32);
    game.tick();
    expect([state.power, state.bombs, state.lives, multiplierOf(state)]).toEqual([2, 4, 4, 2]);
  });

  test('a player who does nothing loses, and a restart is a new game', () => {
    const game = new Game({ storage: mode, seed: 5, stress: 50 });
    const fresh = game.checksum();
    runUntil(game, () => game.state.phase === Phase.GameOver);
    run(game, 600);
    expect(game.state).toMatchObject({ lives: 0, phase: Phase.GameOver });
    game.restart();
    expect(game.checksum()).toBe(fresh);
  });

  test('stress keeps exactly that many particles alive, up to a million', () => {
    const game = new Game({ storage: mode });
    for (const [stress, ticks] of [
      [1, 400],
      [1_000_000, 2],
      [5000, 400],
      [0, 2],
    ]) {
      game.setStress(stress);
      run(game, ticks);
      expect(game.storage.dust.count).toBe(stress);
    }
  });
});

test.each([...LEVELS.keys()])(
  'level %i fits its pools when nothing is shot down, through every boss attack',
  (level) => {
    const game = new Game();
    game.loadLevel(level);
    const { components, player, enemies } = game.storage;
    components.Player.shield[player] = 1_000_000;
    runUntil(game, () => game.state.phase === Phase.Boss);
    const boss = enemies.all()[0];
    while (game.state.phase === Phase.Boss) {
      run(game, components.Enemy.health[boss] > 0 ? 600 : 1);
      components.Enemy.health[boss] -= 300;
    }
    expect(game.state.phase).toBe(Phase.LevelClear);
    expect(refusers(game)).toEqual([]);
    const crowded = game.memory.gauges.filter((gauge) => gauge.peak > 0.75 * gauge.capacity);
    expect(crowded.map(({ name }) => name)).toEqual([]);
  },
);

test('bad options are refused by name, and change nothing', () => {
  expect(() => new Game({ stress: 1_000_001 })).toThrow(
    'stress must be a whole number from 0 to 1000000, not 1000001.',
  );
  expect(() => new Game({ seed: 0.5 })).toThrow('seed must be');
  expect(() => new Game({ storage: 'stack' })).toThrow('storage must be "framemem" or "heap", not "stack".');
  const game = new Game({ stress: 10 });
  const before = game.checksum();
  expect(() => game.setStress(-1)).toThrow(RangeError);
  expect(() => game.loadLevel(3)).toThrow('level must be');
  expect(() => game.setMode('stack')).toThrow(RangeError);
  expect(game.checksum()).toBe(before);
});
