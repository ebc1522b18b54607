import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { CommandError, firstLine } from '../errors.js';
import type { Tab } from './tab.js';

/** Keeps a `play` that returns at once from taking the whole processor. */
const REST_MS = 10;

/** Stands in for the person at the keyboard. */
export interface Player {
  /** Selectors of what to click first, in order. */
  clicks: string[];
  /** Runs once after the clicks, and the warm-up waits for it. */
  start?: (page: Page) => unknown;
  /** Runs again and again from then on, until the run ends. */
  play?: (page: Page) => unknown;
}

/** Reads the module that `--script` names. */
export async function loadScript(path: string): Promise<Pick<Player, 'start' | 'play'>> {
  const module = await import(pathToFileURL(resolve(path)).href).catch((error) => {
    throw new CommandError(`The script ${path} did not load (${firstLine(error)}). Give a JavaScript module.`);
  });
  // The exports of a CommonJS module arrive as its default one.
  const exported = typeof module.default === 'object' ? { ...module.default, ...module } : module;
  const [start, play] = [exported.start ?? exported.default, exported.play].map((it) =>
    typeof it === 'function' ? it : undefined,
  );
  if (start || play) return { start, play };
  throw new CommandError(`The script ${path} exports no function. Export start(page), play(page) or both.`);
}

function blaming(culprit: string): (error: unknown) => Promise<never> {
  return (error) =>
    Promise.reject(error instanceof CommandError ? error : new CommandError(`${culprit}: ${firstLine(error)}`));
}

/** Clicks and starts the game. */
export async function startGame(tab: Tab, { clicks, start }: Player): Promise<void> {
  const { page, timeoutSeconds } = tab;
  for (const selector of clicks) {
    const target = page.locator(selector).locator('visible=true').first();
    const missing = (): Error =>
      new CommandError(
        `--click "${selector}" found nothing visible and enabled in ${timeoutSeconds} s.${tab.errorHint} ` +
          'Check the selector, or raise --timeout.',
      );
    const clicking = async (): Promise<void> => {
      await target.waitFor({ timeout: 0 });
      while (await target.isDisabled({ timeout: 0 })) await tab.wait(0.1);
      // Games pulse and bob their buttons, and Playwright would wait for them to hold still.
      await tab.main.send('Animation.setPlaybackRate', { playbackRate: 0 });
      await target.click({ force: true, timeout: 0 });
      await tab.main.send('Animation.setPlaybackRate', { playbackRate: 1 });
    };
    await tab.inTime(clicking(), missing).catch(blaming(`--click "${selector}"`));
  }
  const late = (): Error =>
    new CommandError(
      `The script's start(page) did not end in ${timeoutSeconds} s. ` +
        'To play while the page is measured, export play(page) instead. Otherwise raise --timeout.',
    );
  await tab.inTime((async () => start?.(page))(), late).catch(blaming("The script's start(page) threw"));
}

/** Plays until `signal` aborts. A `play` that throws ends the run, since the game is no longer being played. */
export async function keepPlaying(tab: Tab, { play }: Player, signal: AbortSignal): Promise<void> {
  try {
    while (play && !signal.aborted && !tab.fault) {
      await play(tab.page);
      // Chrome puts input, and the frame after it, before other tasks. On a slow page, steady input leaves them no turn.
      do await sleep(REST_MS);
      while (tab.isAnswerOverdue);
    }
  } catch (error) {
    if (!signal.aborted) tab.fail(`The script's play(page) threw: ${firstLine(error)}`);
  }
}
