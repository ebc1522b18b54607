import { expect, onTestFinished, test } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { serveSite } from '../support/site.js';
import { watchCanvas } from './watch-canvas.js';

test('Survivors: keys and the pointer walk, the horde is drawn, and a save outlives a death and a reload', async () => {
  const [site, browser] = await Promise.all([serveSite('docs/examples'), launchChromium('webgl', ONLY_FOR_WEBGL)]);
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
  page.setDefaultTimeout(60_000);
  const errors = collectErrors(page);
  const player = 'game.tables.players.columns';
  const press = async (name, answer) => {
    await page.getByRole('button', { name }).click();
    await page.getByRole('status').getByText(answer).waitFor();
  };
  await page.goto(`${site.url}survivors.html`);
  await page.waitForFunction('window.memory?.ticks > 0');
  await press('Load', 'There is no save yet.');

  await page.keyboard.down('KeyD');
  await page.waitForFunction(`${player}.x[0] > 1360`);
  await page.keyboard.up('KeyD');
  await page.mouse.move(100, 200);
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
  expect(errors).toEqual([]);
});
