const BAR_WIDTH = 24;
const REDRAW_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

/** One line on standard error that is redrawn in a terminal. In a log, each step gets a line. */
export class Progress {
  private timer: NodeJS.Timeout | undefined;

  /** `seconds` is how long the step should take, if that is known. */
  step(label: string, seconds = 0): void {
    this.end();
    if (!process.stderr.isTTY) {
      console.error(seconds > 0 ? `${label} (${Number(seconds.toFixed(1))} s)` : label);
      return;
    }
    const startMs = performance.now();
    const draw = (): void => {
      const elapsed = Math.min(seconds, (performance.now() - startMs) / 1000);
      const filled = '█'.repeat(seconds > 0 ? Math.round((BAR_WIDTH * elapsed) / seconds) : 0);
      const bar = seconds > 0 ? ` ${filled.padEnd(BAR_WIDTH, '░')} ${Math.ceil(seconds - elapsed)} s left` : '…';
      process.stderr.write(`${CLEAR_LINE}${label}${bar}`);
    };
    draw();
    this.timer = setInterval(draw, REDRAW_MS);
  }

  end(): void {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = undefined;
    process.stderr.write(CLEAR_LINE);
  }
}
