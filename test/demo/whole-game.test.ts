import { MemoryCorruptionError } from 'framemem';
import { assertDeterministic } from 'framemem/testing';
import { expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { isOver, Phase } from '../../demo/game/state.js';
import { playWildly, refusers, run, runUntil } from './play.js';

function expectBotToWin(seed: number) {
  const game = new Game({ seed });
  const levels = new Set();
  while (!isOver(game.state) && game.state.ticks < 30_000) {
    const before = game.state.ticks % 600 === 0 && game.checksum();
    game.playBot();
    if (before !== false) expect(game.checksum()).toBe(before);
    run(game, 6);
    levels.add(game.state.level);
  }
  expect(game.state.phase).toBe(Phase.Victory);
  expect([...levels]).toEqual([0, 1, 2]);
  expect(refusers(game)).toEqual([]);
}

test('a bot that decides ten times a second wins, by input alone', () => expectBotToWin(1));

test('so it does with the largest seed', { tags: 'soak' }, () => expectBotToWin(999_999_999));

test('the whole game is deterministic', { tags: 'soak' }, () => {
  const options = { seed: 7, autoplay: true };
  const game = new Game(options);
  // No rollback can cross a level's load, so a scout finds out where each level ends.
  const scout = new Game(options);
  for (const level of [0, 1, 2]) {
    runUntil(scout, () => scout.state.level > level || (isOver(scout.state) && scout.state.phaseTicks === 100));
    const ticks = scout.state.ticks - game.state.ticks - 1;
    assertDeterministic(game.memory.level, () => game.tick(), { ticks });
    game.tick();
    expect(game.checksum()).toBe(scout.checksum());
  }
  expect(game.state.phase).toBe(Phase.Victory);
});

test('so are bombs, deaths and the end of a lost game', () => {
  const game = new Game({ seed: 3 });
  game.loadLevel(2);
  const tick = () => {
    playWildly(game);
    game.tick();
  };
  assertDeterministic(game.memory.level, tick, { ticks: 4000 });
  expect(game.state).toMatchObject({ phase: Phase.GameOver, lives: 0 });
});

test('control: input that is kept outside the arena is not', () => {
  const game = new Game();
  const tick = () => {
    game.input.moveX++;
    game.tick();
  };
  expect(() => assertDeterministic(game.memory.level, tick)).toThrow('came out differently');
});

test('neither the storage nor the stress changes anything of the run, even when switched in mid-game', () => {
  const steady = new Game({ autoplay: true });
  const switched = new Game({ autoplay: true });
  while (steady.state.level === 0) {
    switched.setMode(switched.mode === 'heap' ? 'framemem' : 'heap');
    switched.setStress(steady.state.ticks % 300);
    expect(switched.memory.persistent.used > 0).toBe(switched.mode === 'framemem');
    run(steady, 173);
    run(switched, 173);
    expect(switched.checksum(), `tick ${steady.state.ticks}`).toBe(steady.checksum());
  }
});

test('autoplay starts a new game after the last', () => {
  const game = new Game({ autoplay: true });
  game.loadLevel(2);
  game.state.phase = Phase.LevelClear;
  runUntil(game, () => game.state.seed === 2);
  expect(game.state).toMatchObject({ level: 0, score: 0, lives: 3, phase: Phase.Waves });
});

test('checked mode reports nothing in a boss fight with rewinds, and plays the same one', { tags: 'soak' }, () => {
  const games = [true, false].map((checked) => new Game({ stress: 500, checked }));
  for (const game of games) {
    game.state.power = 4;
    game.state.phase = Phase.Warning;
    for (let tick = 0; game.state.level === 0; tick++) {
      if (tick === 500) game.setStress(200);
      game.playBot();
      game.input.rewind = tick % 500 > 450;
      game.tick();
    }
  }
  expect({ ...games[0].state }).toEqual({ ...games[1].state });
});

test('control: checked mode reports a write past the last bullet', () => {
  const game = new Game({ checked: true });
  game.scene.bullets.columns.x[0] = 1;
  expect(() => game.tick()).toThrow(MemoryCorruptionError);
});
