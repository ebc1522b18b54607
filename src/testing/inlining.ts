import type { Debugger, Runtime, Session } from 'node:inspector';
import { ask } from './ask.js';
import { countBytes } from './count-bytes.js';
import { keyOf, type Site, sampleHeap, totalBytes } from './heap-samples.js';
import { callWithin, startStopwatch } from './time-limit.js';

/** The bytes per call that one function is held to make. */
export interface Charge {
  frame: Runtime.CallFrame;
  bytes: number;
  /** Set if the bytes may instead be those of functions that V8 inlined into it: these, if any are known. */
  suspects?: Runtime.CallFrame[];
}

const LIMIT_MS = 1000;
const WARMUP_CALLS = 5000;
const WARMUP_MS = 60;
const MOST_SAMPLES_PER_CALL = 200_000;
/** Code that is not optimised yet puts 16 bytes of its own behind each literal. */
const MOST_GROWTH = 1.6;

/** Adds up sites by their innermost function. */
export function chargesOf(sites: Site[]): Charge[] {
  const charges = new Map<string, Charge>();
  for (const { stack, bytes } of sites) {
    const frame = stack[stack.length - 1];
    charges.set(keyOf(frame), { frame, bytes: bytes + (charges.get(keyOf(frame))?.bytes ?? 0) });
  }
  return [...charges.values()];
}

/** V8 does not optimise a function with a breakpoint, so the functions that it calls get frames of their own. */
function stopOptimising(session: Session, { scriptId, lineNumber, columnNumber }: Runtime.CallFrame): void {
  const { locations } = ask<Debugger.GetPossibleBreakpointsReturnType>(session, 'Debugger.getPossibleBreakpoints', {
    start: { scriptId, lineNumber, columnNumber },
    restrictToFunction: true,
  });
  if (locations.length > 0) ask(session, 'Debugger.setBreakpoint', { location: locations[locations.length - 1] });
}

/** Moves a caller's bytes to the functions that turn out to make them, and returns their charges. */
function passOn(caller: Charge, sites: Site[], known: Set<string>): Charge[] {
  const own = sites.filter(({ stack }) => stack.map(keyOf).findLast((key) => known.has(key)) === keyOf(caller.frame));
  const makers = chargesOf(own);
  if (makers.length === 0) {
    // V8 inlined a function only part of the time, so that function has a charge already.
    if (sites.some(({ stack }) => stack.map(keyOf).includes(keyOf(caller.frame)))) caller.bytes = 0;
    return [];
  }
  const callees = makers.filter(({ frame }) => !known.has(keyOf(frame)));
  const calleeBytes = totalBytes(callees);
  if (calleeBytes > MOST_GROWTH * caller.bytes) {
    // Some of these objects exist only when their function is not inlined, and there is no telling which.
    caller.suspects = callees.map(({ frame }) => frame);
    return [];
  }
  caller.suspects = undefined;
  if (callees.length === 0) return [];
  const movedBytes = callees.length < makers.length ? Math.min(calleeBytes, caller.bytes) : caller.bytes;
  caller.bytes -= movedBytes;
  return callees.map(({ frame, bytes }) => ({ frame, bytes: (bytes * movedBytes) / calleeBytes, suspects: [] }));
}

/**
 * The sampler charges an inlined function's objects to its caller. This undoes the inlining one level at a time, and
 * follows the bytes inwards. The total stays that of the code as it really ran. The session's debugger must be on.
 */
export function chargeInlined(session: Session, body: () => unknown, intervalBytes: number, sites: Site[]): Charge[] {
  const spentMs = startStopwatch();
  let callers = chargesOf(sites).map((charge): Charge => ({ ...charge, suspects: [] }));
  const charges = [...callers];
  while (callers.length > 0 && spentMs() < LIMIT_MS) {
    for (const { frame } of callers) stopOptimising(session, frame);
    callWithin(body, WARMUP_CALLS, WARMUP_MS);
    // Unoptimised code boxes every float, which in a long loop would keep the sampler busy for minutes.
    if (spentMs() > LIMIT_MS || countBytes(body, 1).heapBytesPerCall / intervalBytes > MOST_SAMPLES_PER_CALL) break;
    const objects = sampleHeap(session, body, intervalBytes).filter(({ boxed }) => !boxed);
    const known = new Set(charges.map(({ frame }) => keyOf(frame)));
    callers = callers.flatMap((caller) => passOn(caller, objects, known));
    charges.push(...callers);
  }
  const scale = totalBytes(sites) / totalBytes(charges);
  return charges.map((charge) => ({ ...charge, bytes: charge.bytes * scale }));
}
