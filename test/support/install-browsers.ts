import { provideFirefox } from '../hud/firefox.js';
import installChromium from './install-chromium.js';

/** Runs before any test file, since two that ran an installer at once would clash. */
export default function installBrowsers() {
  installChromium();
  process.env.FIREFOX_PATH = provideFirefox();
}
