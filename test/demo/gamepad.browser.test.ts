import { expect, test } from 'vitest';
import { nextScreen, runFrames, screenOf, shipOf, skipUntil, stateOf, useDemo } from './site.js';

const open = useDemo();
const [A, B, BUMPER, LEFT_TRIGGER, START, UP, DOWN] = [0, 1, 5, 6, 9, 12, 13];

async function openWithPad() {
  const page = await open('?seed=1&stress=0');
  const hold = async (axes: number[], ...pressed: number[]) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
    await page.evaluate(`navigator.getGamepads = () => [null, ${JSON.stringify({ axes, buttons })}]`);
    await runFrames(page, 2);
  };
  const tap = async (...buttons: number[]) => {
    for (const button of buttons) {
      await hold([0, 0], button);
      await hold([0, 0]);
    }
    return screenOf(page);
  };
  const focused = () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.innerText');
  await page.evaluate(() => dispatchEvent(new Event('gamepadconnected')));
  return { page, hold, tap, focused };
}

test('a gamepad starts, flies, fires, bombs and pauses', async () => {
  const { page, hold, tap } = await openWithPad();
  await hold([0.1, -0.15], START);
  expect([await screenOf(page), await shipOf(page)]).toEqual(['playing', { x: 270, y: 620 }]);
  await hold([1, 0], A);
  await hold([0, 0], UP, BUMPER, B);
  expect(await shipOf(page)).toEqual({ x: 280, y: 616 });
  expect(await page.evaluate(() => [demo.game.scene.shots.count, demo.game.state.bombs])).toEqual([4, 2]);
  expect([await tap(START), await tap(A)]).toEqual(['paused', 'playing']);
  await page.evaluate(() => dispatchEvent(new Event('gamepaddisconnected')));
  expect(await nextScreen(page)).toBe('paused');
});

test('the left trigger rewinds', async () => {
  const { page, hold, tap } = await openWithPad();
  await tap(START);
  await skipUntil(page, 'state.ticks === 99');
  await hold([0, 0], LEFT_TRIGGER);
  expect((await stateOf(page)).ticks).toBe(98);
});

test('the D-pad reaches every button of a menu, A presses it, and B goes back without a bomb', async () => {
  const { page, tap, focused } = await openWithPad();
  expect([await tap(DOWN, A), await tap(B)]).toEqual(['watching', 'title']);
  expect([await tap(A, START, B), (await stateOf(page)).bombs]).toEqual(['playing', 3]);
  await tap(START);
  const reached = [];
  for (let step = 0; step < 13; step++) {
    await tap(DOWN);
    reached.push(await focused());
  }
  expect(reached.join()).toBe(
    'Restart,How to play,Quit,Pause,Mute,framemem,heap objects,0,10k,100k,300k,1M,Resume Enter',
  );
  expect([await tap(DOWN, DOWN, DOWN, UP, A), await tap(DOWN, DOWN, A)]).toEqual(['guide', 'paused']);
});

test('in a menu the stick takes one step for each push, however it wobbles', async () => {
  const { hold, focused } = await openWithPad();
  for (const y of [0.7, 0.55, 0.7, 1]) await hold([0, y]);
  expect(await focused()).toBe('Watch the bot');
  for (const x of [0, -1]) await hold([x, 0]);
  expect(await focused()).toBe('Play Enter');
});
