import * as framemem from 'framemem';
import { digestOf, workOf } from './work.js';

const WARMUP_CALLS = 1000;
const CALLS = 25;

/** The heap bytes for each call of each step. The page's young generation is large enough that nothing is collected. */
function bytesPerCall(kind: string) {
  const { work, control } = workOf(framemem, kind);
  const stretch = (step) => {
    const before = performance.memory.usedJSHeapSize;
    for (let call = 0; call < CALLS; call++) step();
    return (performance.memory.usedJSHeapSize - before) / CALLS;
  };
  const measure = (step) => {
    for (let call = 0; call < WARMUP_CALLS; call++) step();
    gc({ type: 'minor' });
    // V8's compiled code falls into some stretches, but garbage would be in all.
    return Math.min(...Array.from({ length: 8 }, () => stretch(step)));
  };
  return Object.fromEntries(Object.entries({ ...work, control }).map(([name, step]) => [name, measure(step)]));
}

Object.assign(globalThis, { digestOf: (kind: string) => digestOf(framemem, kind), bytesPerCall });
