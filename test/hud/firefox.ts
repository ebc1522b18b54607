import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { aptInstall, canUseApt } from '../support/apt.js';
import { repoPath } from '../support/site.js';

function findFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return [
    ...['firefox-esr', 'firefox'].flatMap((command) => folders.map((folder) => join(folder, command))),
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    join(process.env.PROGRAMFILES ?? '', 'Mozilla Firefox', 'firefox.exe'),
  ].find(existsSync);
}

function installFirefox() {
  if (canUseApt()) {
    aptInstall(['firefox-esr']);
    return findFirefox();
  }
  // Puppeteer's installer keeps what it has downloaded before, and prints the program's path.
  const installer = repoPath('node_modules/@puppeteer/browsers/lib/cjs/main-cli.js');
  const args = ['install', 'firefox@stable', '--path', repoPath('node_modules/.cache/firefox'), '--format', '{{path}}'];
  return execFileSync(process.execPath, [installer, ...args], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .at(-1);
}

/** The Firefox at `FIREFOX_PATH`, or an installed one, or else one that it installs. */
export const provideFirefox = () => process.env.FIREFOX_PATH || findFirefox() || installFirefox();

export const launchFirefox = () =>
  puppeteer.launch({
    browser: 'firefox',
    executablePath: provideFirefox(),
    timeout: 120_000,
  });
