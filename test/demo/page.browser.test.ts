import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { Phase } from '../../demo/game/state.js';
import { ONLY_FOR_WEBGL, SWIFTSHADER } from '../../src/cli/browser/launch.js';
import { findChrome } from '../../src/cli/find-chrome.js';
import { launchChromium } from '../support/chromium.js';
import { expectCheckedWin } from './long-games.js';
import { nextScreen, runFrames, skipUntil, started, stateOf, useDemo } from './site.js';

const open = useDemo();

/** The canvas, read in the same task as the frame that draws it. No tick passes. */
async function pixelsOf(page: Page) {
  const url: string = await page.evaluate('runFrames(1, 0), canvas.toDataURL()');
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64')).data;
}

function shareThatDiffers(a: Buffer, b: Buffer) {
  return a.filter((value, index) => Math.abs(value - b[index]) > 48).length / a.length;
}

async function lose(page: Page) {
  await page.keyboard.press('Enter');
  await page.keyboard.down('Space');
  await runFrames(page);
  await page.keyboard.up('Space');
  await page.evaluate('demo.game.state.lives = 1');
  await skipUntil(page, 'state.lives === 0 && state.phaseTicks > 60');
  return (await stateOf(page)).score.toLocaleString('en-US');
}

test('the key and the buttons switch storage and stress, and the run and its picture carry on', async () => {
  const page = await open('?autoplay&stress=0', { draws: true });
  await skipUntil(page, `state.phase === ${Phase.Boss} && state.phaseTicks > 300`);
  const before = await stateOf(page);
  const pooled = await pixelsOf(page);
  await page.keyboard.press('h');
  // The sparks start afresh.
  expect(shareThatDiffers(pooled, await pixelsOf(page))).toBeLessThan(0.005);
  expect(await page.evaluate(() => demo.game.mode)).toBe('heap');
  expect(await stateOf(page)).toEqual(before);
  expect(await page.locator('#caption').innerText()).toContain('only sparks and dust');

  for (const mode of ['heap objects', 'framemem']) {
    await page.locator('#panel').getByRole('button', { name: mode }).click();
    await page.getByRole('button', { name: '100k' }).click();
    expect(await page.evaluate(() => demo.game.effects.particles.dustCount)).toBe(100_000);
    expect(shareThatDiffers(pooled, await pixelsOf(page))).toBeGreaterThan(0.01);
    expect(await page.locator('#panel [aria-pressed=true]').allInnerTexts()).toEqual([mode, '100k']);
  }
});

test('the last fight in checked mode ends on the victory screen', () => expectCheckedWin(open, true));

test('so does a whole game', { tags: 'soak' }, () => expectCheckedWin(open, false));

test.each([
  ['no-preference', true],
  ['reduce', false],
] as const)('with motion set to %s, a bomb shakes the screen: %s', async (reducedMotion, shakes) => {
  const page = await open('?stress=0', { reducedMotion });
  await page.keyboard.press('Enter');
  await page.keyboard.press('x');
  await runFrames(page, 2);
  expect(await page.evaluate('[demo.game.state.bombs, canvas.style.translate !== ""]')).toEqual([2, shakes]);
});

test('a game makes sound, and M silences it', async () => {
  const page = await open('?seed=1&stress=0', {
    beforeLoad: () => {
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) window.tap = connect.call(this, new AnalyserNode(this.context));
        return connect.call(this, target);
      };
    },
  });
  const audioIs = (state: string) => page.waitForFunction(`tap.context.state === '${state}'`, null, { polling: 20 });
  expect(await page.evaluate('window.tap')).toBeUndefined();
  await page.keyboard.press('Enter');
  await page.keyboard.down('Space');
  const isHeard = () => {
    window.runFrames(1, 1);
    const samples = new Float32Array(2048);
    tap.getFloatTimeDomainData(samples);
    return samples.some((sample) => Math.abs(sample) > 0.02);
  };
  await page.waitForFunction(isHeard, null, { polling: 20 });
  for (const state of ['suspended', 'running']) {
    await page.keyboard.press('m');
    await runFrames(page);
    await audioIs(state);
    expect(await page.locator('#mute-button').getAttribute('aria-pressed')).toBe(String(state === 'suspended'));
  }
});

