import type { Page } from 'playwright-core';
import { Tab } from '../cli/browser/tab.js';
import { type Budgets, LIMITS } from '../cli/budgets.js';
import { claimFolder, PROFILE_FILES, REPORT_FILE, saveRecording, writeOutput } from '../cli/files.js';
import { judge } from '../cli/findings/gate.js';
import { reportPage } from '../cli/html/report.js';
import { measure } from '../cli/measure/measure.js';
import { DURATIONS } from '../cli/options.js';
import type { AllocatingFunction, Leak, Profile } from '../cli/profile-data.js';
import { summaryText } from '../cli/terminal/summary.js';
import { requireKnownOptions } from '../core/options.js';
import type { Statistics } from '../profiler/index.js';

/** The options of `framemem profile`, with the same defaults. Sizes are in bytes. */
export interface ProfileOptions extends Budgets {
  seconds?: number;
  warmup?: number;
  timeout?: number;
  /** The folder for `recording.json` and `report.html`. */
  out?: string;
  /** Globs of files that are not the game's own. */
  library?: string[];
  /** Called again and again while the page is measured. */
  play?(page: Page): unknown;
}

export interface PageProfile {
  /** Heap and buffers together, with the page's workers. */
  bytesPerFrame: number;
  bytesPerSecond: number;
  retainedBytesPerSecond: number;
  statistics: Statistics;
  /** The largest first. */
  functions: AllocatingFunction[];
  leaks: Leak[];
  /** What the command would print. */
  summary: string;
  reportPath: string;
}

const OPTIONS = ['seconds', 'warmup', 'timeout', 'out', 'library', 'play', 'allowPageErrors', ...LIMITS] as const;

function requireBetween(name: string, value: unknown, least: number, most: number): void {
  if (value === undefined || (typeof value === 'number' && value >= least && value <= most)) return;
  throw new RangeError(`profilePage: ${name} must be a number from ${least} to ${most}, not ${JSON.stringify(value)}.`);
}

/**
 * Profiles a page of Chromium as it is now, writes its report, and leaves it running. Rejects if the page is over a
 * budget, with the summary as the message, or if it could not be measured.
 */
export async function profilePage(page: Page, options: ProfileOptions = {}): Promise<PageProfile> {
  requireKnownOptions('profilePage', options, OPTIONS);
  const [seconds, warmupSeconds, timeoutSeconds] = (['seconds', 'warmup', 'timeout'] as const).map((name) => {
    const { least, most, usual } = DURATIONS[name];
    requireBetween(name, options[name], least, most);
    return options[name] ?? usual;
  });
  for (const name of LIMITS) requireBetween(name, options[name], 0, Number.POSITIVE_INFINITY);
  const { out = 'framemem-profile', library = [], play } = options;
  await claimFolder(out, PROFILE_FILES);

  const settings = {
    seconds,
    warmupSeconds,
    judgesLeaks: options.maxRetainedPerSecond !== undefined,
    libraries: [library].flat(),
    player: { clicks: [], play },
  };
  const tab = await Tab.attach(page, timeoutSeconds);
  // Playwright keeps the errors from before the tab was attached, since its release 1.56.
  for (const error of (await page.pageErrors?.()) ?? []) tab.notePageError(error);
  const recording = await measure(tab, settings, () => undefined).finally(() => tab.detach());

  const { findings } = await saveRecording(out, recording);
  const { checks, obstacle } = judge(findings, options);
  const reportPath = await writeOutput(out, REPORT_FILE, await reportPage(findings, checks));
  const summary = summaryText(findings, checks);
  const failure = obstacle ?? (checks.some(({ outcome }) => outcome === 'over') && 'The page is over its budget.');
  if (failure) throw new Error(`${failure}\n${summary}\n\nThe report is ${reportPath}`);
  const { bytesPerFrame, bytesPerSecond, statistics } = findings;
  const { retainedBytesPerSecond, functions, leaks } = findings.profile as Profile;
  return { bytesPerFrame, bytesPerSecond, retainedBytesPerSecond, statistics, functions, leaks, summary, reportPath };
}
