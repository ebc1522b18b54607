import { MemoryCorruptionError } from 'framemem';
import { expect, test } from 'vitest';
import { playBot } from '../../demo/game/bot.js';
import { Game } from '../../demo/game/game.js';
import { Input, isOver, Phase } from '../../demo/game/state.js';
import { refusers, run, runUntil } from './play.js';

test.each([1, 2, 3, 42, 999_999_999])('the bot wins with seed %i, through the input alone', (seed) => {
  const game = new Game({ seed });
  const levels = new Set();
  while (!isOver(game.state) && game.state.ticks < 30_000) {
    const input = new Input();
    const before = game.state.ticks % 500 === 0 && game.checksum();
    playBot({ state: game.state, storage: game.storage, input, cues: 0 });
    if (before !== false) expect(game.checksum()).toBe(before);
    Object.assign(game.input, input);
    game.tick();
    levels.add(game.state.level);
  }
  expect(game.state.phase).toBe(Phase.Victory);
  expect([...levels]).toEqual([0, 1, 2]);
  expect(refusers(game)).toEqual([]);
});

test.each([1, 7])('both storages agree at tick 3,600 and to the end with seed %i', (seed) => {
  const options = { seed, autoplay: true, stress: 300 };
  const pooled = new Game(options);
  const heap = new Game({ ...options, storage: 'heap' });
  while (!isOver(pooled.state)) {
    run(pooled, 100);
    run(heap, 100);
    expect(heap.state).toEqual(pooled.state);
    expect(heap.checksum(), `tick ${heap.state.ticks}`).toBe(pooled.checksum());
  }
  expect(pooled.state.ticks).toBeGreaterThan(3600);
  expect(pooled.state.phase).toBe(Phase.Victory);
});

test('both storages agree under wild input, with its bombs and deaths', () => {
  const games = [new Game({ seed: 3 }), new Game({ seed: 3, storage: 'heap' })];
  for (const game of games) game.state.lives = game.state.bombs = 60;
  for (let step = 0; step < 400; step++) {
    const moveX = Math.round(90 * Math.sin(step * 0.7));
    const moveY = Math.round(64 * Math.sin(step * 0.31));
    for (const game of games) {
      Object.assign(game.input, { moveX, moveY, fire: step % 9 > 0, bomb: step % 23 === 0, focus: step % 5 === 0 });
      run(game, 25);
    }
    expect(games[1].checksum(), `step ${step}`).toBe(games[0].checksum());
  }
  expect(games[0].state.lives).toBeLessThan(55);
  expect(games[0].state.level).toBeGreaterThan(0);
});

test('the checksum notices the seed, and one unit of difference in any pool or store', () => {
  const game = new Game({ autoplay: true, stress: 100 });
  const other = new Game({ autoplay: true, stress: 100, seed: 2 });
  const { bullets, shots, sparks, dust, components, enemies } = game.storage;
  runUntil(game, () => bullets.count > 0 && enemies.all().length > 0);
  run(other, game.state.ticks);
  expect(other.state.score === game.state.score && other.checksum() === game.checksum()).toBe(false);

  const seen = new Set([game.checksum()]);
  for (const { pool } of [bullets, shots, sparks, dust]) {
    pool.columns.x[0]++;
    seen.add(game.checksum());
  }
  components.Enemy.health[enemies.all()[0]]++;
  expect(seen.add(game.checksum()).size).toBe(6);
});

test('switching storage in mid-game changes nothing of the run', () => {
  const steady = new Game({ autoplay: true });
  const switched = new Game({ autoplay: true });
  while (!isOver(steady.state)) {
    switched.setMode(switched.mode === 'heap' ? 'framemem' : 'heap');
    expect(switched.memory.level.used > 0).toBe(switched.mode === 'framemem');
    run(steady, 173);
    run(switched, 173);
    expect(switched.checksum(), `tick ${steady.state.ticks}`).toBe(steady.checksum());
  }
});

test('autoplay starts a new game after the last', () => {
  const game = new Game({ autoplay: true });
  runUntil(game, () => game.state.seed === 2);
  expect(game.state).toMatchObject({ level: 0, score: 0, lives: 3, phase: Phase.Waves });
});

test('checked mode reports nothing in a whole game, and plays the same one', () => {
  const games = [true, false].map((checked) => new Game({ autoplay: true, stress: 500, checked }));
  for (const game of games) {
    run(game, 1000);
    game.setStress(200);
    game.setMode('heap');
    game.setMode('framemem');
    runUntil(game, () => game.state.phase === Phase.Victory);
  }
  expect(games[0].checksum()).toBe(games[1].checksum());
});

test('control: checked mode reports a write through the last level’s column', () => {
  const game = new Game({ checked: true });
  const { x } = game.storage.bullets.pool.columns;
  game.loadLevel(1);
  x[0] = 1;
  expect(() => game.tick()).toThrow(MemoryCorruptionError);
});
