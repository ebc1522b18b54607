import type { Browser, BrowserType, LaunchOptions, Page } from 'playwright-core';
import { CommandError, firstLine } from '../errors.js';
import { findChrome } from '../find-chrome.js';
import { loadChromium } from './playwright.js';

const FLAGS = [
  // These make optimised code remember where each allocation came from, and keep neighbouring allocations apart.
  // Neither changes what is inlined or how many bytes are allocated.
  '--js-flags=--detailed-line-info --no-turbo-allocation-folding --no-maglev-allocation-folding',
  '--autoplay-policy=no-user-gesture-required',
  '--allow-insecure-localhost',
];
const GPU = ['--enable-gpu', '--ignore-gpu-blocklist'];
/** With no GPU, Mesa draws several times faster than Chrome's own software renderer. */
export const MESA = [...GPU, '--use-angle=gl-egl'];
export const SWIFTSHADER = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
/** Without these, a 2D canvas is drawn through the imitated GPU too, which is many times slower than plain Chrome. */
export const ONLY_FOR_WEBGL = [
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-rasterization',
  '--disable-gpu-compositing',
];
const VIEWPORT = { width: 1280, height: 720 };

export const isSoftware = (graphics: string): boolean => /llvmpipe|swiftshader|software/i.test(graphics);

export interface Chrome {
  browser: Browser;
  page: Page;
}

/** After a browser that the user chose or that is on the PATH come those that Playwright knows how to find. */
function programs(chromium: BrowserType): LaunchOptions[] {
  try {
    const executablePath = findChrome();
    if (executablePath) return [{ executablePath }];
  } catch (error) {
    throw new CommandError(firstLine(error));
  }
  return [{ channel: 'chrome' }, { channel: 'msedge' }, { executablePath: chromium.executablePath() }];
}

async function start(chromium: BrowserType, headed: boolean, flags: string[]): Promise<Browser> {
  for (const program of programs(chromium)) {
    const launch = (chromiumSandbox: boolean): Promise<Browser> =>
      chromium.launch({
        ...program,
        chromiumSandbox,
        headless: !headed,
        args: [...FLAGS, ...flags],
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
      if (/is not found|is not supported on|doesn't exist/.test(firstLine(error))) continue;
      if (headed && /X ?Server|\$DISPLAY/i.test((error as Error).message)) {
        throw new CommandError('There is no display for --headed. Leave it out, or run the command under xvfb-run.');
      }
      const name = program.executablePath ?? program.channel;
      throw new CommandError(`${name} did not start (${firstLine(error)}). Set CHROME_PATH to a Chrome that works.`);
    }
  }
  throw new CommandError('Found no Chrome, Chromium or Edge. Install one, or set CHROME_PATH to its program.');
}

function rendererName(): string {
  const gl = document.createElement('canvas').getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  return gl?.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER) ?? '';
}

/** Starts Chrome with a fresh profile, a blank page, and graphics flags that give it WebGL with or without a GPU. */
export async function launchChrome(headed: boolean): Promise<Chrome> {
  const chromium = await loadChromium();
  const attempt = async (flags: string[]): Promise<Chrome & { graphics: string }> => {
    const browser = await start(chromium, headed, flags);
    try {
      const page = await (await browser.newContext({ viewport: headed ? null : VIEWPORT })).newPage();
      return { browser, page, graphics: await page.evaluate(rendererName) };
    } catch (error) {
      await browser.close();
      throw new CommandError(`Chrome closed before it opened the page (${firstLine(error)}). Run the command again.`);
    }
  };
  // Headless Linux is mostly a server with no GPU. A wrong guess costs a second start.
  const expectsSoftware = process.platform === 'linux' && !headed;
  const flagsFor = (software: boolean): string[] => [
    ...(expectsSoftware ? MESA : GPU),
    ...(software ? ONLY_FOR_WEBGL : []),
  ];
  const first = await attempt(flagsFor(expectsSoftware));
  if (first.graphics && isSoftware(first.graphics) === expectsSoftware) return first;
  await first.browser.close();
  return attempt(first.graphics ? flagsFor(!expectsSoftware) : [...SWIFTSHADER, ...ONLY_FOR_WEBGL]);
}