test('the high score replaces a corrupt one, outlives a reload, and is not the bot’s', async () => {
  const page = await open('?seed=1&stress=0', {
    beforeLoad: () => {
      localStorage['framemem-demo-high-score'] ??= '{"1e999';
    },
  });
  const highScore = () => page.locator('#title .high-score').textContent();
  expect(await highScore()).toBe('High score 0');
  const score = await lose(page);
  expect(await page.locator('#game-over .high-score').textContent()).toBe('New high score');
  await page.reload();
  await started(page);
  await skipUntil(page, 'state.level === 2');
  await page.keyboard.press('Enter');
  await runFrames(page);
  expect(await highScore()).toBe(`High score ${score}`);
});

test('with storage blocked, the high score lasts for the visit', async () => {
  const page = await open('?seed=1&stress=0', {
    beforeLoad: () => {
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    },
  });
  const score = await lose(page);
  await page.keyboard.press('Escape');
  await runFrames(page);
  expect(await page.locator('#title .high-score').innerText()).toBe(`HIGH SCORE ${score}`);
});

test('bad parameters are named, as text, and the game runs', async () => {
  const page = await open('?stress=2000000&seed=<b>x</b>');
  expect((await page.locator('#problems').innerText()).split('\n')).toEqual([
    'Ignored seed=<b>x</b> in the address. Use a whole number from 0 to 999999999.',
    'Ignored stress=2000000 in the address. Use a whole number from 0 to 1000000.',
  ]);
  const field = await page.locator('#field').boundingBox();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  expect([await page.locator('#problems').count(), await page.locator('#field').boundingBox()]).toEqual([0, field]);
  await runFrames(page, 2);
  expect((await stateOf(page)).ticks).toBe(2);
});

test('with no WebGL the page says so', async () => {
  const browser = await launchChromium(undefined, ['--disable-3d-apis']);
  onTestFinished(() => browser.close());
  const page = await open('', { browser });
  expect(await page.locator('#no-webgl').innerText()).toContain('This game needs WebGL 2');
  expect(await page.locator('#no-webgl').isVisible()).toBe(true);
  expect(await page.locator('button:visible').count()).toBe(0);
});

test('a lost WebGL context stops the fight and says so, and it goes on when the context is back', async () => {
  const page = await open('?seed=1&stress=0&storage=heap', { draws: true });
  await page.keyboard.press('Enter');
  await skipUntil(page, 'state.ticks > 300');
  await page.keyboard.press('h');
  const [state, picture] = [await stateOf(page), await pixelsOf(page)];
  await page.evaluate(`window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')`);
  const cause = (event: string, call: string) =>
    page.evaluate(`new Promise((done) => { canvas.addEventListener('${event}', () => done()); loser.${call}(); })`);

  await cause('webglcontextlost', 'loseContext');
  for (const key of ['Enter', 'p', 'Escape', 'h', 'h']) {
    await page.keyboard.press(key);
    expect(await nextScreen(page), key).toBe('context-lost');
  }
  expect(await page.locator('#context-lost').innerText()).toContain('The game is paused');
  expect((await stateOf(page)).ticks).toBe(state.ticks);

  await cause('webglcontextrestored', 'restoreContext');
  expect(await nextScreen(page)).toBe('paused');
  expect(shareThatDiffers(picture, await pixelsOf(page))).toBeLessThan(0.001);
  await page.keyboard.press('Enter');
  expect([await nextScreen(page), (await stateOf(page)).ticks]).toEqual(['playing', state.ticks + 1]);
});

// Playwright tells every page that it is in front, so this one is driven by Puppeteer.
test('a switch to another tab pauses the fight and lets go of the keys', { tags: 'soak' }, async () => {
  const browser = await puppeteer.launch({
    executablePath: findChrome(),
    args: ['--no-sandbox', ...SWIFTSHADER, ...ONLY_FOR_WEBGL],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const until = (condition: string) => page.waitForFunction(condition, { polling: 20, timeout: 90_000 });
  await page.setViewport({ width: 500, height: 200 });
  await page.goto(open.urlOf('?stress=0'));
  await until('window.demo');
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowLeft');
  await until('demo.game.input.moveX < 0');

  await (await browser.newPage()).bringToFront();
  await until('document.hidden');
  const ticks = await page.evaluate('demo.game.state.ticks');
  await page.bringToFront();
  await until('document.body.dataset.screen === "paused"');
  expect(await page.evaluate('demo.game.state.ticks')).toBe(ticks);
  await page.keyboard.press('Enter');
  await until(`demo.game.state.ticks > ${ticks}`);
  expect(await page.evaluate('demo.game.input.moveX')).toBe(0);
});
