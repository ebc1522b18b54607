import { createRequire } from 'node:module';
import type { BrowserType } from 'playwright-core';
import { CommandError } from '../errors.js';

/** The oldest release that the command has been run with. */
const OLDEST = '1.50.0';
const INSTALL = 'Run "npm install --save-dev playwright-core@latest"; it downloads no browser.';

/** The game's own copy of Playwright, which is an optional peer of any version. */
export async function loadChromium(): Promise<BrowserType> {
  let version: string;
  try {
    ({ version } = createRequire(import.meta.url)('playwright-core/package.json'));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    throw new CommandError(`"profile" drives Chrome through playwright-core, which is not installed. ${INSTALL}`);
  }
  if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) {
    throw new CommandError(`"profile" needs playwright-core ${OLDEST} or later, and found ${version}. ${INSTALL}`);
  }
  return (await import('playwright-core')).chromium;
}
