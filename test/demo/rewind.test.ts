import { expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { Phase } from '../../demo/game/state.js';
import { emptyField, MODES, playWildly, run, runUntil } from './play.js';

function hold(game: Game, ticks: number) {
  game.input.rewind = true;
  run(game, ticks);
  game.input.rewind = false;
}

test.each(MODES)('on %s storage it retraces five seconds, tick by tick, and then the world stands still', (storage) => {
  const game = new Game({ storage, stress: 100 });
  game.loadLevel(2);
  const past = [];
  for (let tick = 0; tick < 700; tick++) {
    past.push([game.checksum(), storage === 'heap' ? 0 : game.effects.particles.sparkCount]);
    playWildly(game);
    game.tick();
  }
  const end = game.checksum();
  for (let back = 1; back <= 320; back++) {
    hold(game, 1);
    expect([game.checksum(), game.effects.particles.sparkCount]).toEqual(past.at(-Math.min(back, 300)));
  }
  expect(game.direction).toBe(0);
  while (game.state.ticks < 700) {
    playWildly(game);
    game.tick();
  }
  expect(game.checksum()).toBe(end);
});

test('the meter refills in 40 seconds, and a press does nothing until it holds enough to undo a death', () => {
  const { game, state } = emptyField();
  run(game, 400);
  hold(game, 300);
  run(game, 350);
  hold(game, 100);
  expect(state.ticks).toBe(550);
  run(game, 2400 - 450 - 1);
  expect(game.rewind.ticksLeft).toBe(299);
  run(game, 500);
  expect(game.rewind.ticksLeft).toBe(300);
});

test.each([3, 1])('it undoes the death of a player who had %i lives', (lives) => {
  const { game, state, ship, bulletAt } = emptyField();
  state.lives = lives;
  run(game, 100);
  bulletAt(ship().x, ship().y);
  // The result screen may show for any length of time.
  run(game, lives === 1 ? 2000 : 30);
  expect(state.lives).toBe(lives - 1);
  hold(game, 45);
  run(game, 100);
  expect(state).toMatchObject({ lives, phase: Phase.Waves });
});

test('the meter does not refill on the result screen', () => {
  const { game, state, ship, bulletAt } = emptyField();
  state.lives = 1;
  run(game, 400);
  hold(game, 300);
  bulletAt(ship().x, ship().y);
  run(game, 3000);
  expect(game.rewind.isReady).toBe(false);
});

test('it stops at the start of the level, and cannot undo a win', () => {
  const game = new Game();
  run(game, 200);
  game.loadLevel(2);
  run(game, 60);
  hold(game, 100);
  expect(game.state).toMatchObject({ level: 2, levelTicks: 0, ticks: 200 });

  game.state.phase = Phase.LevelClear;
  runUntil(game, () => game.state.phase === Phase.Victory && game.state.phaseTicks > 100);
  hold(game, 200);
  expect(game.state).toMatchObject({ phase: Phase.Victory, phaseTicks: 301 });
});

test('a switch of storage in mid-rewind loses nothing of the fight', () => {
  const { game, state } = emptyField({ stress: 10 });
  run(game, 200);
  for (const mode of ['heap', 'framemem'] as const) {
    game.setMode(mode);
    hold(game, 50);
  }
  expect(state.ticks).toBe(100);
});

test.each([3, 1])(
  'with %i lives, a death is said to be undoable exactly when a rewind leaves time to dodge',
  (lives) => {
    const answers = new Set();
    for (const [meter, waited, continued] of [
      [300, 60],
      [50, 5],
      [50, 60],
      [20, 5],
      [300, 10, true],
    ]) {
      const { game, state, ship, bulletAt } = emptyField();
      state.lives = lives;
      run(game, 200);
      const wholeAt = state.ticks;
      game.rewind.charge = 8 * meter;
      bulletAt(ship().x, ship().y);
      run(game, 5);
      if (continued) game.loadBytes(game.toBytes());
      run(game, waited);
      const { canUndoDeath } = game;
      hold(game, 300);
      expect(canUndoDeath).toBe(game.state.lives >= lives && game.state.ticks <= wholeAt - 25);
      answers.add(canUndoDeath);
    }
    expect(answers.size).toBe(2);
  },
);
