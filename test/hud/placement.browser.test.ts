import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { expectText, runFrames, useGamePage } from './game-page.js';

const open = useGamePage();

const isOnScreen = (page, selector: string) =>
  page.locator(selector).evaluate((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

it.each([
  ['top-right', 'wheel', false],
  ['bottom-left', 'touch', false],
  ['top-right', 'touch', true],
  ['top-right', 'wheel', true],
])(
  'scrolls in a short window at the %s, by %s, with its buttons in view (fullscreen: %s)',
  async (corner, gesture, fullscreen) => {
    const page = await open('calls', { viewport: { width: 640, height: 320 }, hasTouch: true });
    await page.evaluate((corner) => {
      for (let pool = 0; pool < 14; pool++) game.addPool(`pool ${pool}`, 10);
      game.hud = game.attachHud({ memory: game.memory, corner });
      // As games do, to keep their own page still.
      document.documentElement.style.touchAction = 'none';
      for (const type of ['wheel', 'touchmove'])
        addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }, corner);
    if (fullscreen)
      await page.evaluate(() => document.body.appendChild(document.createElement('canvas')).requestFullscreen());
    await runFrames(page, 5);
    expect([await isOnScreen(page, 'header'), await isOnScreen(page, 'footer')]).toEqual([true, false]);
    const x = (await page.locator('.hud').boundingBox()).x + 60;
    const session = await page.context().newCDPSession(page);
    const touch = (type, y?) => session.send('Input.dispatchTouchEvent', { type, touchPoints: y ? [{ x, y }] : [] });
    async function scroll() {
      if (gesture === 'wheel') {
        await page.mouse.move(x, 60);
        await page.mouse.wheel(0, 300);
      } else {
        await touch('touchStart', 250);
        for (let y = 220; y > 30; y -= 30) await touch('touchMove', y);
        await touch('touchEnd');
      }
      return isOnScreen(page, 'footer');
    }
    await expect.poll(scroll, { timeout: 20_000, interval: 100 }).toBe(true);
    expect(await isOnScreen(page, 'header')).toBe(true);
  },
);

it.each([
  ['canvas', false],
  ['canvas', true],
  ['div', true],
])('stays in view and in use over a fullscreen %s (docked: %s), and goes back after', async (tag, docked) => {
  const page = await open('calls');
  await page.evaluate(
    ([tag, docked]) => {
      const stage = document.body.appendChild(document.createElement(tag));
      stage.style.cssText = 'width: 100px; height: 100px; background: #f00';
      window.presses = 0;
      stage.onpointerdown = () => presses++;
      stage.onclick = () => stage.requestFullscreen();
      const parent = docked ? document.body.appendChild(document.createElement('div')) : undefined;
      game.hud = game.attachHud({ memory: game.memory, parent });
    },
    [tag, docked],
  );
  const before = await page.locator('.hud').boundingBox();
  await page.mouse.click(50, 50);
  await expect.poll(() => page.locator('framemem-hud:popover-open').count(), { timeout: 20_000 }).toBe(1);
  const { x, y, width } = await page.locator('.hud').boundingBox();
  const screen = PNG.sync.read(await page.screenshot());
  const redAt = (x, y) => screen.data[4 * (y * screen.width + x)];
  expect([redAt(x - 100, y + 100), redAt(x + 4, y + 100)]).toEqual([255, 13]);
  await page.mouse.click(x + width - 50, y + 20);
  await expectText(page, 'footer', /Recording/);
  expect(await page.evaluate(() => presses)).toBe(1);
  await page.evaluate(() => document.exitFullscreen());
  await expect.poll(() => page.locator('.hud').boundingBox(), { timeout: 20_000 }).toEqual(before);
});

it('shows long names whole, and a history in bytes with no warning and no suggestion', async () => {
  const page = await open('calls', { viewport: { width: 320, height: 700 } });
  await page.evaluate(() => {
    for (const name of ['enemy projectiles, homing', 'enemy projectiles, spread', 'W'.repeat(60)])
      game.addPool(name, 10);
    const history = { kind: 'History', name: 'rewind', capacity: 2e6, used: 2e6, peak: 2e6, refusals: 0 };
    game.hud.recorder.watch({ ...history, takeRecentPeak: () => 2e6 });
  });
  await runFrames(page, 200);
  const fits = await page.locator('.label').evaluateAll((names) => names.map((it) => it.scrollWidth <= it.clientWidth));
  expect(fits).toEqual(new Array(7).fill(true));
  expect(await page.locator('.allocator[data-level=low]').last().textContent()).toBe('rewind2.00 MB2.00 MB2.00 MB–');
  expect(await page.locator('.notices').textContent()).toBe('');
});
