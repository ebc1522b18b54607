import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import { CommandError, firstLine } from '../errors.js';
import { within } from './deadline.js';
import type { Chrome } from './launch.js';

const MAX_PAGE_ERRORS = 5;
const MAX_ERROR_LENGTH = 300;

/** The page that is measured. Once it crashes, hangs, closes or leaves, every call throws an error that says so. */
export class Tab {
  /** Uncaught errors and scripts that did not load, since the last navigation. */
  readonly errors = new Set<string>();
  navigations = 0;
  /** Navigations are followed until this is set, and end the run afterwards. */
  pinned = false;
  private readonly faults = new AbortController();

  static async attach({ browser, page }: Chrome, timeoutSeconds: number, interrupt: AbortSignal): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    const tab = new Tab(page, session, await browser.newBrowserCDPSession(), timeoutSeconds);
    interrupt.addEventListener('abort', () => tab.faults.abort(interrupt.reason));
    interrupt.throwIfAborted();
    await tab.send('Page.enable');
    return tab;
  }

  private constructor(
    readonly page: Page,
    readonly session: CDPSession,
    /** Outlives the page, so a trace can still be collected from it. */
    readonly browserSession: CDPSession,
    readonly timeoutSeconds: number,
  ) {
    setMaxListeners(0, this.faults.signal);
    page.on('crash', () => this.fail('The page crashed. Check whether it runs out of memory in a normal window.'));
    page.on('close', () => this.fail('The window was closed before the run ended. It closes by itself when done.'));
    page.on('pageerror', (error) => this.noteError(`${error.name || 'Error'}: ${error.message}`));
    page.on('requestfailed', (request) => {
      if (request.resourceType() === 'script') this.noteError(`The script ${request.url()} did not load`);
    });
    page.on('response', (response) => {
      const failed = response.status() >= 400 && response.request().resourceType() === 'script';
      if (failed) this.noteError(`The script ${response.url()} did not load`);
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.navigations++;
      if (!this.pinned) return this.errors.clear();
      this.fail(
        `The page navigated to ${frame.url} while it was measured. ` +
          'Profile the address where it ends up, or raise --warmup past the navigation.',
      );
    });
  }

  /** What ended the run early, if anything has. */
  get fault(): CommandError | undefined {
    return this.faults.signal.reason;
  }

  /** The page's first error as a sentence with a leading space, or nothing. */
  get errorHint(): string {
    const [first] = this.errors;
    return first ? ` Its first error was "${first}".` : '';
  }

  /** Ends the run. The first cause is the one that is kept and returned. */
  fail(message: string): CommandError {
    this.faults.abort(new CommandError(message));
    return this.faults.signal.reason;
  }

  private noteError(text: string): void {
    if (this.errors.size < MAX_PAGE_ERRORS) this.errors.add(text.slice(0, MAX_ERROR_LENGTH));
  }

  /** Waits for something that needs the page to be alive. */
  async answer<Result>(work: Promise<Result>): Promise<Result> {
    const hung = (): Error =>
      this.fail(`The page did not answer for ${this.timeoutSeconds} s. Look for an endless loop, or raise --timeout.`);
    try {
      return await within(work, this.timeoutSeconds, hung, this.faults.signal);
    } catch (error) {
      // A call fails a moment before the event that says why.
      if (!this.fault) await sleep(200);
      throw this.fault ?? error;
    }
  }

  readonly send: CDPSession['send'] = (method, params) => this.answer(this.session.send(method, params));

  async wait(seconds: number): Promise<void> {
    await sleep(seconds * 1000, undefined, { signal: this.faults.signal }).catch(() => Promise.reject(this.fault));
  }

  /** Runs an expression among the page's own globals, or in the given context, and returns its value as JSON. */
  async evaluate<Result>(expression: string, contextId?: number): Promise<Result> {
    const reply = await this.send('Runtime.evaluate', {
      expression,
      contextId,
      returnByValue: true,
      awaitPromise: true,
    });
    if (reply.exceptionDetails) throw new Error(reply.result.description ?? reply.exceptionDetails.text);
    return reply.result.value;
  }

  /** A context with the page's origin and rights, whose globals the page can neither see nor replace. */
  async isolatedContext(): Promise<number> {
    const frameId = (await this.send('Page.getFrameTree')).frameTree.frame.id;
    return (await this.send('Page.createIsolatedWorld', { frameId, worldName: 'framemem' })).executionContextId;
  }

  async open(url: URL): Promise<void> {
    const remedy = 'Check the address, and that its server is running.';
    const late = (): Error =>
      new CommandError(
        `${url} did not load in ${this.timeoutSeconds} s. Look for an endless loop, or raise --timeout.`,
      );
    const loading = this.page.goto(url.href, { waitUntil: 'commit', timeout: 0 }).then(async (response) => {
      const status = response?.status() ?? 0;
      if (status >= 400) throw new CommandError(`${url} answered with HTTP ${status}. ${remedy}`);
      await this.page.waitForLoadState('domcontentloaded', { timeout: 0 });
    });
    await within(loading, this.timeoutSeconds, late, this.faults.signal).catch((error) => {
      if (error instanceof CommandError) throw error;
      throw this.fault ?? new CommandError(`Could not open ${url} (${firstLine(error).split(' at ')[0]}). ${remedy}`);
    });
  }
}
