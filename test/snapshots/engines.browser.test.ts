import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../hud/firefox.js';
import { launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';
import { play } from './page/level.js';

const SAVED_AT = 150;
const TICKS = 300;

const straight = play({ ticks: SAVED_AT + TICKS });
const saved = play({ ticks: SAVED_AT });
const afterSave = straight.checksums.slice(SAVED_AT);

let site: Site;
beforeAll(async () => {
  site = await serveSite('test/snapshots/page');
});
afterAll(() => site.close());

test('the saved level has something of every kind, and changes in every tick', () => {
  expect(Object.entries(saved.census).filter(([, count]) => count === 0)).toEqual([]);
  expect(new Set(afterSave).size).toBe(TICKS + 1);
});

test('Node plays on from its own bytes as if it had never stopped', () => {
  expect(play({ bytes: saved.bytes, ticks: TICKS }).checksums).toEqual(afterSave);
});

test.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])("%s loads Node's bytes, and runs to the same checksum in every tick", { timeout: 600_000 }, async (_, launch) => {
  const browser = await launch();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  const playThere = (options) => page.evaluate((it) => window.play(it), options);

  const there = await playThere({ bytes: saved.bytes, ticks: TICKS });
  expect(there.backend).toBe('simd');
  expect(there.checksums).toEqual(afterSave);
  expect(there.census).toEqual(straight.census);

  // The way back, and a start from nothing.
  expect(play({ bytes: there.bytes, ticks: 50 }).checksums).toEqual(
    play({ bytes: straight.bytes, ticks: 50 }).checksums,
  );
  expect((await playThere({ ticks: SAVED_AT })).checksums).toEqual(saved.checksums);

  // Control: one bit shows.
  expect((await playThere({ bytes: saved.bytes, ticks: 0, nudge: true })).checksums[0]).not.toBe(afterSave[0]);
});
