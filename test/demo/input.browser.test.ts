import { describe, expect, test } from 'vitest';
import { expectKeysToPlay } from './long-games.js';
import { centreOf, nextScreen, runFrames, screenOf, shipOf, skipUntil, stateOf, useDemo } from './site.js';

const open = useDemo();

test('real key presses score, and after a change of level die and restart', () => expectKeysToPlay(open, 600));

test('so do they through the whole level', { tags: 'soak' }, () => expectKeysToPlay(open, Number.POSITIVE_INFINITY));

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
  await page.locator('#paused .main').click();
  await runFrames(page, 3);
  expect([await screenOf(page), (await shipOf(page)).x]).toEqual(['playing', 260]);
});

test('the mouse flies and fires while held, and its right button bombs', async () => {
  const page = await open('?stress=0');
  await page.locator('#title .main:visible').click();
  await runFrames(page);
  const field = await page.locator('#field').boundingBox();
  await page.mouse.move(field.x + field.width / 4, field.y + field.height / 2);
  await page.mouse.down();
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await runFrames(page, 14, 5);
  const ship = await shipOf(page);
  expect(Math.hypot(ship.x - 135, ship.y - 360)).toBeLessThan(3);
  expect(await page.evaluate(() => [demo.game.scene.shots.count > 0, demo.game.state.bombs])).toEqual([true, 2]);
  await page.mouse.up();
  await page.mouse.move(field.x + 5, field.y + 5);
  await runFrames(page, 2);
  expect([await shipOf(page), await page.evaluate(() => demo.game.input.fire)]).toEqual([ship, false]);

  // The other way round: the left button counts from its press to its release, whatever the right one does.
  const firesAfter = async (action, button) => {
    await page.mouse[action]({ button });
    await runFrames(page, 2);
    return page.evaluate(() => demo.game.input.fire);
  };
  const steps = [
    ['down', 'right', false],
    ['down', 'left', true],
    ['up', 'right', true],
    ['down', 'right', true],
    ['up', 'left', false],
  ];
  for (const [action, button, fires] of steps) expect(await firesAfter(action, button)).toBe(fires);
  expect((await shipOf(page)).y).toBeLessThan(ship.y);
});

test.each([
  ['left', 'right'],
  ['right', 'left'],
])('the ship follows the mouse after a bomb, with %s pressed before %s', async (...buttons) => {
  const page = await open('?stress=0');
  await page.keyboard.press('Enter');
  await runFrames(page);
  const field = await page.locator('#field').boundingBox();
  const moveTo = (share) => page.mouse.move(field.x + field.width * share, field.y + field.height * 0.8, { steps: 3 });
  await moveTo(0.5);
  for (const button of buttons) await page.mouse.down({ button });
  await page.mouse.up({ button: 'right' });
  await moveTo(0.25);
  await runFrames(page, 8, 5);
  expect(Math.abs((await shipOf(page)).x - 135)).toBeLessThan(3);

  // A release over the HUD counts too.
  await page.mouse.move(630, 310, { steps: 3 });
  await page.mouse.up();
  await runFrames(page, 2);
  expect(await page.evaluate(() => demo.game.input.fire)).toBe(false);
});

test('a double click acts on one screen only', async () => {
  const page = await open('?stress=0');
  await page.keyboard.press('Enter');
  await page.keyboard.press('p');
  await runFrames(page);
  // Wherever the layout puts them, these two buttons now share a spot.
  await page.addStyleTag({
    content: '[data-action=quit], [data-action=watch] { position: absolute; top: 0; left: 0 }',
  });
  const { x, y } = await centreOf(page, '#paused [data-action=quit]');
  await page.mouse.move(x, y);
  for (const [clickCount, screen] of [
    [1, 'title'],
    [2, 'title'],
    [1, 'watching'],
  ]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    expect(await nextScreen(page)).toBe(screen);
  }
});

test('in a fight the keys fly the ship, whichever control has the focus', async () => {
  const page = await open('?stress=0');
  await page.keyboard.press('Enter');
  await runFrames(page);
  for (const control of ['#pause-button', '#mute-button', 'button[data-storage=heap]', '#hud button', '#hud .graph']) {
    const { x } = await shipOf(page);
    await page.locator(control).first().focus();
    await page.keyboard.down('Space');
    await runFrames(page);
    expect(await page.evaluate(() => demo.game.input.fire), control).toBe(true);
    await page.keyboard.up('Space');
    await page.locator(control).first().focus();
    await page.keyboard.press('ArrowLeft');
    expect([await nextScreen(page), (await shipOf(page)).x], control).toEqual(['playing', x - 5]);
  }
  const untouched = await page.evaluate(() => [demo.game.mode, demo.hud.collapsed]);
  expect([...untouched, await page.getAttribute('#mute-button', 'aria-pressed')]).toEqual(['framemem', false, 'false']);
});

