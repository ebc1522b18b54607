import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';
import { watchCanvas } from './watch-canvas.js';

let site: Site;
let browser: Browser;
let page: Page;
let errors: string[];

beforeAll(async () => {
  [site, browser] = await Promise.all([serveSite('docs/examples'), launchChromium('webgl', ONLY_FOR_WEBGL)]);
});
afterAll(() => Promise.all([browser.close(), site.close()]));
beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 720, height: 480 } });
  page.setDefaultTimeout(60_000);
  errors = collectErrors(page);
});
afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

/** Opens an example as a visitor does, from the index. */
async function open(title: string, isRunning = 'window.memory?.ticks > 0') {
  await page.goto(site.url);
  await page.getByRole('link', { name: new RegExp(`^${title}`) }).click();
  await page.waitForFunction(isRunning);
}

const gauge = (name: string) => `memory.gauges.find((gauge) => gauge.name === '${name}')`;
const figures = (name: string) =>
  page.evaluate(`(({ used, peak, size, refusals }) => ({ used, peak, size, refusals }))(${gauge(name)})`);
const hudRow = (name: string) => page.getByRole('row', { name }).first();
const reachTick = (tick: number) => page.waitForFunction(`memory.ticks >= ${tick}`);

test('Survivors: keys and the pointer walk, the horde is drawn, and a save outlives a death and a reload', async () => {
  const player = 'game.tables.players.columns';
  const press = async (name, answer) => {
    await page.getByRole('button', { name }).click();
    await page.getByRole('status').getByText(answer).waitFor();
  };
  await open('Survivors');
  await press('Load', 'There is no save yet.');

  await page.keyboard.down('KeyD');
  await page.waitForFunction(`${player}.x[0] > 1360`);
  await page.keyboard.up('KeyD');
  await page.mouse.move(100, 240);
  await page.mouse.down();
  await page.waitForFunction(`${player}.x[0] < 1344`);
  await page.mouse.up();

  await page.evaluate('for (let tick = 0; tick < 700; tick++) game.tick(0, 0), memory.endTick()');
  expect((await watchCanvas(page, 'green', ({ pixels }) => pixels > 500)).pixels).toBeGreaterThan(500);
  const readOnClick = (id) =>
    page.evaluate(`document.getElementById('${id}').click(), game.tables.enemies.toObjects().slice(0, 500)`);
  const saved = await readOnClick('save');
  expect(saved).toHaveLength(500);

  await page.evaluate(`${player}.health[0] = 1; game.tables.enemies.columns.health.fill(30_000)`);
  await page.getByText('The horde got you').waitFor();
  await press('Save', 'It is too late');
  await press('Restart', 'Here they come again.');
  expect(await page.evaluate(`${player}.level[0]`)).toBe(1);

  await page.reload();
  await page.waitForFunction('window.memory?.ticks > 0');
  expect(await readOnClick('load')).toEqual(saved);

  await page.evaluate(
    "localStorage.setItem('framemem-survivors', localStorage.getItem('framemem-survivors').slice(0, 999))",
  );
  await press('Load', 'Could not load');
});

test('Survivors: a second finger presses a button, while the first goes on steering', async () => {
  await open('Survivors');
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const { x, y } = await page.getByRole('button', { name: 'Save' }).boundingBox();
  const [first, second] = [
    { id: 0, x: 600, y: 240 },
    { id: 1, x: x + 10, y: y + 10 },
  ];
  await touch('touchStart', { ...first, x: 560 });
  for (const along of [570, 585, 600]) await touch('touchMove', { ...first, x: along });
  await touch('touchStart', first, second);
  await touch('touchEnd', second);
  await page.getByRole('status').getByText('Saved.').waitFor();
  const reached = await page.evaluate('game.tables.players.columns.x[0]');
  await page.waitForFunction(`game.tables.players.columns.x[0] > ${reached + 20}`);
});

