import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { Phase } from '../../demo/game/state.js';
import { HighScore } from '../../demo/page/high-score.js';
import { SavedRun } from '../../demo/page/saved-run.js';
import { Session } from '../../demo/page/session.js';
import { repoPath } from '../support/site.js';
import { run, runUntil } from './play.js';

/** Gives the browser an empty storage. */
function store() {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Object.assign(storage, { [key]: value }),
    removeItem: (key) => delete storage[key],
  });
  vi.stubGlobal('localStorage', storage);
  return storage;
}

const savedRunOf = (game) => new SavedRun(game, new HighScore());

afterEach(() => vi.unstubAllGlobals());

test.each([{}, { checked: true, storage: 'heap', stress: 50 }])(
  'a saved run goes on as it would have, in %j',
  (how) => {
    store();
    const first = new Game({ seed: 9, autoplay: true });
    first.loadLevel(1);
    run(first, 1500);
    first.rewind.charge = 777;
    savedRunOf(first).save();

    const second = new Game({ ...how, autoplay: true });
    expect(savedRunOf(second).load()).toBe(true);
    expect([second.rewind.charge, second.rewind.ticksLeft]).toEqual([777, 0]);
    for (const game of [first, second]) run(game, 600);
    expect({ ...second.state }).toEqual({ ...first.state });
  },
);

// These are what players' browsers hold. Add one for each release that changes the game's tables, and change none.
const RELEASED = {
  'saved-run-0.2.0.txt': {
    key: 'framemem-demo-saved-run',
    seed: 20,
    ticks: 8739,
    level: 2,
    levelTicks: 1101,
    phase: Phase.Waves,
    phaseTicks: 1101,
    score: 1_364_050,
    lives: 4,
    bombs: 6,
    power: 4,
    gems: 299,
    counts: [153, 43, 4, 20, 39],
    ship: [376, 590],
    charge: 2400,
  },
  'saved-run-0.3.0.txt': {
    key: 'framemem-demo-saved-run 1798749847604 0.1551951486661184',
    seed: 30,
    ticks: 8932,
    level: 2,
    levelTicks: 1261,
    phase: Phase.Waves,
    phaseTicks: 1261,
    score: 1_396_980,
    lives: 4,
    bombs: 6,
    power: 4,
    gems: 301,
    counts: [193, 42, 3, 10, 38],
    ship: [394, 590],
    charge: 2296,
    highScore: 1_396_980,
  },
};

test.each(readdirSync(repoPath('test/demo/fixtures')))('%s opens whole, and can be won', (name) => {
  const { key, ...expected } = RELEASED[name];
  store()[key] = readFileSync(repoPath(`test/demo/fixtures/${name}`), 'utf8');
  const game = new Game({ autoplay: true });
  expect(savedRunOf(game).load()).toBe(true);
  const { bullets, shots, enemies, pickups, arrivals, Body, player } = game.scene;
  expect({
    ...game.state,
    counts: [bullets, shots, enemies, pickups, arrivals].map(({ count }) => count),
    ship: [Body.pixelX[player], Body.pixelY[player]],
    charge: game.rewind.charge,
    highScore: new HighScore().value,
  }).toMatchObject(expected);
  runUntil(game, () => game.state.phase === Phase.Victory);
});

test('a save that is cut short, damaged or something else is refused and left stored, and the game still runs', () => {
  const storage = store();
  const game = new Game();
  const savedRun = savedRunOf(game);
  expect([savedRun.load(), savedRun.problem]).toEqual([false, '']);
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  savedRun.save();
  const [[key, good]] = Object.entries(storage);
  const saved = JSON.parse(good);
  const changes = [
    { snapshot: saved.snapshot.slice(0, 400) },
    { snapshot: `${saved.snapshot.slice(0, 400)}////${saved.snapshot.slice(404)}` },
    { snapshot: 'ü' },
    { snapshot: undefined },
    { rewindCharge: 1e9 },
  ];
  for (const text of ['', 'null', good.slice(0, -9), ...changes.map((it) => JSON.stringify({ ...saved, ...it }))]) {
    storage[key] = text;
    savedRun.problem = '';
    expect([savedRun.load(), savedRun.level], text.slice(0, 20)).toEqual([false, undefined]);
    expect(savedRun.problem).toContain('cannot be read');
    expect(storage[key]).toBe(text);
    run(game, 5);
  }
});

