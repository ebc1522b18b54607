import { expect, it } from 'vitest';
import { expectText, press, runFrames, useGamePage } from './game-page.js';

const open = useGamePage();

const NAME = '<b>ships</b>';

function addShips(name) {
  const columns = {
    x: Float32Array,
    '<i>hp</i>': Int32Array,
    color: Uint32Array,
    far: Float64Array,
    farther: Uint8Array,
  };
  const ships = new game.Pool(game.memory.level, { name, capacity: 30, columns });
  for (let row = ships.spawnMany(25); row < 25; row++) {
    ships.columns.x[row] = row === 13 ? Number.NaN : 10 - row / 4;
    ships.columns['<i>hp</i>'][row] = 123_456_789 + row;
    ships.columns.color[row] = 0xff0080ff;
  }
  window.ships = ships;
}

async function openShips(options = {}) {
  const page = await open('calls', options);
  await page.evaluate(addShips, NAME);
  return page;
}

const expectColumn = (page, column, texts) =>
  expect
    .poll(() => page.locator(`tbody td:nth-child(${column})`).allTextContents())
    .toEqual(expect.arrayContaining(texts));
const firstRow = (page) => page.locator('tbody tr').first().locator('td').allTextContents();

it("shows a pool's rows, ranges, colours and NaNs, with names as text, and follows the game", async () => {
  const page = await openShips();
  await press(page, NAME);
  await expectText(page, '.inspector .name.muted', /^1–10 of 25$/);
  expect(await firstRow(page)).toEqual(['0', '10', '123456789', '#ff8000ff', '0', '0']);
  expect((await page.locator('th').allTextContents()).slice(1, 3)).toEqual([
    'xmin 4max 101 NaN',
    '<i>hp</i>min 123456789max 123456813',
  ]);
  expect(
    await page
      .locator('.swatch')
      .first()
      .evaluate((it) => it.style.color),
  ).toBe('rgb(255, 128, 0)');

  await page.getByRole('button', { name: 'Next' }).dblclick();
  await expectText(page, '.inspector .name.muted', /^21–25 of 25$/);
  await page.locator('th button').nth(1).dblclick();
  await expect.poll(async () => (await firstRow(page)).slice(0, 2)).toEqual(['13', 'NaN']);
  expect(await page.locator('td[data-nan=true]').count()).toBe(1);
  await page.evaluate(() => ships.kill(13));
  await expect.poll(async () => (await firstRow(page)).slice(0, 2)).toEqual(['0', '10']);

  await page.evaluate(() => {
    game.isIdle = true;
    game.memory.unloadLevel();
  });
  await expectText(page, '.inspector .name.muted', /has ended/);
  await page.evaluate(addShips, NAME);
  await expectColumn(page, 2, ['NaN']);
});

it('works by keyboard, and keeps those keys from the game', async () => {
  const page = await openShips();
  await page.evaluate(() => addEventListener('keydown', ({ key }) => (window.heard = key)));
  const opener = page.getByRole('button', { name: NAME });
  await opener.focus();
  for (const key of ['Enter', 'PageDown']) await page.keyboard.press(key);
  await expectText(page, '.inspector .name.muted', /^11–20 of 25$/);
  for (const key of ['Tab', 'ArrowRight']) await page.keyboard.press(key);
  await expect.poll(() => page.locator('.sheet').evaluate((it) => it.scrollLeft)).toBeGreaterThan(0);
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  await expect.poll(async () => (await firstRow(page))[1]).toBe('4');
  await page.keyboard.press('Escape');
  expect(await opener.evaluate((it) => [it.matches(':focus'), window.heard])).toEqual([true, undefined]);
});

it('fits a phone, and reads nothing of a pool while it is closed or paused', async () => {
  const page = await openShips({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  await page.evaluate(() => {
    const { columns } = ships;
    window.reads = 0;
    columns.x.subarray = (...range) => ++window.reads && Float32Array.prototype.subarray.apply(columns.x, range);
  });
  const readsIn = async (frames) => {
    await page.evaluate(() => (window.reads = 0));
    await runFrames(page, frames);
    return page.evaluate(() => window.reads);
  };
  expect(await readsIn(30)).toBe(0);
  await page.getByRole('button', { name: NAME }).tap();
  await page.getByRole('button', { name: 'Next' }).tap();
  await expectColumn(page, 1, ['10', '19']);
  const { x, width } = await page.locator('.sheet').boundingBox();
  expect(x >= 0 && x + width <= 320).toBe(true);
  await expect.poll(() => readsIn(30)).toBeGreaterThan(0);
  await press(page, 'Pause');
  expect(await readsIn(30)).toBe(0);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Back' }).tap();
  expect(await readsIn(30)).toBe(0);
});

it('invents no digits, and shows no fraction as a whole number', async () => {
  const page = await openShips();
  await page.evaluate(() => {
    ships.columns.x.set([0.99999994, 123_456.79, 0.1, -1e30]);
    ships.columns.far.set([1_700_000_000_123.25, 2 ** 53, 12_345_678.5, 1 / 3]);
  });
  await press(page, NAME);
  await expectColumn(page, 2, ['0.9999999', '123456.8', '0.1', '-1e+30']);
  await expectColumn(page, 5, ['1700000000123.3', '9.0072e+15', '12345678.5', '0.333333']);
});

it("has the HUD's text colour on a page with no doctype, where tables do not inherit it", async () => {
  const page = await open('calls');
  await page.route(/game\.html/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace(/<!doctype html>/i, '') });
  });
  await page.reload();
  expect(await page.evaluate(() => document.compatMode)).toBe('BackCompat');
  await page.evaluate(addShips, NAME);
  await press(page, NAME);
  const styleOf = (selector) =>
    page.locator(selector).evaluate((it) => [getComputedStyle(it).color, getComputedStyle(it).fontVariantNumeric]);
  expect(await styleOf('tbody tr:first-child td:nth-child(2)')).toEqual(await styleOf('.hud'));
});
