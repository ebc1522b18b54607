import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { emptyFolder, framemem } from './command.js';
import { hudRecording, profiledRecording, saved } from './recordings.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** Runs a command, opens the page that it wrote, and checks that its charts draw with nothing loaded. */
async function open(args: string[], charts: number) {
  const out = emptyFolder();
  expect((await framemem([...args, '--out', out])).code).toBe(0);
  const page = await browser.newPage();
  const errors = collectErrors(page);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(out, args[0] === 'report' ? 'report.html' : 'comparison.html')).href);
  await expect.poll(() => page.locator('canvas').count()).toBe(charts);
  const hasColor = (canvases: HTMLCanvasElement[]) =>
    canvases.every((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((blue, at) => at % 4 === 2 && data[at + 1] > 128 && blue > data[at - 1] + 80);
    });
  await expect.poll(() => page.locator('canvas').evaluateAll(hasColor), { timeout: 20_000 }).toBe(true);
  expect(errors).toEqual([]);
  expect(requests).toHaveLength(1);
  return page;
}

const shownSeconds = (page: Page) =>
  page.locator('#timeline').evaluate(({ dataset }) => [Number(dataset.from), Number(dataset.to)]);

test('the timeline zooms by drag, by button and from a spike, and goes back', async () => {
  const page = await open(['report', saved(profiledRecording(5000))], 4);
  expect(await page.locator('h1').textContent()).toContain('Garbage collection caused 1 of 1 spike');
  const whole = await shownSeconds(page);

  const chart = page.locator('.u-over').first();
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + width / 4, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 20, { steps: 4 });
  await page.mouse.up();
  expect(await shownSeconds(page)).toEqual([expect.closeTo(whole[1] / 4, 1), expect.closeTo(whole[1] / 2, 1)]);
  await chart.dblclick();
  expect(await shownSeconds(page)).toEqual(whole);

  await page.getByRole('button', { name: '0:00.80' }).click();
  expect(await shownSeconds(page)).toEqual([expect.closeTo(0.48), expect.closeTo(1.12)]);
  await page.getByRole('button', { name: 'Zoom in' }).press('Enter');
  expect(await shownSeconds(page)).toEqual([expect.closeTo(0.64), expect.closeTo(0.96)]);
  await page.getByRole('button', { name: 'Reset' }).click();
  expect(await shownSeconds(page)).toEqual(whole);
});

test("a HUD download's report has its sections, allocators and markers", async () => {
  const page = await open(['report', saved(hudRecording())], 4);
  const headings = ['Timeline', 'Spikes', 'Histogram of frame times', 'Sections', 'Arenas and pools', 'Markers'];
  expect(await page.locator('h2').allTextContents()).toEqual(headings);
});

test('names from the page stay text in both pages', async () => {
  const name = `</script></title><!--"'><img src=x onerror=alert(1)>&amp;`;
  const leak = { name, file: name, line: 1, worker: name, origin: 'package', packageName: name, bytesPerSecond: 1 };
  const workers = [{ name, bytesPerFrame: 1, pauses: 0, longestPauseMs: 0 }];
  const work = [{ title: name, callback: name, msPerFrame: 1 }];
  const file = saved(profiledRecording(5000, name, { pageErrors: [name], leaks: [leak], workers, work }));
  for (const page of [await open(['report', file], 4), await open(['compare', file, file], 5)]) {
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.locator('td b').allTextContents()).toContain(name);
  }
});

test('a comparison links to both reports', async () => {
  const page = await open(['compare', saved(profiledRecording(5000, 'old')), saved(profiledRecording(50, 'new'))], 5);
  for (const [index, name] of ['old', 'new'].entries()) {
    await page.getByRole('link', { name: 'full report' }).nth(index).click();
    await expect.poll(() => page.title()).toBe(`framemem report: http://localhost/${name}`);
    await page.goBack();
  }
});

test('packages have colours of their own, and a phone shows every figure with no word broken', async () => {
  const owners = ['pixi.js', 'bitecs', 'howler'].map((packageName) => ({
    origin: 'package',
    packageName,
    bytesPerFrame: 9,
  }));
  const page = await open(['report', saved(profiledRecording(5000, 'updateEnemyProjectiles', { owners }))], 4);
  const colors = await page
    .locator('.key i')
    .evaluateAll((all) => all.map((it) => getComputedStyle(it).backgroundColor));
  expect(new Set(colors).size).toBe(3);

  await page.setViewportSize({ width: 360, height: 700 });
  const overflowing = (all: Element[]) =>
    all.filter((it) => it.getBoundingClientRect().right > 360).map((it) => it.textContent);
  await expect.poll(() => page.locator('td, button, .tile').evaluateAll(overflowing)).toEqual([]);
  const names = page.locator('td b', { hasText: 'updateEnemyProjectiles' });
  expect(await names.evaluateAll((all) => all.map((it) => it.getClientRects().length))).toEqual([1, 1]);
});