describe('a session', () => {
  /** A tab that has just loaded. `play` runs frames of one tick. */
  function openTab() {
    const game = new Game({ autoplay: true });
    const session = new Session(game, 1, false);
    const play = (ticks, rewind = false) => {
      game.input.rewind = rewind;
      for (let tick = 0; tick < ticks; tick++) {
        game.tick();
        session.update();
      }
    };
    const loseLastShip = () => {
      game.state.lives = 1;
      while (game.state.lives > 0) play(1);
    };
    return { game, session, play, loseLastShip };
  }
  function pausedAt(score) {
    const tab = openTab();
    tab.session.restart();
    tab.play(100);
    tab.game.state.score = score;
    tab.session.pause();
    return tab;
  }
  /** What a new tab would continue with, and the high score that it would show. */
  function afterReload() {
    const { game, session } = openTab();
    const highScore = session.highScore.value;
    session.continueRun();
    return { run: game.autoplay ? undefined : game.state.score, highScore };
  }

  test('taking over from the bot continues a saved run', () => {
    store();
    pausedAt(700);
    const { game, session } = openTab();
    session.watch();
    session.confirm();
    expect([session.screen, game.state.score]).toEqual(['paused', 700]);
  });

  test.each(['restart', 'continueRun'])(
    "a game that is lost in another tab after %s does not take this one's run",
    (start) => {
      store();
      const first = pausedAt(700);
      const second = openTab();
      second.session[start]();
      second.session.confirm();
      second.game.state.score = 90_000;
      second.loseLastShip();
      second.play(100);
      expect(second.session.screen).toBe('game-over');
      // A page that is hidden pauses.
      if (start === 'continueRun') first.session.pause();
      expect(afterReload()).toEqual({ run: 700, highScore: second.game.state.score });
    },
  );

  test('a pause just after the last ship is lost keeps the run, and the result screen does not', () => {
    store();
    const { session, play, loseLastShip } = pausedAt(700);
    session.confirm();
    loseLastShip();
    play(10);
    session.pause();
    expect(afterReload().run).toBe(700);
    session.confirm();
    play(100);
    expect(afterReload().run).toBeUndefined();
    play(45, true);
    play(1);
    expect(afterReload().run).toBeDefined();
  });

  test('the score at a last death stays the high score when the run is continued from an earlier save', () => {
    store();
    const { game, session, loseLastShip } = pausedAt(700);
    session.confirm();
    game.state.score = 9000;
    loseLastShip();
    session.pause();
    const reloaded = openTab().session;
    reloaded.continueRun();
    reloaded.pause();
    expect(afterReload()).toEqual({ run: 700, highScore: game.state.score });
  });

  test.each(['pause', 'result'])('points that a rewind undoes after a %s do not stay in the high score', (stop) => {
    store();
    const { game, session, play, loseLastShip } = pausedAt(700);
    session.confirm();
    if (stop === 'result') loseLastShip();
    play(5);
    game.state.score += 50_000;
    if (stop === 'pause') session.pause();
    else play(100);
    expect(openTab().session.highScore.value).toBeGreaterThan(50_000);
    if (stop === 'pause') session.confirm();
    play(45, true);
    loseLastShip();
    play(100);
    const { score } = game.state;
    session.quit();
    expect([score < 50_000, afterReload()]).toEqual([true, { run: undefined, highScore: score }]);
    expect(Object.keys(localStorage)).toEqual(['framemem-demo-high-score']);
  });

  test('a new level stores the high score, and old runs make way without losing theirs', () => {
    const storage = store();
    const { game, session, play } = pausedAt(700);
    session.confirm();
    game.state.score = 8000;
    game.loadLevel(1);
    play(1);
    expect(storage['framemem-demo-high-score']).toBe('8000');
    vi.useFakeTimers({ toFake: ['Date'] });
    for (const score of [9000, 1, 2, 3, 4, 5, 6, 7, 8]) {
      vi.advanceTimersByTime(1000);
      pausedAt(score);
    }
    vi.useRealTimers();
    expect([Object.keys(storage).length, afterReload()]).toEqual([9, { run: 8, highScore: 9000 }]);
  });
});
