import { type Browser, chromium, type Page } from 'playwright-core';
import { MESA, SWIFTSHADER } from '../../src/cli/browser/launch.js';
import { findChrome } from '../../src/cli/find-chrome.js';

const WEBGPU = [
  ...SWIFTSHADER,
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

async function hasWebGl(browser: Browser) {
  const page = await browser.newPage();
  const found = await page.evaluate(() => document.createElement('canvas').getContext('webgl2') !== null);
  await page.close();
  return found;
}

/** Starts headless Chromium. `graphics` adds the flags that a machine without a GPU needs for that API. */
export async function launchChromium(graphics?: 'webgl' | 'webgpu', args: string[] = []): Promise<Browser> {
  const launch = (flags: string[]) =>
    chromium.launch({ executablePath: findChrome(), args: ['--disable-quic', ...flags, ...args] });
  if (graphics !== 'webgl') return launch(graphics ? WEBGPU : []);
  const browser = await launch(process.platform === 'linux' ? MESA : ['--enable-gpu']);
  if (await hasWebGl(browser)) return browser;
  await browser.close();
  return launch(SWIFTSHADER);
}

/** The page's console errors and uncaught exceptions, as a list that keeps filling. */
export function collectErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  return errors;
}
