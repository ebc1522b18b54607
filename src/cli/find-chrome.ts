import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome', 'chrome.exe'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Looks where Playwright does not: at `CHROME_PATH`, on the `PATH`, and in both of a Mac's folders of applications.
 * Throws if `CHROME_PATH` is wrong.
 */
export function findChrome(env: NodeJS.ProcessEnv = process.env): string | undefined {
  if (env.CHROME_PATH) {
    if (isProgram(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new Error(`CHROME_PATH is "${env.CHROME_PATH}", which is not a program. Correct it, or unset it.`);
  }
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), '/snap/bin'];
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  const apps = MAC_APPS.flatMap((app) =>
    ['/', env.HOME ?? homedir()].map((root) => join(root, 'Applications', `${app}.app`, 'Contents', 'MacOS', app)),
  );
  return [...onPath, ...apps].find(isProgram);
}
