import { existsSync } from 'node:fs';
import type { Browser, BrowserType, Page } from 'playwright-core';
import { estimateRefreshHz } from '../../profiler/index.js';
import { CommandError, firstLine } from '../errors.js';
import { findChrome } from '../find-chrome.js';

/**
 * These make optimised code remember where each allocation came from, and keep neighbouring allocations apart.
 * Neither changes what is inlined or how many bytes are allocated.
 */
const V8_FLAGS = '--js-flags=--detailed-line-info --no-turbo-allocation-folding --no-maglev-allocation-folding';
const GPU = ['--enable-gpu', '--ignore-gpu-blocklist'];
/** With no GPU, Mesa draws several times faster than Chrome's own software renderer. */
export const MESA = [...GPU, '--use-angle=gl-egl'];
export const SWIFTSHADER = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const VIEWPORT = { width: 1280, height: 720 };

export interface Chrome {
  browser: Browser;
  /** Blank so far. */
  page: Page;
  /** The name of the WebGL renderer, or empty if there is none. */
  graphics: string;
  /** Measured on the blank page, since a slow game hides it. */
  refreshHz: number;
}

async function loadPlaywright(): Promise<BrowserType> {
  try {
    return (await import('playwright-core')).chromium;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new CommandError(
      '"profile" drives Chrome through playwright-core, which is not installed. ' +
        'Run "npm install --save-dev playwright-core"; it downloads no browser.',
    );
  }
}

function chromePath(chromium: BrowserType): string {
  let path: string;
  try {
    path = findChrome() ?? chromium.executablePath();
  } catch (error) {
    throw new CommandError(firstLine(error));
  }
  if (existsSync(path)) return path;
  throw new CommandError('Found no Chrome or Chromium. Install one, or set CHROME_PATH to its program.');
}

async function start(chromium: BrowserType, headed: boolean, flags: string[]): Promise<Browser> {
  const executablePath = chromePath(chromium);
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      headless: !headed,
      args: [V8_FLAGS, ...flags],
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  try {
    // Chrome cannot make its sandbox as root, nor in most containers.
    return await launch(process.getuid?.() !== 0).catch((error) =>
      /sandboxing failed|usable sandbox/i.test(error.message) ? launch(false) : Promise.reject(error),
    );
  } catch (error) {
    if (headed && /X ?Server|\$DISPLAY/i.test((error as Error).message)) {
      throw new CommandError('There is no display for --headed. Leave it out, or run the command under xvfb-run.');
    }
    throw new CommandError(
      `${executablePath} did not start (${firstLine(error)}). Set CHROME_PATH to a Chrome or Chromium that works.`,
    );
  }
}

function rendererName(): string {
  const gl = document.createElement('canvas').getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return gl?.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER) ?? '';
}

async function blankIntervalsMs(): Promise<number[]> {
  const timesMs: number[] = [];
  while (timesMs.length < 24) timesMs.push(await new Promise(requestAnimationFrame));
  return timesMs.slice(1).map((timeMs, index) => timeMs - timesMs[index]);
}

/** Starts Chrome with a fresh profile and the first set of graphics flags that gives it WebGL. */
export async function launchChrome(headed: boolean): Promise<Chrome> {
  const chromium = await loadPlaywright();
  const choices = process.platform === 'linux' && !headed ? [MESA, SWIFTSHADER] : [GPU, SWIFTSHADER];
  for (let choice = 0; ; choice++) {
    const browser = await start(chromium, headed, choices[choice]);
    try {
      const page = await browser.newPage({ viewport: headed ? null : VIEWPORT });
      const graphics = await page.evaluate(rendererName);
      if (graphics || choice === choices.length - 1) {
        return { browser, page, graphics, refreshHz: estimateRefreshHz(await page.evaluate(blankIntervalsMs)) || 60 };
      }
    } catch (error) {
      await browser.close();
      throw new CommandError(`Chrome closed before it opened the page (${firstLine(error)}). Run the command again.`);
    }
    await browser.close();
  }
}