test('Pixi with bitECS: a click bursts a rocket there, and reloading ends the old level', async () => {
  await open('Pixi with bitECS');
  expect(await page.evaluate('app.renderer.name')).toBe('webgl');
  expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 1000)).pixels).toBeGreaterThan(1000);
  expect((await watchCanvas(page, 'green', () => true)).pixels).toBe(0);

  const burst = watchCanvas(page, 'green', ({ pixels }) => pixels > 800);
  await page.mouse.click(200, 150);
  const { pixels, x, y } = await burst;
  expect(pixels).toBeGreaterThan(800);
  expect(Math.hypot(x - 200, y - 150)).toBeLessThan(60);

  // Eight have been launched by now, so the first ones went back to their pool.
  await reachTick(200);
  expect((await figures('rockets')).peak).toBeLessThanOrEqual(4);
  await hudRow('sparks').getByRole('cell', { name: '20,000', exact: true }).first().waitFor();

  await page.evaluate(`window.old = [${gauge('sparks')}, ${gauge('rockets')}, app.stage.children.at(-1)], 0`);
  const footprint = '[app.stage.children.length, memory.level.used, memory.gauges.length]';
  const before = await page.evaluate(footprint);
  await page.getByRole('button', { name: 'Reload the level' }).click();
  expect(await page.evaluate('old.map((part) => part.disposed ?? part.destroyed)')).toEqual([true, true, true]);
  expect(await page.evaluate(footprint)).toEqual(before);
  expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 1000)).pixels).toBeGreaterThan(1000);
});

test('three.js: one call draws each pool, and a click moves the battle', async () => {
  await open('three.js');
  await page.waitForFunction(`${gauge('shots')}.count > 0`);
  const centred = await watchCanvas(page, 'any', ({ x }) => Math.abs(x - 360) < 40);
  expect(centred.pixels).toBeGreaterThan(3000);
  expect(Math.abs(centred.x - 360)).toBeLessThan(40);

  const counts = `[${['ships', 'shots', 'sparks'].map((name) => `${gauge(name)}.count`)}]`;
  const frame = await page.waitForFunction(`${counts}.every(Boolean) && [...${counts}, { ...renderer.info.render }]`);
  const [ships, shots, sparks, { calls, triangles }] = await frame.jsonValue();
  const planet = await page.evaluate('planet.geometry.index.count / 3');
  // A ship has 6 faces, and is drawn for its shadow too.
  expect(ships).toBe(500);
  expect({ calls, triangles }).toEqual({ calls: 5, triangles: ships * 12 + (shots + sparks) * 2 + planet });
  await hudRow('ships').waitFor();

  await page.mouse.click(60, 240);
  expect(await page.evaluate('beacon[0]')).toBeLessThan(-9);
  expect((await watchCanvas(page, 'any', ({ x }) => x < 260)).x).toBeLessThan(260);
});

test('React Three Fiber: the fish are drawn, and a click catches one', async () => {
  await open('React Three Fiber');
  expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 3000, '#root canvas')).pixels).toBeGreaterThan(3000);
  await expect
    .poll(async () => {
      await page.mouse.click(230, 240);
      return (await figures('fish')).used;
    })
    .toBeLessThan(600);
});

test("Phaser: a click throws gems, and a restart ends its own scene's level and not the other's", async () => {
  await open('Phaser');
  expect(await page.evaluate('game.renderer.gl !== undefined')).toBe(true);
  expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 3000)).pixels).toBeGreaterThan(3000);
  expect((await watchCanvas(page, 'green', () => true)).pixels).toBe(0);

  const handful = watchCanvas(page, 'green', ({ pixels }) => pixels > 1000);
  await page.mouse.click(160, 140);
  const { pixels, x, y } = await handful;
  expect(pixels).toBeGreaterThan(1000);
  expect(Math.hypot(x - 160, y - 140)).toBeLessThan(60);

  // The handful falls off the screen, and its rows are swept.
  await page.waitForFunction(`${gauge('gems')}.toObjects().every(({ tint }) => tint !== 0xff70ff30)`);
  expect((await watchCanvas(page, 'green', () => true)).pixels).toBe(0);
  await hudRow('gems').getByRole('cell', { name: '5,000', exact: true }).waitFor();

  const allocators = await page.evaluate('memory.gauges.length');
  for (const [button, ended, kept] of [
    ['Restart the gems', 'gems', 'stars'],
    ['Restart the sky', 'stars', 'gems'],
  ]) {
    await page.evaluate(`window.old = [${gauge(ended)}, ${gauge(kept)}], 0`);
    await page.getByRole('button', { name: button }).click();
    await page.waitForFunction(`${gauge(ended)} !== old[0] && ${gauge(ended)}?.used > 0`);
    expect(await page.evaluate('[...old.map((pool) => pool.disposed), memory.gauges.length]')).toEqual([
      true,
      false,
      allocators,
    ]);
  }
  expect(await page.evaluate('game.scene.getScenes().map((scene) => scene.children.length)')).toEqual([1, 1]);
  expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 3000)).pixels).toBeGreaterThan(3000);
});

