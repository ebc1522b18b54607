import type { Recorder } from '../profiler/recorder/recorder.js';
import type { View } from './view.js';

/** Each job waits for both a time and a number of frames, so that its cost per frame is bounded at any frame rate. */
const GRAPH_MS = 160;
const GRAPH_FRAMES = 10;
const TEXT_MS = 990;
const TEXT_FRAMES = 60;
/** A slow page waits for fewer frames, so that its figures do not go stale. */
const SLOW_TEXT_MS = 2000;
const SLOW_TEXT_FRAMES = 30;
const COST_FRAMES = 120;
/** Reading the clock allocates, so the light work of every frame is timed on a sample of them. */
const TIMED_FRAME_STRIDE = 7;

/** Reports each display frame to the recorder, redraws the view now and then, and times itself. Returns its stop. */
export function startLoop(recorder: Recorder, view: View): () => void {
  let request = 0;
  let frame = 0;
  let graphFrame = 0;
  let textFrame = 0;
  let costFrame = 0;
  // A typed array, because a float in a closure is boxed at each write.
  const times = new Float64Array(3);
  const [GRAPH_DUE, TEXT_AT, SPENT] = [0, 1, 2];

  function isTextDue(timestampMs: number): boolean {
    const frames = frame - textFrame;
    if (frames < SLOW_TEXT_FRAMES) return false;
    return textFrame === 0 || timestampMs - times[TEXT_AT] >= (frames < TEXT_FRAMES ? SLOW_TEXT_MS : TEXT_MS);
  }

  function redraw(timestampMs: number): void {
    graphFrame = frame;
    times[GRAPH_DUE] = timestampMs + GRAPH_MS;
    if (!isTextDue(timestampMs)) {
      view.drawGraph();
      return;
    }
    textFrame = frame;
    times[TEXT_AT] = timestampMs;
    view.refresh();
    if (frame - costFrame < COST_FRAMES) return;
    view.footer.showCost(times[SPENT] / (frame - costFrame), view.inspector !== undefined);
    costFrame = frame;
    times[SPENT] = 0;
  }

  function onFrame(timestampMs: number): void {
    request = requestAnimationFrame(onFrame);
    if (++frame % TIMED_FRAME_STRIDE === 0) {
      const beganMs = performance.now();
      recorder.displayFrame(timestampMs);
      times[SPENT] += TIMED_FRAME_STRIDE * (performance.now() - beganMs);
    } else recorder.displayFrame(timestampMs);
    const isGraphDue = frame - graphFrame >= GRAPH_FRAMES && timestampMs >= times[GRAPH_DUE];
    if (!isGraphDue && !view.inspector) return;
    const beganMs = performance.now();
    view.drawRows(timestampMs);
    if (isGraphDue) redraw(timestampMs);
    times[SPENT] += performance.now() - beganMs;
  }

  request = requestAnimationFrame(onFrame);
  return () => cancelAnimationFrame(request);
}
