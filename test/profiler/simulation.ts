import { Recorder, type RecorderOptions } from 'framemem/profiler';
import { onTestFinished } from 'vitest';

/** A recorder on a clock that the test moves. Everything is put back when the test ends. */
export function simulate(options: RecorderOptions = {}, hz = 60) {
  const periodMs = 1000 / hz;
  const clock = { nowMs: 1000 };
  // Not a mock, which would keep each of the millions of calls.
  Object.defineProperty(performance, 'now', { value: () => clock.nowMs, configurable: true });
  const recorder = new Recorder(options);
  onTestFinished(() => {
    Reflect.deleteProperty(performance, 'now');
    recorder.dispose();
  });
  let refresh = 0;

  /** Moves to the next refresh and returns its timestamp. */
  function nextRefresh() {
    refresh = Math.max(refresh + 1, Math.ceil((clock.nowMs - 1000) / periodMs));
    const timestampMs = 1000 + refresh * periodMs;
    clock.nowMs = timestampMs + 0.1;
    return timestampMs;
  }

  function run(frames: number, work: (frame: number) => void = () => {}) {
    for (let frame = 0; frame < frames; frame++) {
      recorder.beginFrame(nextRefresh());
      work(frame);
      recorder.endFrame();
    }
  }

  function section(name: string, ms: number, inside = () => {}) {
    recorder.begin(name);
    clock.nowMs += ms;
    inside();
    recorder.end();
  }

  return { recorder, clock, nextRefresh, run, section };
}
