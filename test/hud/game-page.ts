import { readFile } from 'node:fs/promises';
import { readRecording } from 'framemem/profiler';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';

/** Starts Chromium, with no flags that help the HUD, for this file's tests. A console error fails the test. */
export function useGamePage() {
  let site: Site;
  let browser: Browser;
  beforeAll(async () => {
    [site, browser] = await Promise.all([serveSite('test/hud/pages'), launchChromium()]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  return async (query = '', options: BrowserContextOptions = {}, beforeLoad?: () => void) => {
    const page = await browser.newPage({ viewport: { width: 800, height: 900 }, ...options });
    const errors = collectErrors(page);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(`${site.url}game.html?${query}`);
    return page;
  };
}

export const runFrames = (page: Page, count: number) => page.evaluate((count) => game.runFrames(count), count);

/** Waits until an element of the HUD has this text. */
export const expectText = (page: Page, selector: string, text: RegExp) =>
  expect.poll(() => page.locator(selector).first().textContent(), { timeout: 60_000, interval: 200 }).toMatch(text);

export const press = (page: Page, label: string) => page.getByRole('button', { name: label, exact: true }).click();

export async function download(page: Page, button = page.getByLabel(/^Download/)) {
  const [file] = await Promise.all([page.waitForEvent('download'), button.click()]);
  expect(file.suggestedFilename()).toMatch(/^framemem-.*\.json$/);
  return readRecording(await readFile(await file.path()));
}

/** Far longer than any hiccup of a busy test machine. */
export const STALL_MS = 900;
export const stallRow = (page: Page) => page.locator('.spike', { hasText: /physics" took \d{3}/ }).first();

export async function stall(page: Page, ms = STALL_MS) {
  await runFrames(page, 40);
  await page.evaluate((ms) => (game.stallMs = ms), ms);
  await runFrames(page, 20);
}
