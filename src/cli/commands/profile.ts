import type { Browser, Page } from 'playwright-core';
import type { Recording } from '../../profiler/index.js';
import { connectChrome, findOpenPage } from '../browser/connect.js';
import { within } from '../browser/deadline.js';
import { launchChrome } from '../browser/launch.js';
import { openPage } from '../browser/open.js';
import { loadScript } from '../browser/player.js';
import { Tab } from '../browser/tab.js';
import { CommandError } from '../errors.js';
import { claimFolder, PROFILE_FILES, saveRecording } from '../files.js';
import { measure, type Settings } from '../measure/measure.js';
import type { Announce } from '../measure/warm-up.js';
import {
  BUDGET_OPTIONS,
  parseCommand,
  readAddress,
  readBudgets,
  readDurations,
  readEndpoint,
  textsOption,
} from '../options.js';
import { Progress } from '../terminal/progress.js';
import { present } from './report.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const CLOSE_SECONDS = 5;

/** Which page to measure, and in which browser. */
interface Target {
  url?: URL;
  /** The address of a running browser, in place of a new one. */
  endpoint?: URL;
  headed: boolean;
  insecure: boolean;
  timeoutSeconds: number;
}

/** The first Ctrl-C ends the run and keeps what it measured. The second ends the process. */
function watchInterrupts(): AbortSignal {
  const interrupt = new AbortController();
  const reason = new CommandError('The run was interrupted. Let it finish, or shorten it with --seconds.');
  let firstAtMs = Number.NaN;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      // npm passes on the Ctrl-C that the terminal has already sent, so one key press can arrive twice.
      if (performance.now() - firstAtMs > 500) throw reason;
      firstAtMs = performance.now();
      interrupt.abort(reason);
    });
  }
  return interrupt.signal;
}

/** Measures the target. A browser and a tab that were already open are left so. */
async function measureTarget(target: Target, settings: Settings, announce: Announce): Promise<Recording> {
  const { url, endpoint, timeoutSeconds } = target;
  const interrupt = watchInterrupts();
  announce(endpoint ? 'Connecting to Chrome' : 'Starting Chrome');
  const chrome: { browser: Browser; page?: Page } = endpoint
    ? { browser: await connectChrome(endpoint, timeoutSeconds) }
    : await launchChrome(target.headed);
  const { browser } = chrome;
  let added: Page | undefined;
  try {
    const open = endpoint && findOpenPage(browser, url);
    if (endpoint && !open) added = await browser.contexts()[0].newPage();
    const page = (open ?? added ?? chrome.page) as Page;
    await page.bringToFront();
    const tab = await Tab.attach(page, timeoutSeconds, interrupt);
    if (url && !open) {
      announce('Loading the page');
      await openPage(tab, url, target.insecure);
    }
    return await measure(tab, settings, announce);
  } finally {
    const closing = Promise.resolve(added?.close()).finally(() => browser.close());
    await within(closing, CLOSE_SECONDS, Error).catch(() => undefined);
  }
}

export async function profile(args: string[]): Promise<number> {
  const options = {
    ...BUDGET_OPTIONS,
    seconds: { type: 'string' },
    warmup: { type: 'string' },
    timeout: { type: 'string' },
    headed: { type: 'boolean' },
    insecure: { type: 'boolean' },
    connect: { type: 'string' },
    script: { type: 'string' },
    click: { type: 'string', multiple: true },
    library: { type: 'string', multiple: true },
  } as const;
  const { operands, values, out } = parseCommand('profile', args, ['a URL'], options, 'connect');
  const { timeoutSeconds, ...durations } = readDurations(values);
  const budgets = readBudgets(values);
  const target = {
    url: operands.length > 0 ? readAddress(operands[0]) : undefined,
    endpoint: values.connect === undefined ? undefined : readEndpoint(String(values.connect)),
    headed: values.headed === true,
    insecure: values.insecure === true,
    timeoutSeconds,
  };
  const script = values.script === undefined ? {} : await loadScript(String(values.script));
  const settings = {
    ...durations,
    judgesLeaks: budgets.maxRetainedPerSecond !== undefined,
    libraries: textsOption(values, 'library'),
    player: { clicks: textsOption(values, 'click'), ...script },
  };
  await claimFolder(out, PROFILE_FILES);

  const progress = new Progress();
  const announce: Announce = (label, seconds) => progress.step(label, seconds);
  const recording = await measureTarget(target, settings, announce).finally(() => progress.end());
  const { findings, path } = await saveRecording(out, recording);
  return present(findings, budgets, out, path);
}
