import { expect, test } from 'vitest';
import { centreOf, nextScreen, runFrames, shipOf, skipUntil, stateOf, useDemo } from './site.js';

const open = useDemo();
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const THUMB = { id: 1, x: 200, y: 200 };

async function startFight() {
  const page = await open('?seed=1&stress=0', PHONE);
  await page.locator('#title .main:visible').tap();
  await runFrames(page);
  const cdp = await page.context().newCDPSession(page);
  /** Sends the fingers that land, move or lift. The others stay down. */
  const touch = async (type, ...touchPoints) => {
    await page.evaluate(`window.moved = false; addEventListener('pointermove', () => (moved = true), { once: true })`);
    await cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
    // The browser may hold a move back until its next frame.
    if (type === 'touchMove') await page.waitForFunction('moved', null, { polling: 20 });
  };
  const tapWithSecondFinger = async (selector: string) => {
    const finger = { id: 2, ...(await centreOf(page, selector)) };
    await touch('touchStart', finger);
    await touch('touchEnd', finger);
  };
  /** In small steps, as a finger moves. Only after several does the browser take it for a drag. */
  const drag = async (finger, byX: number, byY: number) => {
    for (let step = 1; step <= 8; step++) {
      await touch('touchMove', { ...finger, x: finger.x + (byX * step) / 8, y: finger.y + (byY * step) / 8 });
    }
  };
  /** The field is 540 wide in the game, and the ship starts at 270, 620. */
  const expectShipMovedBy = async (cssX: number, cssY: number) => {
    await runFrames(page, 6, 5);
    const scale = 540 / (await page.locator('#field').boundingBox()).width;
    const { x, y } = await shipOf(page);
    expect(Math.hypot(x - 270 - cssX * scale, y - 620 - cssY * scale)).toBeLessThan(2);
  };
  return { page, touch, drag, tapWithSecondFinger, expectShipMovedBy };
}

test('while one finger steers, another can press every button', async () => {
  const { page, touch, drag, tapWithSecondFinger, expectShipMovedBy } = await startFight();
  await touch('touchStart', THUMB);
  await drag(THUMB, 24, -16);
  for (const button of ['#bomb-button', 'button[data-storage=heap]', '[data-stress="10000"]', '#mute-button']) {
    await tapWithSecondFinger(button);
  }
  await touch('touchMove', { ...THUMB, x: 240, y: 170 });
  await expectShipMovedBy(40, -30);
  const game = await page.evaluate(() => [
    demo.game.input.fire,
    demo.game.state.bombs,
    demo.game.mode,
    demo.game.stress,
  ]);
  expect(game).toEqual([true, 2, 'heap', 10_000]);
  expect(await page.getAttribute('#mute-button', 'aria-pressed')).toBe('true');

  await tapWithSecondFinger('#pause-button');
  expect(await nextScreen(page)).toBe('paused');
  // A drag during the pause is not made up for afterwards.
  await touch('touchMove', THUMB);
  await runFrames(page);
  await tapWithSecondFinger('#paused .main');
  await expectShipMovedBy(40, -30);
  expect(await nextScreen(page)).toBe('playing');

  await tapWithSecondFinger('#hud .toggle');
  expect(await page.evaluate(() => demo.hud.collapsed)).toBe(true);
});

test('a second finger holds Rewind, and the first drags on from where that leaves the ship', async () => {
  const { page, touch, expectShipMovedBy } = await startFight();
  await touch('touchStart', THUMB);
  await runFrames(page, 4, 5);
  await touch('touchMove', { ...THUMB, x: 240 });
  await expectShipMovedBy(40, 0);
  const finger = { id: 2, ...(await centreOf(page, '#rewind-button')) };
  await touch('touchStart', finger);
  await runFrames(page, 8, 5);
  await touch('touchEnd', finger);
  await runFrames(page);
  await touch('touchMove', { ...THUMB, x: 240, y: 170 });
  await expectShipMovedBy(0, -30);
});

test('Rewind stays in reach on the result screen, and undoes the last death', async () => {
  const { page, touch } = await startFight();
  await page.evaluate('demo.game.state.lives = 1');
  await skipUntil(page, 'state.lives === 0 && state.phaseTicks > 200');
  expect(await nextScreen(page)).toBe('game-over');
  await touch('touchStart', { id: 1, ...(await centreOf(page, '#rewind-button')) });
  await runFrames(page, 8, 5);
  await touch('touchEnd');
  expect([await nextScreen(page), (await stateOf(page)).lives]).toEqual(['playing', 1]);
  expect(await page.getAttribute('body', 'data-rewind')).toBe('ready');
});

test('a second finger that slides off a button does not press it', async () => {
  const { page, touch } = await startFight();
  await touch('touchStart', THUMB);
  await touch('touchStart', { id: 2, ...(await centreOf(page, '#pause-button')) });
  for (const type of ['touchMove', 'touchEnd']) await touch(type, { id: 2, x: 300, y: 150 });
  expect(await nextScreen(page)).toBe('playing');
});

test('a second finger takes over when the first lifts, even from beside the field', async () => {
  const { page, touch, expectShipMovedBy } = await startFight();
  const other = { id: 2, x: 385, y: 250 };
  await touch('touchStart', THUMB);
  await touch('touchStart', other);
  await touch('touchEnd', THUMB);
  await touch('touchMove', { ...other, x: 335, y: 220 });
  await expectShipMovedBy(-50, -30);
  await touch('touchEnd');
  await runFrames(page);
  expect(await page.evaluate(() => demo.game.input.fire)).toBe(false);
});

test('the spot that pauses also resumes', async () => {
  const { page } = await startFight();
  const { x, y } = await centreOf(page, '#pause-button');
  for (const screen of ['paused', 'playing']) {
    await page.touchscreen.tap(x, y);
    expect(await nextScreen(page)).toBe(screen);
  }
  expect(await page.getAttribute('#mute-button', 'aria-pressed')).toBe('false');
});

test.each([
  ['Watch the bot', 'watching', 'Back to the title'],
  ['How to play', 'guide', 'Back'],
])('there is a way back from "%s"', async (there, screen, back) => {
  const page = await open('?seed=1&stress=0', PHONE);
  await page.getByRole('button', { name: there }).tap();
  expect(await nextScreen(page)).toBe(screen);
  await page.getByRole('button', { name: back }).tap();
  expect(await nextScreen(page)).toBe('title');
});
