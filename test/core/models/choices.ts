import assert from 'node:assert/strict';
import type { Gauge } from 'framemem';

/** Picks a whole number below `bound`. A program is the sequence of its picks. */
export type Choose = (bound: number) => number;

/** Runs one random operation on the real thing and on a plain model of it, and throws if they differ. */
export type Model = (checked: boolean) => (choose: Choose) => void;

export function seededChoices(seed: number): Choose {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
}

export const pick = <Item>(choose: Choose, items: readonly Item[]) => items[choose(items.length)];

/** The call must throw `error` and leave the allocator's figures alone. The caller's next check covers the contents. */
export function assertRefused(gauge: Gauge, error: new () => Error, call: () => unknown) {
  const before = [gauge.used, gauge.peak];
  assert.throws(call, error);
  assert.deepEqual([gauge.used, gauge.peak], before);
}

export function assertFilled(bytes: Uint8Array, from: number, to: number, value: number) {
  for (let at = from; at < to; at++) {
    if (bytes[at] !== value) assert.fail(`byte ${at} is ${bytes[at]}, not ${value}`);
  }
}
