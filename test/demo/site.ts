import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { SUB_PATH } from './build-once.js';

/** Small, because software GL is slow. */
const VIEWPORT = { width: 640, height: 320 };

/** Runs in the page. Frames then come only when a test asks, so no test depends on the machine's speed. */
function takeOverFrames() {
  // A ring, so that this adds no garbage to the page's.
  const waiting: FrameRequestCallback[] = new Array(256);
  let [requested, called] = [0, 0];
  let nowMs = 1000;
  const requestRealFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    waiting[requested % waiting.length] = callback;
    return ++requested;
  };
  performance.now = () => nowMs;
  window.runFrames = (frames: number, ticksEach: number) => {
    for (let frame = 0; frame < frames; frame++) {
      nowMs += (ticksEach * 1000) / 60;
      for (const due = requested; called < due; ) waiting[called++ % waiting.length](nowMs);
    }
  };
  // The same, but the browser shows each frame, and runs its other tasks in between.
  window.showFrames = (frames: number, ticksEach: number) =>
    new Promise((resolve) => {
      let left = frames;
      requestRealFrame(function show() {
        window.runFrames(1, ticksEach);
        if (--left > 0) requestRealFrame(show);
        else resolve(undefined);
      });
    });
}

/** Runs in the page. Without a GPU, drawing is most of a frame's cost. */
function skipDrawCalls() {
  for (const call of ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
}

export const runFrames = (page: Page, frames = 1, ticksEach = 1) => page.evaluate(`runFrames(${frames}, ${ticksEach})`);
export const stateOf = (page: Page) => page.evaluate(() => ({ ...demo.game.state }));
export const screenOf = (page: Page) => page.locator('body').getAttribute('data-screen');
export const shipOf = (page: Page) =>
  page.evaluate(() => {
    const { Body, player } = demo.game.scene;
    return { x: Body.x[player], y: Body.y[player] };
  });

export async function centreOf(page: Page, selector: string) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs a frame, which shows what the last input did. */
export async function nextScreen(page: Page) {
  await runFrames(page);
  return screenOf(page);
}

/** Ticks without drawing until `condition`, an expression over `state`, holds. Then shows a frame. */
export async function skipUntil(page: Page, condition: string) {
  await page.evaluate(`{
    const holds = ({ state }) => ${condition};
    for (let tick = 0; !holds(demo.game); tick++) {
      if (tick > 30000) throw new Error('The condition never held.');
      demo.game.tick();
    }
  }`);
  await runFrames(page);
}

interface OpenOptions extends BrowserContextOptions {
  beforeLoad?: string | (() => void);
  browser?: Browser;
  /** For a test that reads the canvas. Otherwise all of a frame runs but WebGL's draw calls. */
  draws?: boolean;
  /** Opens another tab there, which shares its storage. */
  context?: BrowserContext;
}

/** The demo as `npm run build:demo` makes it, served under a sub-path. Any console error fails the test. */
export function useDemo(chromiumArgs: string[] = []) {
  let server: Awaited<ReturnType<typeof preview>>;
  let shared: Browser;
  const opened: { page: Page; errors: string[] }[] = [];

  beforeAll(async () => {
    const where = { host: '127.0.0.1', port: 0 };
    server = await preview({
      configFile: false,
      appType: 'mpa',
      build: { outDir: inject('demoFolder') },
      preview: where,
    });
    shared = await launchChromium('webgl', [...ONLY_FOR_WEBGL, ...chromiumArgs]);
  });

  afterEach(async () => {
    const pages = opened.splice(0);
    for (const { page } of pages) await page.context().close();
    expect(pages.flatMap(({ errors }) => errors)).toEqual([]);
  });

  afterAll(async () => {
    await shared?.close();
    await server?.close();
  });

  const urlOf = (search: string) => `${server.resolvedUrls?.local[0]}${SUB_PATH}${search}`;

  async function open(search: string, how: OpenOptions = {}) {
    const { beforeLoad, browser = shared, context, draws, ...options } = how;
    const page = await (context ?? (await browser.newContext({ viewport: VIEWPORT, ...options }))).newPage();
    page.setDefaultTimeout(90_000);
    opened.push({ page, errors: collectErrors(page) });
    await page.addInitScript(takeOverFrames);
    if (!draws) await page.addInitScript(skipDrawCalls);
    if (beforeLoad) await page.addInitScript(beforeLoad);
    await page.goto(urlOf(search));
    await started(page);
    return page;
  }

  return Object.assign(open, { urlOf });
}

export async function started(page: Page) {
  await page.waitForFunction('window.demo || document.body.dataset.screen !== "loading"', null, { polling: 20 });
  await runFrames(page);
}
