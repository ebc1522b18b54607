import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { Phase } from '../../demo/game/state.js';
import { SavedRun } from '../../demo/page/saved-run.js';
import { repoPath } from '../support/site.js';
import { run, runUntil } from './play.js';

function store(text: string | null = null) {
  const storage = { text, getItem: () => storage.text, setItem: (_, text) => Object.assign(storage, { text }) };
  vi.stubGlobal('localStorage', storage);
  return storage;
}

afterEach(() => vi.unstubAllGlobals());

test.each([{}, { checked: true, storage: 'heap', stress: 50 }])(
  'a saved run goes on as it would have, in %j',
  (how) => {
    store();
    const first = new Game({ seed: 9, autoplay: true });
    first.loadLevel(1);
    run(first, 1500);
    first.rewind.charge = 777;
    new SavedRun(first).save();

    const second = new Game({ ...how, autoplay: true });
    expect(new SavedRun(second).load()).toBe(true);
    expect([second.rewind.charge, second.rewind.ticksLeft]).toEqual([777, 0]);
    for (const game of [first, second]) run(game, 600);
    expect({ ...second.state }).toEqual({ ...first.state });
  },
);

// These are what players' browsers hold. Add one for each release that changes the game's tables, and change none.
const RELEASED = {
  'saved-run-0.2.0.txt': {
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
};

test.each(readdirSync(repoPath('test/demo/fixtures')))('%s opens whole, and can be won', (name) => {
  store(readFileSync(repoPath(`test/demo/fixtures/${name}`), 'utf8'));
  const game = new Game({ autoplay: true });
  expect(new SavedRun(game).load()).toBe(true);
  const { bullets, shots, enemies, pickups, arrivals, Body, player } = game.scene;
  expect({
    ...game.state,
    counts: [bullets, shots, enemies, pickups, arrivals].map(({ count }) => count),
    ship: [Body.pixelX[player], Body.pixelY[player]],
    charge: game.rewind.charge,
  }).toMatchObject(RELEASED[name]);
  runUntil(game, () => game.state.phase === Phase.Victory);
});

test('a save that is cut short, damaged or something else is refused and left stored, and the game still runs', () => {
  const storage = store();
  const game = new Game();
  const savedRun = new SavedRun(game);
  expect([savedRun.load(), savedRun.problem]).toEqual([false, '']);
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  savedRun.save();
  const good = storage.text;
  const saved = JSON.parse(good);
  const changes = [
    { snapshot: saved.snapshot.slice(0, 400) },
    { snapshot: `${saved.snapshot.slice(0, 400)}////${saved.snapshot.slice(404)}` },
    { snapshot: 'ü' },
    { snapshot: undefined },
    { rewindCharge: 1e9 },
  ];
  for (const text of ['', 'null', good.slice(0, -9), ...changes.map((it) => JSON.stringify({ ...saved, ...it }))]) {
    storage.text = text;
    savedRun.problem = '';
    expect([savedRun.load(), savedRun.level], text.slice(0, 20)).toEqual([false, undefined]);
    expect(savedRun.problem).toContain('cannot be read');
    expect(storage.text).toBe(text);
    run(game, 5);
  }
});
