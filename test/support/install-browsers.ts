import { findChrome } from '../../src/cli/find-chrome.js';
import { provideFirefox } from '../hud/firefox.js';
import installChromium from './install-chromium.js';
import { repoPath } from './site.js';

/** Runs before any test file, since two that ran an installer at once would clash. */
export default function installBrowsers() {
  installChromium();
  process.env.FIREFOX_PATH = provideFirefox();
  if (process.platform === 'win32') return;
  process.env.FULL_CHROME_PATH ??= findChrome();
  process.env.CHROME_PATH = repoPath('test/support/lean-chrome.sh');
}
