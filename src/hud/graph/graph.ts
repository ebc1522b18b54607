import { formatBytes, formatMs } from '../../profiler/format.js';
import { budgetMs, type Recording } from '../../profiler/recording.js';
import { box, element, Label } from '../dom.js';
import { endOf, NO_FRAME, type Source } from '../source.js';
import { Painter } from './painter.js';
import { COLUMN_MASK, SPIKE, Timeline } from './timeline.js';

export interface GraphActions {
  /** The pointer is over a frame, or over `NO_FRAME`. */
  point(frame: number): void;
  pick(frame: number): void;
  step(frames: number): void;
}

/** A bar is two pixels wide, so the pointer snaps to a clearly longer frame this many columns away. */
const SNAP_COLUMNS = 2;
const STEPS = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
  ['PageUp', -60],
  ['PageDown', 60],
  ['Home', -1e6],
  ['End', 1e6],
]);

/** Frame times, GC marks and the heap's size on one time axis. */
export class Graph {
  readonly timeline = new Timeline();
  readonly root: HTMLElement;
  private readonly canvas = element('canvas');
  private readonly painter = new Painter(this.canvas, this.timeline);
  private readonly timeLabel = new Label();
  private readonly gcLabel = new Label();
  private readonly heapLabel = new Label();
  private readonly observer: ResizeObserver;
  private cssWidth = 0;
  private density = 0;
  private selected = NO_FRAME;

  constructor(actions: GraphActions) {
    this.root = element(
      'div',
      {
        class: 'graph',
        part: 'graph',
        tabindex: '0',
        role: 'application',
        'aria-label': 'Frames. Arrow keys step through them.',
      },
      this.canvas,
      box('lane time', this.timeLabel.node),
      box('lane gc', this.gcLabel.node),
      box('lane heap', this.heapLabel.node),
    );
    this.root.addEventListener('pointermove', (event) => actions.point(this.frameUnder(event)));
    this.root.addEventListener('pointerleave', () => actions.point(NO_FRAME));
    this.root.addEventListener('click', (event) => actions.pick(this.frameUnder(event)));
    this.root.addEventListener('keydown', (event) => {
      const frames = STEPS.get(event.key);
      if (frames === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      actions.step(frames);
    });
    this.observer = new ResizeObserver(([entry]) => {
      this.cssWidth = entry.contentRect.width;
      this.density = 0;
      this.fitDensity();
    });
    this.observer.observe(this.root);
  }

  /** Zooming, or a move to another display, changes the density and not the size. */
  fitDensity(): void {
    if (this.density === devicePixelRatio || this.cssWidth === 0) return;
    this.density = devicePixelRatio;
    this.painter.resize(this.cssWidth, this.density);
    this.paint();
  }

  paint(): void {
    if (this.cssWidth > 0) this.painter.paint(this.timeline.columnOf(this.selected));
  }

  select(frame: number): void {
    this.selected = frame;
    this.paint();
  }

  shows(frame: number): boolean {
    return this.timeline.columnOf(frame) > this.timeline.head - this.painter.columns + 1;
  }

  /** Shows the frames before number `to`, with those of `spikes` flagged. */
  rebuild(source: Source, earliest: number, to: number, spikes: readonly number[]): void {
    this.timeline.rebuild(source, earliest, Math.min(to, endOf(source)));
    for (const frame of spikes) this.timeline.flag(frame, SPIKE);
  }

  /** Fits the scale to the usual frame, in doublings so that it seldom moves, and labels the lanes. */
  rescale(live: Recording, lastRow: number, usualMs: number): void {
    const { painter } = this;
    const budget = budgetMs(live);
    let topMs = 3 * budget;
    while (topMs < 1.4 * usualMs && topMs < 100_000) topMs *= 2;
    painter.budgetUs = Math.round(budget * 1000);
    painter.topUs = Math.round(topMs * 1000);
    const heapBytes = live.frames.heapBytes[lastRow] ?? Number.NaN;
    this.timeLabel.set(`${formatMs(topMs)} · line at ${formatMs(budget)}`);
    this.gcLabel.set(live.gcObservable ? 'GC' : 'GC unavailable');
    this.paint();
    const span = Number.isNaN(heapBytes) ? '' : ` · lane spans ${formatBytes(painter.heapSpanKb * 1024)}`;
    this.heapLabel.set(`heap ${formatBytes(heapBytes)}${span}`);
  }

  dispose(): void {
    this.observer.disconnect();
  }

  private frameUnder(event: MouseEvent): number {
    const { left, width } = this.canvas.getBoundingClientRect();
    const { head, intervalUs, frame } = this.timeline;
    const under = this.painter.columnAt(Math.min(1, Math.max(0, (event.clientX - left) / width)));
    let best = under & COLUMN_MASK;
    for (let column = under - SNAP_COLUMNS; column <= Math.min(head, under + SNAP_COLUMNS); column++) {
      if (intervalUs[column & COLUMN_MASK] > 1.25 * intervalUs[best]) best = column & COLUMN_MASK;
    }
    return frame[best];
  }
}