test('Enter does what the screen says, and the hint goes when Tab chooses another button', async () => {
  const page = await open('?stress=0');
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    return [await nextScreen(page), await page.locator('#paused kbd').isVisible()];
  };
  await press('Enter');
  expect(await press('Tab', 'p')).toEqual(['paused', true]);
  expect(await press('Enter')).toEqual(['playing', false]);
  await press('p');
  expect(await press('Tab')).toEqual(['paused', true]);
  expect(await press('Tab', 'Tab')).toEqual(['paused', false]);
  expect(await press('Enter')).toEqual(['guide', false]);
  expect(await press('Escape')).toEqual(['paused', true]);
});

test('P and Space leave the result on screen', async () => {
  const page = await open('?seed=1&stress=0');
  await page.keyboard.press('Enter');
  await page.evaluate('demo.game.state.lives = 1');
  await skipUntil(page, 'state.lives === 0 && state.phaseTicks > 60');
  for (const key of ['p', 'Space']) await page.keyboard.press(key);
  expect(await nextScreen(page)).toBe('game-over');
});

const QWERTY = 'qwertyuiopasdfghjkl;zxcvbnm';
const AZERTY = 'azertyuiopqsdfghjklmwxcvbn,';
const RUSSIAN = 'йцукенгшщзфывапролджячсмить';

const KEYBOARDS = [
  { name: 'German', types: 'qwertzuiopasdfghjklöyxcvbnm', told: true, labels: 'WASDYXC' },
  { name: 'French', types: AZERTY, told: true, labels: 'ZQSDWXC' },
  { name: 'French', types: AZERTY, told: false, labels: 'WASDZXC' },
  { name: 'Dvorak', types: "',.pyfgcrlaoeuidhtns;qjkxbm", told: true, labels: ',AOE;QJ' },
  { name: 'Russian', types: RUSSIAN, printed: QWERTY, told: true, labels: 'WASDZXC' },
];

async function expectLabelledKeys(keyboard: (typeof KEYBOARDS)[number]) {
  const { types, printed = types, told, labels } = keyboard;
  const codes = [...QWERTY].map((letter) => (letter === ';' ? 'Semicolon' : `Key${letter.toUpperCase()}`));
  const layout = JSON.stringify(codes.map((code, place) => [code, types[place]]));
  const page = await open('?stress=0', {
    beforeLoad: `Keyboard.prototype.getLayoutMap = ${told ? `async () => new Map(${layout})` : 'undefined'}`,
  });
  expect((await page.locator('#title [data-keys]').allTextContents()).join('')).toBe(labels);

  const cdp = await page.context().newCDPSession(page);
  const press = async (label: string) => {
    const place = printed.indexOf(label.toLowerCase());
    for (const type of ['keyDown', 'keyUp']) {
      await cdp.send('Input.dispatchKeyEvent', { type, code: codes[place], key: types[place] });
    }
    await runFrames(page);
    const { moveX, moveY, fire, bomb, rewind } = await page.evaluate(() => ({ ...demo.game.input }));
    const done = { up: moveY < 0, left: moveX < 0, down: moveY > 0, right: moveX > 0, fire, bomb, rewind };
    return Object.keys(done).filter((action) => done[action]);
  };
  await page.keyboard.press('Enter');
  const actions = [];
  for (const label of `${labels}HMP`) actions.push(await press(label));
  expect(actions).toEqual([['up'], ['left'], ['down'], ['right'], ['fire'], ['bomb'], ['rewind'], [], [], []]);
  const muted = await page.getAttribute('#mute-button', 'aria-pressed');
  expect([await page.evaluate(() => demo.game.mode), muted, await screenOf(page)]).toEqual(['heap', 'true', 'paused']);
}

describe('each key does what the title says', () => {
  const title = 'on a $name keyboard (the browser tells its layout: $told)';
  test.each(KEYBOARDS.filter(({ name }) => name === 'French'))(title, expectLabelledKeys);
  test.each(KEYBOARDS.filter(({ name }) => name !== 'French'))(title, { tags: 'soak' }, expectLabelledKeys);
});
