import { callRepeatedly } from './count-bytes.js';

/** V8 inlines nothing through a proxy, so heap samples always show this loop as a frame of its own. */
const callInOwnFrame = new Proxy(callRepeatedly, {});

/** Returns a reader of the time spent since now. Waiting for a busy machine's processor does not count. */
export function startStopwatch(): () => number {
  const startMs = performance.now();
  const startUsage = process.cpuUsage();
  return () => {
    const { user, system } = process.cpuUsage(startUsage);
    return Math.min(performance.now() - startMs, (user + system) / 1000);
  };
}

/** Calls `body` at least once, and up to `most` times while within `limitMs`. Returns the number of calls. */
export function callWithin(body: () => unknown, most: number, limitMs: number): number {
  const spentMs = startStopwatch();
  let made = 0;
  do {
    const batch = Math.min(most - made, 1 + (made >> 2));
    callInOwnFrame(body, batch);
    made += batch;
  } while (made < most && spentMs() < limitMs);
  return made;
}
