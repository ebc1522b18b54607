// Games that `npm run soak` plays in full, and `npm test` in part.
import { expect } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { isOver, Phase } from '../../demo/game/state.js';
import { playWithKeys } from './keyboard-player.js';
import { runUntil } from './play.js';
import { runFrames, screenOf, skipUntil, stateOf, type useDemo } from './site.js';

type Open = ReturnType<typeof useDemo>;

/** The bot plays in checked mode, to the victory screen. With `isShort`, it meets only a weakened last boss. */
export async function expectCheckedWin(open: Open, isShort: boolean) {
  const page = await open('?checked&seed=1&stress=100');
  expect(await page.evaluate(() => demo.game.memory.level.checked)).toBe(true);
  await page.keyboard.press('Enter');
  await page.evaluate('demo.game.autoplay = true');
  if (isShort) await page.evaluate(`demo.game.loadLevel(2), demo.game.state.phase = ${Phase.Warning}`);
  for (const level of isShort ? [2] : [0, 1, 2]) {
    await skipUntil(page, `state.level === ${level} && state.phase === ${Phase.Boss} && state.phaseTicks > 10`);
  }
  if (isShort) await page.evaluate('demo.game.scene.Enemy.health.fill(1)');
  await skipUntil(page, `state.phase === ${Phase.Victory}`);
  await page.evaluate('demo.game.autoplay = false');
  await skipUntil(page, 'state.phaseTicks > 60');
  expect(await page.locator('#victory').innerText()).toContain((await stateOf(page)).score.toLocaleString('en-US'));
  expect(await screenOf(page)).toBe('victory');
}

/** Real key presses play level 1 for `keyTicks` at most, and the bot plays the rest. Then they die and restart. */
export async function expectKeysToPlay(open: Open, keyTicks: number) {
  const page = await open('?seed=1&stress=0');
  expect(await screenOf(page)).toBe('title');
  await page.keyboard.press('Enter');
  const twin = new Game({ seed: 1 });
  const isThrough = () => twin.state.level === 1 || isOver(twin.state);
  await playWithKeys(page, twin, 5, () => isThrough() || twin.state.ticks >= keyTicks);
  expect(twin.state.score).toBeGreaterThan(0);
  if (!isThrough()) {
    twin.autoplay = true;
    runUntil(twin, isThrough);
    await page.evaluate(`{
      const { game } = demo;
      for (game.autoplay = true; game.state.ticks < ${twin.state.ticks}; ) game.tick();
      game.autoplay = false;
    }`);
    await runFrames(page, 1, 0);
  }
  expect(await stateOf(page)).toEqual({ ...twin.state });
  expect(await page.locator('#banner').innerText()).toMatch(/level 2\s+survivor belt/i);
  expect(Number.parseInt(await page.locator('#score').innerText(), 10)).toBe(twin.state.score);
  expect(twin.state.score).toBeGreaterThan(100_000);

  await page.keyboard.down('ArrowUp');
  await runFrames(page, 20, 5);
  await page.keyboard.up('ArrowUp');
  await runFrames(page);
  await skipUntil(page, 'state.lives === 0 && state.phaseTicks > 60');
  expect(await screenOf(page)).toBe('game-over');
  await page.getByRole('button', { name: 'Retry level' }).click();
  await runFrames(page);
  expect(await stateOf(page)).toMatchObject({ level: 1, lives: 3, score: 0 });
  await skipUntil(page, 'state.lives === 0 && state.phaseTicks > 60');
  await page.keyboard.press('Enter');
  await runFrames(page);
  expect(await screenOf(page)).toBe('playing');
  expect(await stateOf(page)).toMatchObject({ level: 0, lives: 3, score: 0 });
  expect(await page.locator('#lives i').count()).toBe(3);
}
