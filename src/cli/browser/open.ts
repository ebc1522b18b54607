import { CommandError, firstLine } from '../errors.js';
import type { Tab } from './tab.js';

const isLoopback = ({ hostname }: URL): boolean => /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Loads a page. A certificate that Chrome does not trust is accepted on this machine, and elsewhere if `insecure`. */
export async function openPage(tab: Tab, url: URL, insecure: boolean): Promise<void> {
  const remedy = 'Check the address, and that its server is running.';
  const late = (): Error =>
    new CommandError(`${url} did not load in ${tab.timeoutSeconds} s. Look for an endless loop, or raise --timeout.`);
  const { channel } = tab.main;
  let distrusted = '';
  channel.on('Security.certificateError', ({ eventId, requestURL, errorType }) => {
    const action = insecure || isLoopback(new URL(requestURL)) ? 'continue' : 'cancel';
    if (action === 'cancel') distrusted = `${requestURL} (${errorType})`;
    channel.send('Security.handleCertificateError', { eventId, action }).catch(() => undefined);
  });
  await tab.main.send('Security.enable');
  await tab.main.send('Security.setOverrideCertificateErrors', { override: true });
  const loading = tab.page.goto(url.href, { waitUntil: 'commit', timeout: 0 }).then(async (response) => {
    const status = response?.status() ?? 0;
    if (status >= 400) throw new CommandError(`${url} answered with HTTP ${status}. ${remedy}`);
    await tab.page.waitForLoadState('domcontentloaded', { timeout: 0 });
  });
  await tab.inTime(loading, late).catch((error) => {
    if (error instanceof CommandError) throw error;
    const [cause] = firstLine(error).split(' at ');
    if (!distrusted) throw tab.fault ?? new CommandError(`Could not open ${url} (${cause}). ${remedy}`);
    throw new CommandError(
      `Chrome does not trust the certificate of ${distrusted}. If the server is yours, pass --insecure.`,
    );
  });
}
