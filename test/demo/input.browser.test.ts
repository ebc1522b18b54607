import { expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { isOver } from '../../demo/game/state.js';
import { playWithKeys } from './keyboard-player.js';
import { runFrames, screenOf, shipOf, skipUntil, stateOf, useDemo } from './site.js';

const open = useDemo();

test('real key presses score, change level, die and restart', { timeout: 600_000 }, async () => {
  const page = await open('?seed=1&stress=0');
  expect(await screenOf(page)).toBe('title');
  await page.keyboard.press('Enter');
  const twin = new Game({ seed: 1 });
  await playWithKeys(page, twin, 5, () => twin.state.level === 1 || isOver(twin.state));
  expect(await page.evaluate(() => demo.game.checksum())).toBe(twin.checksum());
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
});

test('a tap between two ticks counts, and a shortcut of the browser does not', async () => {
  const page = await open('?stress=0');
  await page.keyboard.press('Enter');
  for (const key of ['x', 'a', 'Control+h', 'Control+p']) await page.keyboard.press(key);
  await runFrames(page, 3);
  expect(await shipOf(page)).toEqual({ x: 265, y: 620 });
  expect(await page.evaluate(() => [demo.game.state.bombs, demo.game.mode])).toEqual([2, 'framemem']);
});

test('P pauses and resumes, and losing the focus pauses and lets go of the keys', async () => {
  const page = await open('?stress=0');
  await page.keyboard.press('Enter');
  await page.keyboard.press('p');
  await runFrames(page, 3);
  expect([await screenOf(page), (await stateOf(page)).ticks]).toEqual(['paused', 0]);
  await page.keyboard.press('p');
  await page.keyboard.down('ArrowLeft');
  await runFrames(page, 2);

  await page.evaluate(() => document.body.appendChild(document.createElement('iframe')).contentWindow?.focus());
  await runFrames(page, 3);
  expect([await screenOf(page), (await stateOf(page)).ticks]).toEqual(['paused', 2]);
  await page.getByRole('button', { name: 'Resume' }).click();
  await runFrames(page, 3);
  expect([await screenOf(page), (await shipOf(page)).x]).toEqual(['playing', 260]);
});

test('the mouse flies and fires while held, and its right button bombs', async () => {
  const page = await open('?stress=0');
  await page.locator('#title .main').click();
  await runFrames(page);
  const field = await page.locator('#field').boundingBox();
  await page.mouse.move(field.x + field.width / 4, field.y + field.height / 2);
  await page.mouse.down();
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await runFrames(page, 14, 5);
  const ship = await shipOf(page);
  expect(Math.hypot(ship.x - 135, ship.y - 360)).toBeLessThan(3);
  expect(await page.evaluate(() => [demo.game.storage.shots.count > 0, demo.game.state.bombs])).toEqual([true, 2]);
  await page.mouse.up();
  await page.mouse.move(field.x + 5, field.y + 5);
  await runFrames(page, 2);
  expect([await shipOf(page), await page.evaluate(() => demo.game.input.fire)]).toEqual([ship, false]);
});

test('a finger drags the ship from anywhere, while another bombs', async () => {
  const page = await open('?stress=0', { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await page.locator('#title .main').tap();
  await runFrames(page);
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { id: 1, x: 200, y: 200 });
  await touch('touchMove', { id: 1, x: 260, y: 160 });
  const bomb = await page.locator('#bomb-button').boundingBox();
  await touch('touchStart', { id: 1, x: 260, y: 160 }, { id: 2, x: bomb.x + 20, y: bomb.y + 20 });
  await runFrames(page, 8, 5);
  // The field is 360 wide here and 540 in the game.
  const ship = await shipOf(page);
  expect(Math.hypot(ship.x - (270 + 90), ship.y - (620 - 60))).toBeLessThan(2);
  expect(await page.evaluate(() => [demo.game.input.fire, demo.game.state.bombs])).toEqual([true, 2]);
  await touch('touchEnd');
  await page.getByRole('button', { name: 'Pause', exact: true }).first().tap();
  await runFrames(page);
  expect(await screenOf(page)).toBe('paused');
});

test('a gamepad starts, flies, fires, bombs and pauses', async () => {
  const page = await open('?stress=0');
  const hold = async (axes: number[], ...pressed: number[]) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
    await page.evaluate(`navigator.getGamepads = () => [null, ${JSON.stringify({ axes, buttons })}]`);
    await runFrames(page, 2);
  };
  await page.evaluate(() => dispatchEvent(new Event('gamepadconnected')));
  await hold([0.1, -0.15], 9);
  expect([await screenOf(page), await shipOf(page)]).toEqual(['playing', { x: 270, y: 620 }]);
  await hold([1, 0], 0);
  await hold([0, 0], 12, 5, 1);
  expect(await shipOf(page)).toEqual({ x: 280, y: 616 });
  expect(await page.evaluate(() => [demo.game.storage.shots.count, demo.game.state.bombs])).toEqual([4, 2]);
  await hold([0, 0], 9);
  expect(await screenOf(page)).toBe('paused');
  await hold([0, 0], 0);
  expect(await screenOf(page)).toBe('playing');
  await page.evaluate(() => dispatchEvent(new Event('gamepaddisconnected')));
  await runFrames(page);
  expect(await screenOf(page)).toBe('paused');
});
