import { NONE } from 'framemem';
import { expect, test } from 'vitest';
import { ENEMY_TYPES, Kind } from '../../demo/game/content/enemies.js';
import { LEVELS } from '../../demo/game/content/levels.js';
import { Frame } from '../../demo/game/frames.js';
import { Game } from '../../demo/game/game.js';
import { FULL_TILT } from '../../demo/game/input.js';
import { multiplierOf, Phase } from '../../demo/game/state.js';
import { EDGE, HEIGHT, WIDTH } from '../../demo/game/units.js';
import { bossAttack, hasLane } from './lanes.js';
import { emptyField, refusers, run, runUntil } from './play.js';

test('the ship moves 5 pixels a tick, 2 when focused, no faster diagonally, and stays on the field', () => {
  const { game, ship } = emptyField();
  const step = (input: object) => {
    const from = ship();
    Object.assign(game.input, input);
    game.tick();
    return Math.hypot(ship().x - from.x, ship().y - from.y);
  };
  expect(step({ moveX: 10 * FULL_TILT })).toBe(5);
  expect(step({ moveX: FULL_TILT, moveY: FULL_TILT })).toBeCloseTo(5, 3);
  expect(step({ moveY: 0, focus: true })).toBe(2);
  step({ moveY: FULL_TILT, focus: false });
  run(game, 200);
  expect(ship()).toEqual({ x: WIDTH - EDGE, y: HEIGHT - EDGE });
});

test('shots destroy an enemy, which scores and drops gems', () => {
  const { game, state, enemies, pickups, effects, ship, enemyAt } = emptyField();
  enemyAt(Kind.Mine, ship().x, 100);
  game.input.fire = true;
  runUntil(game, () => enemies.count === 0, 100);
  expect(state.score).toBeGreaterThan(1100);
  expect(pickups.count).toBe(2);
  expect(effects.particles.sparkCount).toBeGreaterThan(40);
});

test('missiles turn to reach an enemy that bolts miss', () => {
  const { game, Enemy, enemyAt } = emptyField();
  const eid = enemyAt(Kind.Spinner, 40, 200);
  const before = Enemy.health[eid];
  game.input.fire = true;
  game.tick();
  game.input.fire = false;
  run(game, 100);
  expect(before - Enemy.health[eid]).toBe(6);
});

test('a missile lets go of a dead target, even when its entity id comes back', () => {
  const { game, enemies, shots, enemyAt } = emptyField();
  const first = enemyAt(Kind.Mine, 40, 40);
  game.input.fire = true;
  game.tick();
  const target = () => enemies.entityOf(shots.columns.target[shots.columns.frame.indexOf(Frame.Missile)]);
  expect(target()).toBe(first);
  enemies.clear();
  expect(enemyAt(Kind.Mine, 40, -50)).toBe(first);
  game.tick();
  expect(target()).toBe(NONE);
});

test('a near miss scores, a hit costs one life and scores nothing, and the next ship is shielded', () => {
  const { game, state, bullets, ship, bulletAt } = emptyField();
  bulletAt(ship().x + 5.5, ship().y);
  game.tick();
  expect(state).toMatchObject({ lives: 3, score: 20 });
  bulletAt(ship().x + 5, ship().y);
  bulletAt(ship().x, ship().y + 5);
  run(game, 100);
  expect([state.lives, bullets.count, state.score]).toEqual([2, 0, 20]);
  bulletAt(ship().x, ship().y);
  run(game, 60);
  expect(state.lives).toBe(2);
  run(game, 100);
  expect(state.lives).toBe(1);
});

test.each([
  [12, 3],
  [8, 2],
])('a hull %i pixels away leaves %i lives', (distance, lives) => {
  const { game, state, ship, enemyAt } = emptyField();
  enemyAt(Kind.Mine, ship().x + distance, ship().y);
  game.tick();
  expect(state.lives).toBe(lives);
});

test('a bomb clears every bullet and hurts enemies, and holding the button spends only one', () => {
  const { game, state, bullets, enemies, bulletAt, enemyAt } = emptyField();
  for (const x of [0, WIDTH]) for (const y of [0, HEIGHT]) bulletAt(x, y);
  enemyAt(Kind.Dart, 100, 100);
  game.input.bomb = true;
  run(game, 45);
  expect([state.bombs, bullets.count, enemies.count]).toEqual([2, 0, 0]);
  run(game, 500);
  expect(state.bombs).toBe(0);
});

test('pickups give power, bombs, lives and multiplier', () => {
  const { game, state, dropPickups, ship } = emptyField();
  for (const frame of [Frame.Power, Frame.Bomb, Frame.Life]) dropPickups(1, ship().x, ship().y, frame);
  dropPickups(32, ship().x, ship().y, Frame.Gem);
  game.tick();
  expect([state.power, state.bombs, state.lives, multiplierOf(state.gems)]).toEqual([2, 4, 4, 2]);
});

test('a player who does nothing loses, and a restart is a new game', () => {
  const game = new Game({ seed: 5, stress: 50 });
  const fresh = { ...game.state };
  runUntil(game, () => game.state.phase === Phase.GameOver);
  const lost = { ...game.state };
  run(game, 600);
  expect(game.state).toMatchObject({ lives: 0, phase: Phase.GameOver });
  game.restart();
  expect({ ...game.state }).toEqual(fresh);
  runUntil(game, () => game.state.phase === Phase.GameOver);
  expect({ ...game.state }).toEqual(lost);
});

test.each([...LEVELS.keys()])(
  'level %i fits its pools when nothing is shot down, through every boss attack',
  (level) => {
    const game = new Game();
    game.loadLevel(level);
    const { Player, Enemy, player, allEnemies } = game.scene;
    Player.shield[player] = 1_000_000;
    runUntil(game, () => game.state.phase === Phase.Boss);
    const [boss] = allEnemies();
    while (game.state.phase === Phase.Boss) {
      run(game, Enemy.health[boss] > 0 ? 600 : 1);
      Enemy.health[boss] -= 300;
      expect(game.rewind.ticksLeft).toBe(300);
    }
    expect(game.state.phase).toBe(Phase.LevelClear);
    expect(refusers(game)).toEqual([]);
    const crowded = game.memory.gauges.filter(
      ({ kind, peak, capacity }) => kind !== 'History' && capacity > 1 && peak > 0.75 * capacity,
    );
    expect(crowded.map(({ name }) => name)).toEqual([]);
  },
);

const ATTACKS = LEVELS.flatMap(({ boss }, level) => ENEMY_TYPES[boss].stages.map((_, stage) => [level, stage]));

test.each(ATTACKS)('the boss of level %i leaves a slow ship 15 pixels to spare in attack %i', (level, stage) => {
  expect(hasLane(bossAttack(level, stage), 900, 15)).toBe(true);
});

test('control: the tightest attack does not leave 30', () => {
  expect(hasLane(bossAttack(2, 1), 900, 30)).toBe(false);
});

test.each([0, 5])('attack %i of the last boss has thousands of bullets, which curve', (stage) => {
  const game = bossAttack(2, stage);
  const { bullets } = game.scene;
  runUntil(game, () => bullets.count > 2000, 600);
  const newest = bullets.handle(bullets.count - 1);
  const heading = () => bullets.columns.rotation[bullets.rowOf(newest)];
  const before = heading();
  run(game, 30);
  expect(Math.abs(heading() - before)).toBeGreaterThan(0.15);
});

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
