import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findChrome } from '../../src/cli/find-chrome.js';
import { aptInstall, canUseApt } from './apt.js';
import { repoPath } from './site.js';

// Mesa draws instances several times faster than Chromium's own software renderer.
const DEBIAN_PACKAGES = [
  'chromium',
  'libegl-mesa0',
  'libgl1-mesa-dri',
  'libegl1',
  'libgles2',
  'fonts-dejavu-core',
  'openssl',
];
const PLAYWRIGHT_CLI = repoPath('node_modules/playwright-core/cli.js');

/** Makes sure that `findChrome()` finds a browser, in this process and in its children. */
export default function installChromium() {
  if (findChrome()) return;
  if (!existsSync(chromium.executablePath())) {
    if (canUseApt()) return aptInstall(DEBIAN_PACKAGES);
    execFileSync(process.execPath, [PLAYWRIGHT_CLI, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  }
  process.env.CHROME_PATH = chromium.executablePath();
}
