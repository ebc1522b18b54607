import { findSpikes } from '../../profiler/analysis/spikes.js';
import { formatCount, formatMoment, formatMs } from '../../profiler/format.js';
import { box, element, Label, setChildren } from '../dom.js';
import { endOf, NO_FRAME, type Source } from '../source.js';
import type { SpikeLog } from '../spike-log.js';

const LIVE_WORST = 3;
const LIVE_HINT = 'worst and recent; pause for more';
const PAUSED_WORST = 100;
const PAUSED_LATEST = 100;
/** Explaining a spike allocates, so on a page that spikes all the time the recent row changes only this often. */
const FRAMES_PER_RECENT = 240;

/** The `count` longest of these frames. The first of two within a millisecond wins, so that jitter changes nothing. */
function longest({ live, droppedFrames }: Source, frames: readonly number[], count: number): number[] {
  const { intervalMs } = live.frames;
  const best: number[] = [];
  for (let index = 0; index < frames.length; index++) {
    const toBeatMs = intervalMs[frames[index] - droppedFrames] - 1;
    let place = best.length;
    while (place > 0 && intervalMs[best[place - 1] - droppedFrames] < toBeatMs) place--;
    if (place === count) continue;
    best.splice(place, 0, frames[index]);
    if (best.length > count) best.pop();
  }
  return best;
}

/** The worst spikes and a recent one while live, and many more while paused. The newest is at the top. */
export class SpikeList {
  private rows = new Map<number, HTMLElement>();
  private worst: number[] = [];
  private recent = NO_FRAME;
  /** The latest spike that has had its chance to be among the worst, and to be the recent one. */
  private rankedTo = NO_FRAME;
  private offeredTo = NO_FRAME;
  private recentDue = 0;
  private readonly count = new Label();
  private readonly hint = new Label();
  private readonly list = box('spikes');
  readonly root = element(
    'section',
    {},
    box('heading', element('span', {}, 'Spikes ', element('b', {}, this.count.node)), box('hint', this.hint.node)),
    this.list,
  );

  constructor(
    private readonly log: SpikeLog,
    private readonly pick: (frame: number) => void,
  ) {}

  /** Keeps the live list up to date. */
  update(source: Source): void {
    const { frames } = this.log;
    this.count.set(formatCount(frames.length));
    if (frames.length > 0 || this.rows.size > 0) this.choose(source);
    this.hint.set(this.rows.size < frames.length ? LIVE_HINT : '');
  }

  /** Starts afresh, after the log has. */
  rebuild(source: Source, paused: boolean): void {
    const { frames } = this.log;
    const focused = this.focusedFrame();
    // The last frames may have been explained before all their figures were in.
    this.rows = new Map([...this.rows].filter(([frame]) => frame === focused));
    this.count.set(formatCount(frames.length));
    this.highlight(NO_FRAME);
    if (paused) {
      const kept = focused === undefined ? [] : [focused];
      this.show(source, [...longest(source, frames, PAUSED_WORST), ...frames.slice(-PAUSED_LATEST), ...kept]);
      this.hint.set(this.rows.size < frames.length ? 'the worst and the latest' : '');
      return;
    }
    this.worst = longest(source, frames, LIVE_WORST);
    this.recent = frames.findLast((frame) => !this.worst.includes(frame)) ?? NO_FRAME;
    this.rankedTo = frames.at(-1) ?? NO_FRAME;
    this.offeredTo = this.rankedTo;
    this.showLive(source);
    this.update(source);
  }

  highlight(frame: number): void {
    for (const [other, row] of this.rows) row.ariaCurrent = String(other === frame);
    const row = this.rows.get(frame);
    if (!row) return;
    // scrollIntoView() would scroll the game's page too.
    const { list } = this;
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(lowest, list.scrollTop));
  }

  private choose(source: Source): void {
    const { log } = this;
    const newest = log.frames.at(-1) ?? NO_FRAME;
    const lostOne = !this.worst.every((frame) => log.frames.includes(frame));
    let changed = lostOne;
    if (lostOne || newest > this.rankedTo) {
      const worst = longest(source, lostOne ? log.frames : this.worst.concat(log.after(this.rankedTo)), LIVE_WORST);
      changed ||= worst.some((frame) => frame > this.rankedTo);
      this.worst = worst;
      this.rankedTo = newest;
    }
    if (newest > this.offeredTo && endOf(source) >= this.recentDue) {
      const others = log.after(this.offeredTo).filter((frame) => !this.worst.includes(frame));
      this.offeredTo = newest;
      if (others.length > 0) {
        this.recent = longest(source, others.reverse(), 1)[0];
        this.recentDue = endOf(source) + FRAMES_PER_RECENT;
        changed = true;
      }
    }
    if (changed) this.showLive(source);
  }

  private focusedFrame(): number | undefined {
    const focused = this.list.querySelector<HTMLElement>(':focus');
    return focused ? Number(focused.dataset.frame) : undefined;
  }

  /** A row with the keyboard's focus takes the recent one's place, so that it stays. */
  private showLive(source: Source): void {
    const { frames } = this.log;
    const focused = this.focusedFrame();
    const recent = frames.includes(this.recent) ? [this.recent] : [];
    this.show(source, [...this.worst, ...(focused === undefined || this.worst.includes(focused) ? recent : [focused])]);
  }

  private show(source: Source, frames: number[]): void {
    const newestFirst = [...new Set(frames)].sort((a, b) => b - a);
    const rows = newestFirst.map((frame) => [frame, this.rows.get(frame) ?? this.createRow(source, frame)] as const);
    this.rows = new Map(rows.filter((entry): entry is [number, HTMLElement] => entry[1] !== undefined));
    setChildren(this.list, [...this.rows.values()]);
  }

  /** Nothing if the frame was among the page's very first, and later ones have shown it to be ordinary. */
  private createRow({ live, droppedFrames }: Source, frame: number): HTMLElement | undefined {
    const [spike] = findSpikes(live, frame - droppedFrames, frame - droppedFrames + 1);
    if (!spike) return undefined;
    const { startMs, intervalMs, title, evidence } = spike;
    const row = element(
      'button',
      { class: 'spike', type: 'button', 'data-frame': String(frame) },
      box('muted', formatMoment(startMs)),
      box('length', formatMs(intervalMs)),
      box('', `${title} `),
      box('evidence muted', evidence),
    );
    row.addEventListener('click', () => this.pick(frame));
    return row;
  }
}
