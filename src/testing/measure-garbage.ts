import { getHeapSpaceStatistics } from 'node:v8';
import { requireKnownOptions } from '../core/options.js';
import { withoutBackgroundSweeping } from './buffer-sweeping.js';
import { bytesPerCall, callRepeatedly, countBytes, type GarbageMeasurement } from './count-bytes.js';
import { callWithin, startStopwatch } from './time-limit.js';

/** With neither option, a function is warmed until it stops allocating, within a few seconds. */
export interface MeasureGarbageOptions {
  /** Calls before measuring, so that V8 optimises the code. 2,000 by default. */
  warmupCalls?: number;
  /** Calls that are measured. 1,000 by default. */
  calls?: number;
}

const WARMUP_CALLS = 2000;
const CALLS = 1000;
/** The smallest object takes 16 bytes, so less than this per call is noise or rare. */
export const NEGLIGIBLE_BYTES = 1;
/** V8 keeps notes on the heap as it compiles, so such a round shows bytes that do not recur. */
const ROUNDS_WITHOUT_COMPILING = 5;
const MOST_ROUNDS = 20;
/** A slow function's warm-up ends after this long in each round, and no round begins after `LAST_ROUND_MS`. */
const WARMUP_MS = 700;
const LAST_ROUND_MS = 2000;

interface Round {
  measurement: GarbageMeasurement;
  /** Calls so far, if time ran out before the usual warm-up was done. */
  cutShortAfter?: number;
}

const hasCounts = ({ warmupCalls, calls }: MeasureGarbageOptions): boolean =>
  warmupCalls !== undefined || calls !== undefined;

function countedRound(
  body: () => unknown,
  { warmupCalls = WARMUP_CALLS, calls = CALLS }: MeasureGarbageOptions,
): Round {
  if (!Number.isInteger(warmupCalls) || warmupCalls < 0 || !Number.isInteger(calls) || calls < 1) {
    throw new RangeError(
      `warmupCalls must be a whole number from 0, and calls one from 1, not ${warmupCalls} and ${calls}.`,
    );
  }
  callRepeatedly(body, warmupCalls);
  return { measurement: countBytes(body, calls) };
}

function* countedRounds(body: () => unknown, options: MeasureGarbageOptions): Generator<Round> {
  for (let round = 0; round < MOST_ROUNDS; round++) yield countedRound(body, options);
}

function* timedRounds(body: () => unknown): Generator<Round> {
  const spentMs = startStopwatch();
  let made = 0;
  for (let round = 0; round < MOST_ROUNDS && (round < 2 || spentMs() < LAST_ROUND_MS); round++) {
    const warmupCalls = callWithin(body, WARMUP_CALLS, WARMUP_MS);
    const calls = Math.ceil((warmupCalls * CALLS) / WARMUP_CALLS);
    made += warmupCalls + calls;
    yield { measurement: countBytes(body, calls), cutShortAfter: made < WARMUP_CALLS ? made : undefined };
  }
}

const codeBytes = (): number | undefined =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'code_space')?.space_used_size;

function bestOf(rounds: Iterable<Round>, limitBytes: number): Round {
  const measurements: GarbageMeasurement[] = [];
  let cutShortAfter: number | undefined;
  let roundsLeft = ROUNDS_WITHOUT_COMPILING;
  let lastCodeBytes = codeBytes();
  for (const round of rounds) {
    measurements.push(round.measurement);
    cutShortAfter = round.cutShortAfter;
    if (bytesPerCall(round.measurement) <= limitBytes) return round;
    if (codeBytes() === lastCodeBytes && --roundsLeft === 0) break;
    lastCodeBytes = codeBytes();
  }
  return { measurement: measurements.sort((a, b) => bytesPerCall(a) - bytesPerCall(b))[0], cutShortAfter };
}

/** Warms and measures `body` until a round is within `limitBytes`. If none is, it returns the least that was seen. */
export const measureUntil = (body: () => unknown, limitBytes: number, options: MeasureGarbageOptions): Round =>
  withoutBackgroundSweeping(() =>
    bestOf(hasCounts(options) ? countedRounds(body, options) : timedRounds(body), limitBytes),
  );

/**
 * Measures what one call of a synchronous function allocates once warm. Needs no Node flags. With no options it measures
 * just as `assertNoGarbage` does. With either option, it makes exactly `warmupCalls` and then `calls` calls.
 */
export function measureGarbage(body: () => unknown, options: MeasureGarbageOptions = {}): GarbageMeasurement {
  requireKnownOptions('measureGarbage()', options, ['warmupCalls', 'calls']);
  return measureUntil(body, hasCounts(options) ? Number.POSITIVE_INFINITY : NEGLIGIBLE_BYTES, options).measurement;
}
