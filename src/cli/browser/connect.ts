import type { Browser, Page } from 'playwright-core';
import { CommandError, firstLine } from '../errors.js';
import { loadChromium } from './playwright.js';

/** Attaches to a Chrome that is already running. Closing the result only disconnects from it. */
export async function connectChrome(endpoint: URL, timeoutSeconds: number): Promise<Browser> {
  const chromium = await loadChromium();
  return chromium.connectOverCDP(endpoint.href, { timeout: timeoutSeconds * 1000, noDefaults: true }).catch((error) => {
    throw new CommandError(
      `Could not connect to ${endpoint} (${firstLine(error)}). Start Chrome or Electron with ` +
        '--remote-debugging-port=9222, or for Android run "adb forward tcp:9222 localabstract:chrome_devtools_remote".',
    );
  });
}

/** The open tab at `url`, or failing that below it. With no `url`, there must be exactly one tab to choose. */
export function findOpenPage(browser: Browser, url?: URL): Page | undefined {
  const all = browser.contexts().flatMap((context) => context.pages());
  const pages = all.filter((page) => !/^(about|chrome[\w-]*|devtools|edge):/.test(page.url()));
  const exact = pages.find((page) => page.url() === url?.href);
  const matches = exact ? [exact] : pages.filter((page) => page.url().startsWith(url?.href ?? ''));
  if (matches.length === 1 || (url && matches.length === 0)) return matches[0];
  if (matches.length === 0) throw new CommandError('That browser has no page open. Open the game, or give its URL.');
  const list = matches.map((page) => page.url()).join(', ');
  throw new CommandError(`That browser has ${matches.length} pages that could be the game. Give one's URL: ${list}`);
}
