export const TICK_SECONDS = 1 / 60;
/** After a stall, such as a hidden tab, the game slows down instead of running every tick that it missed. */
const MAX_TICKS_PER_FRAME = 6;

/** Returns a function to call once a frame. It runs the ticks that are due, and returns the seconds left over. */
export function fixedStep(tick: () => void): (nowMs: number) => number {
  let lastMs = performance.now();
  let owedSeconds = 0;
  return (nowMs) => {
    const elapsedSeconds = Math.max(0, nowMs - lastMs) / 1000;
    lastMs = nowMs;
    owedSeconds = Math.min(owedSeconds + elapsedSeconds, MAX_TICKS_PER_FRAME * TICK_SECONDS);
    for (; owedSeconds >= TICK_SECONDS; owedSeconds -= TICK_SECONDS) tick();
    return owedSeconds;
  };
}
