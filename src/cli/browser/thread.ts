import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright-core';

/** The part of a DevTools session that a worker's can offer too. */
export type Channel = Pick<CDPSession, 'send' | 'on'>;

/** Waits for an answer, and throws if it takes too long or the run has ended. */
type Wait = <Result>(work: Promise<Result>) => Promise<Result>;

/** The page's main thread or a worker. Each has a heap and scripts of its own. */
export class Thread {
  /** True once a worker has ended. */
  isGone = false;

  /** `id` and `name` are empty for the main thread. */
  constructor(
    readonly id: string,
    public name: string,
    readonly channel: Channel,
    private readonly wait: Wait,
  ) {}

  readonly send: CDPSession['send'] = (method, params) => this.wait(this.channel.send(method, params));

  /** Runs an expression among the thread's own globals, or in the given context, and returns its value as JSON. */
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
}

/** Playwright has no session for a worker, so its messages travel inside those of its parent's. */
export function channelThrough(parent: Channel, sessionId: string, onEnd: () => void): Channel {
  const events = new EventEmitter();
  const waiting = new Map<number, (reply: { result?: unknown; error?: { message: string } }) => void>();
  let lastId = 0;
  parent.on('Target.receivedMessageFromTarget', (received) => {
    if (received.sessionId !== sessionId) return;
    const message = JSON.parse(received.message);
    if (message.method) events.emit(message.method, message.params);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  parent.on('Target.detachedFromTarget', (detached) => {
    if (detached.sessionId !== sessionId) return;
    onEnd();
    for (const settle of waiting.values()) settle({ error: { message: 'the worker has ended' } });
  });
  const send = (method: string, params?: object): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      const message = JSON.stringify({ id, method, params });
      parent.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
    });
  return { send, on: events.on.bind(events) } as unknown as Channel;
}
