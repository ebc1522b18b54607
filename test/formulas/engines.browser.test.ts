import * as framemem from 'framemem';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../hud/firefox.js';
import { launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';
import { checksums } from './page/scenes.js';

/** Saved games and replays rely on it. It must hold on every processor, and in every later release. */
const CHECKSUM = -1089415104;
/** The same, for neighbours, arrays, handles, effects and the later functions. */
const GAME_CHECKSUM = -225557023;
const EXPECTED = ['simd', 'javascript'].map((backend) => ({ backend, checksum: CHECKSUM, ofGame: GAME_CHECKSUM }));

let site: Site;
beforeAll(async () => {
  site = await serveSite('test/formulas/page', { build: { minify: true } });
});
afterAll(() => site?.close());

async function open(launching) {
  const browser = await launching;
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  return page;
}

test('Node gives the checksum', () => expect(checksums(framemem)).toEqual(EXPECTED));

test.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])('%s gives the checksum', async (_, launch) => {
  const page = await open(launch());
  expect(await page.evaluate('checksums()')).toEqual(EXPECTED);
});

test('in Chromium, SIMD formulas and Random make no garbage before any code is optimised', async () => {
  const page = await open(
    launchChromium(undefined, ['--enable-precise-memory-info', '--js-flags=--expose-gc --no-opt --no-maglev']),
  );
  const bytesPerCall = (name: string) => page.evaluate(`bytesPerCall('${name}')`);
  expect(await bytesPerCall('formulas')).toBeLessThan(6);
  expect(await bytesPerCall('wholeNumbers')).toBeLessThan(6);
  // The control: one boxed float is 12 bytes.
  expect(await bytesPerCall('floats')).toBeGreaterThan(11);
});
