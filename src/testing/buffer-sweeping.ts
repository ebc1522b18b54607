import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

type Collect = (options: { type: 'minor' }) => void;

const SWEEPING = 'concurrent-array-buffer-sweeping';
let collect = (globalThis as { gc?: Collect }).gc;

/** V8 gives its `gc` function to the contexts that are made while this flag is on. */
function exposeCollector(): Collect {
  setFlagsFromString('--expose-gc');
  const collector = runInNewContext('gc');
  setFlagsFromString('--no-expose-gc');
  return collector;
}

/**
 * Runs `measure` while dead buffers are freed only within collections, where their bytes can be counted. V8 otherwise
 * frees them on another thread, and the fall would hide as many new bytes.
 */
export function withoutBackgroundSweeping<Result>(measure: () => Result): Result {
  if (process.execArgv.includes(`--no-${SWEEPING}`)) return measure();
  collect ??= exposeCollector();
  setFlagsFromString(`--no-${SWEEPING}`);
  try {
    // A collection waits for the sweep that is still under way.
    collect({ type: 'minor' });
    return measure();
  } finally {
    setFlagsFromString(`--${SWEEPING}`);
  }
}
