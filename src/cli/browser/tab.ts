import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page, Request, Response } from 'playwright-core';
import { CommandError } from '../errors.js';
import { scriptName } from '../sources/owners.js';
import { within } from './deadline.js';
import { type Channel, channelThrough, Thread } from './thread.js';

const MAX_PAGE_ERRORS = 5;
const MAX_ERROR_LENGTH = 300;
const IN_FRONT_SECONDS = 0.1;
const DETACH_SECONDS = 5;
const SLOWED_PATIENCE = 6;
const OVERDUE_MS = 500;
/** A browser refuses sound until the player has clicked, and the game runs on without it. */
const BLOCKED_AUTOPLAY = /play\(\) (failed because the user didn't interact|can only be initiated by a user gesture)/;

/** The page that is measured. Once it crashes, hangs, closes or leaves, every call throws an error that says so. */
export class Tab {
  readonly main: Thread;
  /** Every worker that the page has had since the tab was attached. */
  readonly workers: Thread[] = [];
  /** The DevTools ids of the page and its iframes. */
  readonly frameIds = new Set<string>();
  /** Uncaught errors and scripts that did not load, since the last navigation. */
  readonly errors = new Set<string>();
  navigations = 0;
  /** Navigations are followed until this is set, and end the run afterwards. */
  pinned = false;
  /** How many threads the command has made many times slower, which earns them more time to answer. */
  slowedThreads = 0;
  private address: string;
  private readonly faults = new AbortController();
  /** The calls that the page has yet to answer, and when each was made. */
  private readonly askedAtMs = new Map<Promise<unknown>, number>();
  private readonly pageListeners = {
    crash: () => this.fail('The page crashed. Check whether it runs out of memory in a normal window.'),
    close: () => this.fail('The window was closed before the run ended. Leave it open until the command is done.'),
    popup: (popup: Page) => this.stayInFrontOf(popup),
    pageerror: (error: Error) => this.notePageError(error),
    requestfailed: (request: Request) => this.noteFailure(request),
    response: (response: Response) => response.status() >= 400 && this.noteFailure(response.request()),
  };

  static async attach(page: Page, timeoutSeconds: number, interrupt?: AbortSignal): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    const browserSession = (await page.context().browser()?.newBrowserCDPSession()) ?? session;
    const tab = new Tab(page, session, browserSession, timeoutSeconds);
    interrupt?.addEventListener('abort', () => tab.faults.abort(interrupt.reason));
    interrupt?.throwIfAborted();
    await tab.main.send('Page.enable');
    for (const trees = [(await tab.main.send('Page.getFrameTree')).frameTree]; trees.length > 0; trees.shift()) {
      tab.frameIds.add(trees[0].frame.id);
      trees.push(...(trees[0].childFrames ?? []));
    }
    await tab.answer(tab.watchWorkersOf(session));
    return tab;
  }

  private constructor(
    readonly page: Page,
    private readonly session: CDPSession,
    /** Outlives the page, so a trace can still be collected from it. */
    readonly browserSession: CDPSession,
    readonly timeoutSeconds: number,
  ) {
    this.address = page.url();
    this.main = new Thread('', '', session, (work) => this.answer(work));
    setMaxListeners(0, this.faults.signal);
    for (const [event, listener] of Object.entries(this.pageListeners)) page.on(event as never, listener as never);
    session.on('Page.frameAttached', ({ frameId }) => this.frameIds.add(frameId));
    session.on('Page.frameNavigated', ({ frame }) => {
      this.frameIds.add(frame.id);
      if (frame.parentId) return;
      this.navigations++;
      if (!this.pinned) {
        this.address = frame.url + (frame.urlFragment ?? '');
        return this.errors.clear();
      }
      this.fail(
        `The page navigated to ${frame.url} while it was measured. ` +
          'Profile the address where it ends up, or raise --warmup past the navigation.',
      );
    });
  }

  /** The address of the page that is measured, without any password. It stays the same once the tab is pinned. */
  get url(): string {
    return Object.assign(new URL(this.address), { username: '', password: '' }).href;
  }

  /** The main thread, and the workers that are still running. */
  get threads(): Thread[] {
    return [this.main, ...this.workers.filter(({ isGone }) => !isGone)];
  }

  /** What ended the run early, if anything has. */
  get fault(): CommandError | undefined {
    return this.faults.signal.reason;
  }

  get isAnswerOverdue(): boolean {
    return [...this.askedAtMs.values()].some((atMs) => performance.now() - atMs > OVERDUE_MS);
  }

  /** The page's first error as a sentence with a leading space, or nothing. */
  get errorHint(): string {
    const [first] = this.errors;
    return first ? ` Its first error was "${first}".` : '';
  }

  notePageError({ name, message }: Error): void {
    if (!BLOCKED_AUTOPLAY.test(message)) this.noteError(`${name || 'Error'}: ${message}`);
  }

  /** Ends the run. The first cause is the one that is kept and returned. */
  fail(message: string): CommandError {
    this.faults.abort(new CommandError(message));
    return this.faults.signal.reason;
  }

  /** Waits for `work` for as long as the timeout allows, unless the run ends first. */
  inTime<Result>(work: Promise<Result>, late: () => Error): Promise<Result> {
    return within(work, this.timeoutSeconds * (this.slowedThreads > 0 ? SLOWED_PATIENCE : 1), late, this.faults.signal);
  }

  /** Waits for something that needs the page to be alive. */
  async answer<Result>(work: Promise<Result>): Promise<Result> {
    const remedy = 'Look for an endless loop, in the page or in play(page), or raise --timeout.';
    const hung = (): Error => this.fail(`The page did not answer for ${this.timeoutSeconds} s. ${remedy}`);
    this.askedAtMs.set(work, performance.now());
    try {
      return await this.inTime(work, hung);
    } catch (error) {
      // A call fails a moment before the event that says why.
      if (!this.fault) await sleep(200);
      throw this.fault ?? error;
    } finally {
      this.askedAtMs.delete(work);
    }
  }

  async wait(seconds: number): Promise<void> {
    await sleep(seconds * 1000, undefined, { signal: this.faults.signal }).catch(() => Promise.reject(this.fault));
  }

  /** A context with the page's origin and rights, whose globals the page can neither see nor replace. */
  async isolatedContext(): Promise<number> {
    const frameId = (await this.main.send('Page.getFrameTree')).frameTree.frame.id;
    return (await this.main.send('Page.createIsolatedWorld', { frameId, worldName: 'framemem' })).executionContextId;
  }

  /** A shared worker is no page's child, so those of the page's origin are taken to be its own. */
  async addSharedWorkers(): Promise<void> {
    const { targetInfo: own } = await this.main.send('Target.getTargetInfo');
    const { targetInfos } = await this.answer(this.browserSession.send('Target.getTargets'));
    for (const target of targetInfos) {
      if (target.type !== 'shared_worker' || target.browserContextId !== own.browserContextId) continue;
      if (new URL(target.url).origin !== new URL(own.url).origin) continue;
      if (this.workers.some(({ id }) => id === target.targetId)) continue;
      const attaching = this.browserSession.send('Target.attachToTarget', { targetId: target.targetId });
      this.addWorker(this.browserSession, (await this.answer(attaching)).sessionId, target);
    }
  }

  /** Leaves the page running as it was. Ending a session turns off all that was turned on through it. */
  async detach(): Promise<void> {
    for (const [event, listener] of Object.entries(this.pageListeners))
      this.page.off(event as never, listener as never);
    const detaching = Promise.allSettled([this.session.detach(), this.browserSession.detach()]);
    await within(detaching, DETACH_SECONDS, Error).catch(() => undefined);
  }

  /** A page behind another draws no frames, and a popup comes forward again each time that it is reused. */
  private async stayInFrontOf(popup: Page): Promise<void> {
    try {
      do {
        await this.main.send('Page.bringToFront');
        await this.wait(IN_FRONT_SECONDS);
      } while (!popup.isClosed());
    } catch {
      // The run has ended.
    }
  }

  private watchWorkersOf(parent: Channel): Promise<unknown> {
    parent.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      if (targetInfo.type === 'worker') this.addWorker(parent, sessionId, targetInfo);
    });
    return parent.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  }

  private addWorker(parent: Channel, sessionId: string, { targetId, url }: { targetId: string; url: string }): void {
    const channel = channelThrough(parent, sessionId, () => Object.assign(worker, { isGone: true }));
    const late = (): Error => new Error(`it did not answer for ${this.timeoutSeconds} s`);
    const worker = new Thread(targetId, scriptName(url), channel, (work) => this.inTime(work, late));
    this.workers.push(worker);
    // It goes by its script, unless it was given a name.
    const naming = channel.send('Runtime.evaluate', { expression: 'self.name' }).then(({ result }) => {
      if (result.type === 'string' && result.value) worker.name = result.value;
    });
    void Promise.allSettled([naming, this.watchWorkersOf(channel)]);
  }

  private noteFailure(request: Request): void {
    if (request.resourceType() === 'script') this.noteError(`The script ${request.url()} did not load`);
  }

  private noteError(text: string): void {
    if (this.errors.size < MAX_PAGE_ERRORS) this.errors.add(text.slice(0, MAX_ERROR_LENGTH));
  }
}
