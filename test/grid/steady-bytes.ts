import { measureGarbage } from 'framemem/testing';

/** The heap bytes of a call, as the least of a few short stretches. V8's notes on compiling fall into some, garbage into all. */
export function steadyBytesPerCall(step: () => void, warmupCalls: number) {
  let least = measureGarbage(step, { warmupCalls, calls: 25 }).heapBytesPerCall;
  for (let stretch = 1; stretch < 8 && least > 0; stretch++) {
    least = Math.min(least, measureGarbage(step, { warmupCalls: 1, calls: 25 }).heapBytesPerCall);
  }
  return least;
}
