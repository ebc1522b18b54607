import { COLORS, FONT, LANES } from '../theme.js';
import { COLUMN_MASK, GC, HIDDEN, MAX_COLUMNS, SPIKE, type Timeline } from './timeline.js';

/** A quiet heap must look flat, so its lane spans at least this much. */
const LEAST_HEAP_SPAN_KB = 3906;
const MARKER_LABEL_PX = 96;

/** Draws a timeline in whole device pixels, which keeps it sharp and its arithmetic free of boxed numbers. */
export class Painter {
  columns = 0;
  columnWidth = 1;
  budgetUs = 16_667;
  /** The frame time at the top of its lane. */
  topUs = 50_000;
  heapSpanKb = LEAST_HEAP_SPAN_KB;
  private width = 0;
  private height = 0;
  /** One CSS pixel, rounded. */
  private unit = 1;
  private timeTop = 0;
  private timeBottom = 0;
  private heapTop = 0;
  private readonly heights = new Int32Array(MAX_COLUMNS);
  private readonly context: CanvasRenderingContext2D;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly timeline: Timeline,
  ) {
    this.context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  }

  resize(cssWidth: number, density: number): void {
    const toDevice = (css: number): number => Math.round(css * density);
    this.width = toDevice(cssWidth);
    this.unit = Math.max(1, toDevice(1));
    this.timeTop = toDevice(LANES.flags);
    this.timeBottom = toDevice(LANES.flags + LANES.time);
    this.heapTop = toDevice(LANES.flags + LANES.time + LANES.gc);
    this.height = toDevice(LANES.flags + LANES.time + LANES.gc + LANES.heap);
    this.columnWidth = Math.max(1, toDevice(2), Math.ceil(this.width / (MAX_COLUMNS - 1)));
    this.columns = Math.ceil(this.width / this.columnWidth);
    this.canvas.width = this.width;
    this.canvas.height = this.height;
    this.context.font = `${toDevice(9)}px ${FONT}`;
    this.context.textBaseline = 'top';
  }

  /** The column at a share of the width, from 0 to 1. */
  columnAt(share: number): number {
    return this.timeline.head - Math.floor(((1 - share) * this.width) / this.columnWidth);
  }

  paint(selectedColumn: number): void {
    const { context, width, height, unit, timeBottom, heapTop } = this;
    this.rectangle(COLORS.well, 0, 0, width, height);
    this.rectangle(COLORS.panel, 0, timeBottom, width, heapTop - timeBottom);
    const lateUs = this.budgetUs + (this.budgetUs >> 1);
    this.timeBars(COLORS.calmDim, this.timeline.intervalUs, 0, lateUs);
    this.timeBars(COLORS.warnDim, this.timeline.intervalUs, lateUs, 1e9);
    this.timeBars(COLORS.calm, this.timeline.workUs, 0, lateUs);
    this.timeBars(COLORS.warn, this.timeline.workUs, lateUs, 1e9);
    this.heap();
    this.flags();
    context.fillStyle = COLORS.muted;
    context.fillRect(0, timeBottom - this.timeHeight(this.budgetUs), width, unit);
    this.markers();
    if (selectedColumn >= 0) this.rectangle(COLORS.text, this.xOf(selectedColumn), 0, unit, height);
  }

  private xOf(column: number): number {
    return this.width - (this.timeline.head - column + 1) * this.columnWidth;
  }

  private timeHeight(us: number): number {
    return ((Math.min(us, this.topUs) / this.topUs) * (this.timeBottom - this.timeTop) + 0.5) | 0;
  }

  private rectangle(color: string, x: number, y: number, width: number, height: number): void {
    this.context.fillStyle = color;
    this.context.fillRect(x, y, width, height);
  }

  /** Draws `values` for the columns whose interval is above `aboveUs` and at most `atMostUs`. */
  private timeBars(color: string, values: Int32Array, aboveUs: number, atMostUs: number): void {
    const { heights, columns } = this;
    const { head, intervalUs } = this.timeline;
    for (let age = 0; age < columns; age++) {
      const slot = (head - age) & COLUMN_MASK;
      heights[age] = intervalUs[slot] > aboveUs && intervalUs[slot] <= atMostUs ? this.timeHeight(values[slot]) : 0;
    }
    this.bars(color, this.timeBottom);
  }

  /** Draws `heights`, newest at the right, with one call for each run of equal ones. */
  private bars(color: string, bottom: number): void {
    const { context, heights, columns, columnWidth, width } = this;
    context.fillStyle = color;
    for (let age = 0, run = 1; age < columns; age++, run++) {
      const height = heights[age];
      if (age + 1 < columns && heights[age + 1] === height) continue;
      if (height > 0) context.fillRect(width - (age + 1) * columnWidth, bottom - height, run * columnWidth, height);
      run = 0;
    }
  }

  private heap(): void {
    const { heights, columns, unit } = this;
    const { head, heapKb } = this.timeline;
    let lowKb = 1e9;
    let highKb = 0;
    for (let age = 0; age < columns; age++) {
      const kb = heapKb[(head - age) & COLUMN_MASK];
      if (kb > 0 && kb < lowKb) lowKb = kb;
      if (kb > highKb) highKb = kb;
    }
    let spanKb = LEAST_HEAP_SPAN_KB;
    while (spanKb < highKb - lowKb) spanKb *= 2;
    this.heapSpanKb = spanKb;
    const room = this.height - this.heapTop - 6 * unit;
    for (let age = 0; age < columns; age++) {
      const kb = heapKb[(head - age) & COLUMN_MASK];
      heights[age] = kb > 0 ? 4 * unit + ((((kb - lowKb) * room) / spanKb) | 0) : 0;
    }
    this.bars(COLORS.heap, this.height);
  }

  private flags(): void {
    const { context, columns, columnWidth, unit, timeTop, timeBottom, heapTop } = this;
    const { head, flags, intervalUs, workUs } = this.timeline;
    context.fillStyle = COLORS.gc;
    for (let age = 0; age < columns; age++) {
      const slot = (head - age) & COLUMN_MASK;
      if (flags[slot] === 0) continue;
      const x = this.xOf(head - age);
      if (flags[slot] & GC) context.fillRect(x, timeBottom + 3 * unit, columnWidth, heapTop - timeBottom - 6 * unit);
      if (flags[slot] === GC) continue;
      if (flags[slot] & HIDDEN) this.rectangle(COLORS.line, x, timeTop, unit, timeBottom - timeTop);
      if (flags[slot] & SPIKE) {
        const top = timeBottom - this.timeHeight(Math.max(intervalUs[slot], workUs[slot]));
        this.rectangle(COLORS.warn, x, top, columnWidth, timeBottom - top);
        const middle = x + (columnWidth >> 1);
        context.beginPath();
        context.moveTo(middle - 4 * unit, top - 8 * unit);
        context.lineTo(middle + 4 * unit, top - 8 * unit);
        context.lineTo(middle, top - 2 * unit);
        context.fill();
      }
      context.fillStyle = COLORS.gc;
    }
  }

  /** Newest first, and a label is left out if it would run into the one after it. */
  private markers(): void {
    const { context, unit } = this;
    const { markers } = this.timeline;
    let freeX = 1e6;
    for (let index = markers.length - 1; index >= 0; index--) {
      const x = this.xOf(markers[index].column);
      if (x < 0) return;
      this.rectangle(COLORS.muted, x, 0, unit, this.height);
      if (freeX - x >= MARKER_LABEL_PX * unit) {
        context.fillStyle = COLORS.text;
        context.fillText(markers[index].name, x + 3 * unit, 2 * unit, (MARKER_LABEL_PX - 4) * unit);
      }
      freeX = x;
    }
  }
}
