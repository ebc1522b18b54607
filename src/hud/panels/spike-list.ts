import { findSpikes, type Spike, spikeFrames } from '../../profiler/analysis/spikes.js';
import { formatCount, formatMs } from '../../profiler/format.js';
import { box, element, formatClock, Label } from '../dom.js';
import { endOf, type Source } from '../source.js';

const LIVE_ROWS = 3;
const PAUSED_ROWS = 200;
/** A frame is judged this many frames after its end, when its GC mark and heap growth are in. */
const SETTLE_FRAMES = 8;
/** Explaining a spike allocates, so a page that spikes all the time gets one explained in this many frames. */
const FRAMES_PER_EXPLANATION = 180;

/** The latest spikes while live, and all that are still in the history while paused. */
export class SpikeList {
  /** The numbers of the spike frames that are still in the history. */
  frames: number[] = [];
  private total = 0;
  private scannedTo = 0;
  private listedFrame = -1;
  /** The frame up to which explanations have used their allowance. */
  private spentTo = -LIVE_ROWS * FRAMES_PER_EXPLANATION;
  private readonly count = new Label();
  private readonly hint = new Label();
  private readonly list = box('spikes');
  readonly root = element(
    'section',
    {},
    box('heading', element('span', {}, 'Spikes ', element('b', {}, this.count.node)), box('hint', this.hint.node)),
    this.list,
  );

  constructor(private readonly pick: (frame: number) => void) {}

  /** Looks through the new frames, and returns how many entries it added to the end of `frames`. */
  scan(source: Source, settleFrames = SETTLE_FRAMES): number {
    const { live, droppedFrames } = source;
    const to = endOf(source) - settleFrames;
    if (to <= this.scannedTo) return 0;
    const rows = spikeFrames(live, Math.max(0, this.scannedTo - droppedFrames), to - droppedFrames);
    this.scannedTo = to;
    while (this.frames[0] < droppedFrames) this.frames.shift();
    for (const row of rows) this.frames.push(row + droppedFrames);
    this.total += rows.length;
    return rows.length;
  }

  showLatest(source: Source): void {
    const { frames, list } = this;
    const now = endOf(source);
    this.count.set(formatCount(this.total));
    this.hint.set(this.total > LIVE_ROWS ? 'pause to list them' : '');
    if (frames.length === 0 || frames[frames.length - 1] <= this.listedFrame) return;
    this.spentTo = Math.max(this.spentTo, now - LIVE_ROWS * FRAMES_PER_EXPLANATION);
    const allowed = Math.floor((now - this.spentTo) / FRAMES_PER_EXPLANATION);
    if (allowed === 0) return;
    for (const frame of frames.slice(-allowed)) {
      if (frame <= this.listedFrame) continue;
      list.prepend(...this.rowsFor(source, frame));
      this.listedFrame = frame;
      this.spentTo += FRAMES_PER_EXPLANATION;
    }
    while (list.children.length > LIVE_ROWS) list.lastChild?.remove();
  }

  /** Fills the list at once, with all the spikes or with the latest. */
  showAll(source: Source, paused: boolean): void {
    const frames = this.frames.slice(paused ? -PAUSED_ROWS : -LIVE_ROWS).reverse();
    this.list.replaceChildren(...frames.flatMap((frame) => this.rowsFor(source, frame)));
    this.listedFrame = frames[0] ?? -1;
    this.count.set(formatCount(this.total));
    this.hint.set(paused && frames.length < this.total ? `the latest ${frames.length}` : '');
  }

  highlight(frame: number): void {
    for (const row of this.list.children) row.ariaCurrent = String(row.getAttribute('data-frame') === String(frame));
  }

  /** Pausing rebuilds the list, which must not drop the keyboard's place in it. */
  keepingFocus(rebuild: () => void): void {
    const frame = this.list.querySelector(':focus')?.getAttribute('data-frame');
    rebuild();
    if (frame) this.list.querySelector<HTMLElement>(`[data-frame="${frame}"]`)?.focus();
  }

  reset(source: Source): void {
    this.frames = [];
    this.total = 0;
    this.scannedTo = endOf(source) + 1;
    this.showAll(source, false);
  }

  private rowsFor({ live, droppedFrames }: Source, frame: number): HTMLElement[] {
    if (frame < droppedFrames) return [];
    return findSpikes(live, frame - droppedFrames, frame - droppedFrames + 1).map((spike) => this.row(spike, frame));
  }

  private row({ startMs, intervalMs, title, evidence }: Spike, frame: number): HTMLElement {
    const row = element(
      'button',
      { class: 'spike', type: 'button', title: evidence, 'data-frame': String(frame) },
      box('muted', formatClock(startMs)),
      box('length', formatMs(intervalMs)),
      box('name', `${title} `, element('span', { class: 'muted' }, evidence)),
    );
    row.addEventListener('click', () => this.pick(frame));
    return row;
  }
}
