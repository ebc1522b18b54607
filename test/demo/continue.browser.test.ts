import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { nextScreen, runFrames, shipOf, skipUntil, started, stateOf, useDemo } from './site.js';

const open = useDemo();
const ADDRESS = '?seed=1&stress=0';

const choicesOf = (page: Page) => page.locator('#title .choices button:visible').allInnerTexts();

async function closeAndComeBack(page: Page) {
  const context = page.context();
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  return open(ADDRESS, { context });
}

test('a tab that is closed in mid-fight comes back to the same tick, and a lost run does not', async () => {
  const first = await open(ADDRESS);
  expect((await choicesOf(first))[0]).toBe('Play Enter');
  await first.keyboard.press('Enter');
  await first.evaluate('demo.game.loadLevel(1)');
  for (const key of ['Space', 'a']) await first.keyboard.down(key);
  await runFrames(first, 4, 5);
  await skipUntil(first, 'state.ticks > 400');
  const left = [await stateOf(first), await shipOf(first)];

  const second = await closeAndComeBack(first);
  expect((await choicesOf(second)).slice(0, 2)).toEqual(['Continue level 2 Enter', 'New game']);
  await runFrames(second, 5, 5);
  await second.keyboard.press('Enter');
  expect([await nextScreen(second), await stateOf(second), await shipOf(second)]).toEqual(['paused', ...left]);
  await second.keyboard.press('Enter');
  await skipUntil(second, 'state.lives === 0 && state.phaseTicks > 60');

  const third = await closeAndComeBack(second);
  expect((await choicesOf(third))[0]).toBe('Play Enter');
});

test('C undoes the last death from the result screen, and that run can be continued again', async () => {
  const page = await open(ADDRESS);
  await page.keyboard.press('Enter');
  await page.evaluate('demo.game.state.lives = 1');
  await skipUntil(page, 'state.lives === 0');
  expect(await page.locator('#rewind-sign').innerText()).toContain('Hold C');
  await skipUntil(page, 'state.phaseTicks > 400');
  expect(await page.locator('#game-over').innerText()).toContain('Hold C');
  await page.keyboard.down('c');
  await runFrames(page, 12, 5);
  expect(await page.locator('#time-warp').isVisible()).toBe(true);
  await page.keyboard.up('c');
  expect([await nextScreen(page), await page.locator('#lives i').count()]).toEqual(['playing', 1]);
  expect(await page.evaluate(() => document.getElementById('rewind-meter').value)).toBe(240);
  expect((await choicesOf(await closeAndComeBack(page)))[0]).toBe('Continue level 1 Enter');
});

test('the title says when a save cannot be read, and the high score of 0.1.0 is kept', async () => {
  const page = await open(ADDRESS, {
    beforeLoad: () => {
      localStorage['framemem-demo-high-score'] = '1234560';
      localStorage['framemem-demo-saved-run'] = '{"snapshot":"AAAA","rewindCharge":0}';
    },
  });
  expect(await page.locator('#title .save-problem').innerText()).toContain('cannot be read');
  expect(await page.locator('#title .high-score').textContent()).toBe('High score 1,234,560');
  await page.keyboard.press('Enter');
  expect(await nextScreen(page)).toBe('playing');
});

test('the pause screen says when the browser has no room for the save', async () => {
  const page = await open(ADDRESS, {
    beforeLoad: () => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full.', 'QuotaExceededError');
      };
    },
  });
  for (const key of ['Enter', 'p']) await page.keyboard.press(key);
  await runFrames(page);
  expect(await page.locator('#paused .save-problem').innerText()).toContain('did not let this game be saved');
});

test('a reloaded tab continues its own run and stays muted, whatever another tab has saved since', async () => {
  const first = await open(ADDRESS);
  await first.keyboard.press('Enter');
  await first.evaluate('demo.game.loadLevel(1)');
  for (const key of ['m', 'p']) await first.keyboard.press(key);
  const second = await open(ADDRESS, { context: first.context() });
  await second.getByRole('button', { name: 'New game' }).click();
  await second.keyboard.press('p');
  await first.reload();
  await started(first);
  expect((await choicesOf(first))[0]).toBe('Continue level 2 Enter');
  expect(await first.getAttribute('#mute-button', 'aria-pressed')).toBe('true');
});

test("a rewind into a level's first seconds does not fade the field in again", async () => {
  const page = await open(ADDRESS);
  await page.evaluate(`window.fades = 0; canvas.animate = () => fades++`);
  await page.keyboard.press('Enter');
  await runFrames(page);
  await skipUntil(page, 'state.ticks > 160');
  await page.keyboard.down('c');
  await runFrames(page, 6, 5);
  expect([await page.getAttribute('#banner', 'data-kind'), await page.evaluate('fades')]).toEqual(['level', 1]);
});
