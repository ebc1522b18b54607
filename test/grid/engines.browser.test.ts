import * as framemem from 'framemem';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../hud/firefox.js';
import { launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';
import { digestOf, KINDS } from './page/work.js';

let site: Site;
beforeAll(async () => {
  site = await serveSite('test/grid/page', { build: { minify: true } });
});
afterAll(() => site?.close());

async function open(launching) {
  const browser = await launching;
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  return page;
}

test.each([
  ['Chromium', launchChromium],
  ['Firefox', launchFirefox],
])("%s gives Node's answers in Node's order, on both back ends", async (_, launch) => {
  const page = await open(launch());
  for (const kind of Object.keys(KINDS)) {
    expect(await page.evaluate(`digestOf('${kind}')`)).toEqual(digestOf(framemem, kind));
  }
  expect(digestOf(framemem, 'SIMD').digest).toBe(digestOf(framemem, 'JavaScript').digest);
});

test('in Chromium, no call makes garbage on either back end', async () => {
  const flags = '--expose-gc --no-concurrent-recompilation --no-concurrent-osr --min-semi-space-size=64';
  const page = await open(launchChromium(undefined, ['--enable-precise-memory-info', `--js-flags=${flags}`]));
  for (const kind of Object.keys(KINDS)) {
    const { control, ...steps } = await page.evaluate(`bytesPerCall('${kind}')`);
    expect(
      Object.entries(steps).filter(([, bytes]) => !(bytes >= 0 && bytes <= 8)),
      kind,
    ).toEqual([]);
    expect(control).toBeGreaterThan(20);
  }
});
