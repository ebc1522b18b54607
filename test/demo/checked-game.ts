import { expect } from 'vitest';
import { Phase } from '../../demo/game/state.js';
import { screenOf, skipUntil, stateOf, type useDemo } from './site.js';

/** Has the bot play in checked mode, after the script `start`, through the bosses of `levels` to the victory screen. */
export async function expectCheckedWin(open: ReturnType<typeof useDemo>, levels: number[], start = '') {
  const page = await open('?checked&seed=1&stress=100');
  expect(await page.evaluate(() => demo.game.memory.level.checked)).toBe(true);
  await page.keyboard.press('Enter');
  await page.evaluate('demo.game.autoplay = true');
  await page.evaluate(start);
  for (const level of levels) await skipUntil(page, `state.level === ${level} && state.phase === ${Phase.Boss}`);
  await skipUntil(page, `state.phase === ${Phase.Victory}`);
  await page.evaluate('demo.game.autoplay = false');
  await skipUntil(page, 'state.phaseTicks > 60');
  expect(await page.locator('#victory').innerText()).toContain((await stateOf(page)).score.toLocaleString('en-US'));
  expect(await screenOf(page)).toBe('victory');
}
