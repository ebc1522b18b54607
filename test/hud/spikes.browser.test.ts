import { expect, it } from 'vitest';
import { expectText, press, runFrames, stall, useGamePage } from './game-page.js';

const open = useGamePage();

it('keeps a stall on the live list among constant hiccups, and resumes on Escape after a click on it', {
  tags: 'soak',
}, async () => {
  const page = await open('calls');
  await page.evaluate(() => {
    game.eachFrame = () => {
      if (game.frames % 20 === 0) game.stallMs ||= 50;
    };
  });
  await runFrames(page, 80);
  await stall(page, 700);
  // The page waits by a clock of whole milliseconds, so the stall may be up to one short.
  const stallRow = page.locator('.spike', { hasText: /physics" took (699|[7-9]\d\d) ms/ }).first();
  await stallRow.waitFor({ timeout: 60_000 });
  await runFrames(page, 200);
  expect(await page.locator('.spike').count()).toBe(4);
  await stallRow.click();
  await expectText(page, 'footer', /Paused/);
  const [list, row] = [await page.locator('.spikes').boundingBox(), await stallRow.boundingBox()];
  expect(row.y >= list.y && row.y + row.height <= list.y + list.height).toBe(true);
  await page.keyboard.press('Escape');
  expect(await page.locator('footer').textContent()).not.toMatch(/Paused/);
});

it('keeps the focus on a row as worse spikes arrive, and through a pause', async () => {
  const page = await open('calls');
  // Loading the page may have made worse spikes, which would fill the list.
  await runFrames(page, 40);
  await press(page, 'Reset');
  await stall(page, 100);
  await expectText(page, '.spikes', /physics/);
  await page.locator('.graph').focus();
  await page.keyboard.press('Tab');
  const focused = () => page.locator('.spike:focus').getAttribute('data-frame', { timeout: 1000 });
  const frame = await focused();
  for (const ms of [200, 220, 240, 260]) await stall(page, ms);
  await expectText(page, '.spikes', /took (2[5-9]|[3-9]\d)\d ms/);
  expect(await focused()).toBe(frame);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  expect(await focused()).toBe(frame);
});