test('Rollback: the games roll back and agree, obey their players, wait out a dead link, and notice a cheat', async () => {
  await open('Rollback');
  const verdict = page.locator('#verdict');
  await page.waitForFunction('peers.every((peer) => peer.agreedTick > 100)');
  await verdict.getByText(/^In sync up to tick \d{3}/).waitFor();
  for (const section of await page.locator('main section').all())
    await section.getByText(/[1-9]\d* rollbacks/).waitFor();
  for (const field of ['section:first-of-type canvas', 'section:last-of-type canvas']) {
    expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 500, field)).pixels).toBeGreaterThan(500);
  }
  await page.getByRole('button', { name: 'Expand' }).click();
  await hudRow('history').waitFor();
  await page.getByRole('button', { name: 'Collapse' }).click();

  // Each ship goes to the top, in the other player's game too.
  await page.keyboard.down('KeyW');
  await page
    .locator('canvas')
    .nth(1)
    .hover({ position: { x: 20, y: 2 } });
  await page.mouse.down();
  await page.waitForFunction('peers.every(({ duel }) => duel.ships.columns.y.every((y) => y < 30))');
  await page.mouse.up();

  await page.getByLabel('Loss').fill('100');
  await page.getByText('waiting for input').nth(1).waitFor();
  await page.getByLabel('Loss').fill('0');
  const stoppedAt = await page.evaluate('peers[0].tick');
  await page.waitForFunction(`peers[1].agreedTick > ${stoppedAt}`);
  expect(await verdict.textContent()).toMatch(/^In sync/);

  await page.getByRole('button', { name: 'Cheat' }).click();
  await verdict.getByText('Out of sync').waitFor();
  const differedAt = Number((await verdict.textContent()).match(/\d+/)[0]);
  expect(differedAt).toBeGreaterThan(await page.evaluate('peers[0].cheatTick'));
  await page.getByRole('button', { name: 'Restart' }).click();
  await verdict.getByText('In sync').waitFor();
});

test.each([
  [844, 390],
  [667, 375],
])('Rollback: on a phone of %i by %i, the HUD never covers the verdict', async (width, height) => {
  await page.setViewportSize({ width, height });
  await open('Rollback');
  const [verdict, cheat] = [page.locator('#verdict'), page.getByRole('button', { name: 'Cheat' })];
  /** The HUD stands still while the page scrolls, so the two must not share any x. */
  async function expectClear() {
    const [text, hud] = [await verdict.boundingBox(), await page.locator('framemem-hud').boundingBox()];
    expect(text.x + text.width).toBeLessThanOrEqual(hud.x);
    expect(text.y).toBeGreaterThanOrEqual(0);
  }
  await verdict.getByText('In sync').waitFor();
  await expectClear();
  await page.getByRole('button', { name: 'Expand' }).click();
  await cheat.click();
  await verdict.getByText('Out of sync').waitFor();
  await expectClear();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
});

test('Worker: the page draws what the worker simulates, runs no tick itself, and the pointer stirs', async () => {
  await open('Worker', 'window.drops');
  await page.getByText(/[1-9]\d+ saves of \d+ kB loaded/).waitFor();
  expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 20_000)).pixels).toBeGreaterThan(20_000);
  await hudRow('drops').waitFor();
  await page.getByText("the HUD shows only the page's idle copy").waitFor();

  // The spoon that swings by itself never clears this corner.
  const corner = await page.evaluate('(({ x, y }) => [x, y])(app.stage.children[0].toGlobal({ x: 50, y: 510 }))');
  const inCorner = 'drops.columns.x.filter((x, row) => Math.hypot(x - 50, drops.columns.y[row] - 510) < 12).length';
  await page.waitForFunction(`${inCorner} > 3`);
  await page.mouse.move(...corner);
  await page.mouse.down();
  await page.waitForFunction(`${inCorner} === 0`);
  expect(await page.evaluate('memory.ticks')).toBe(0);
});

test('Worker: a page without the isolation headers says what it needs', async () => {
  await page.route('**/worker.html', async (route) => {
    await route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() });
  });
  await page.goto(`${site.url}worker.html`);
  await page.getByText('Shared memory needs the COOP and COEP headers').waitFor();
  expect(errors.splice(0)).toEqual([expect.stringContaining('COOP and COEP')]);
});
