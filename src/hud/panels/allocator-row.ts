import { isFullByDesign, suggestCapacity } from '../../profiler/analysis/allocators.js';
import { formatCount, formatUse } from '../../profiler/format.js';
import type { LiveAllocator } from '../../profiler/recorder/allocator-sampler.js';
import type { AllocatorTrack } from '../../profiler/recording.js';
import { box, button, element, Label, setAttribute } from '../dom.js';
import { hasRows } from '../rows/inspector.js';

/** A pool that is full for this long, and refuses rows, may be leaking. */
const STAYS_FULL_FRAMES = 120;

const cell = (className: string, content: Node | string): HTMLElement =>
  element('div', { class: className, role: 'cell' }, content);

/** One arena or pool: its figures, and a bar of its use with a tick at its peak. */
export class AllocatorRow {
  readonly root: HTMLElement;
  /** What is wrong with it, as a sentence, or nothing. */
  warning = '';
  /** For a pool, the button that opens its rows. */
  readonly opener: HTMLElement | undefined;
  readonly track: AllocatorTrack;
  private used: number;
  private peak: number;
  private refusals: number;
  private fullFrames = 0;
  private shownUsed = -1;
  private shownPeak = -1;
  private shownRefusals = -1;
  private shownFull = false;
  private shownPercent = 0;
  private readonly usedText = new Label();
  private readonly peakText = new Label();
  private readonly suggestedText = new Label();
  private readonly fill = box('fill');
  private readonly peakTick = box('peak');

  constructor(
    { gauge, track }: LiveAllocator,
    private readonly firstFrame: number,
    inspect: (track: AllocatorTrack) => void,
  ) {
    this.track = track;
    this.used = gauge.used;
    this.peak = gauge.peak;
    this.refusals = gauge.refusals;
    this.opener = hasRows(gauge) ? button('opener', track.name, () => inspect(track)) : undefined;
    const name = element('div', { class: 'label', role: 'rowheader', title: gauge.label }, this.opener ?? track.name);
    const figures = box(
      'cells',
      cell('used', this.usedText.node),
      cell('highest', this.peakText.node),
      cell('capacity muted', formatUse(track.kind, track.capacity)),
      cell('suggested muted', this.suggestedText.node),
    );
    const bar = box('bar', this.fill, this.peakTick);
    this.root = element('div', { class: 'allocator', role: 'row' }, box('row', name, figures), bar);
  }

  /** Takes in the frames with these numbers. `used` becomes the highest use among them. */
  read(from: number, to: number, droppedFrames: number): void {
    const { used, refusals, capacity } = this.track;
    if (to > from) this.used = 0;
    for (let frame = Math.max(from, droppedFrames); frame < to; frame++) {
      const amount = used[frame - droppedFrames];
      const refused = refusals[frame - droppedFrames];
      if (amount > this.used) this.used = amount;
      // The allocator's own count, which this row began with, covers the earlier frames.
      if (frame >= this.firstFrame) this.refusals += refused;
      this.fullFrames = amount >= capacity ? this.fullFrames + 1 : 0;
    }
    if (this.used > this.peak) this.peak = this.used;
  }

  reset(): void {
    this.peak = 0;
    this.refusals = 0;
    this.fullFrames = 0;
  }

  show(): void {
    const { used, peak, refusals } = this;
    const { kind, name, capacity } = this.track;
    if (used !== this.shownUsed) {
      this.shownUsed = used;
      this.usedText.set(formatUse(kind, used));
      const percent = this.percentOf(used);
      if (percent !== this.shownPercent) this.fill.style.width = `${percent}%`;
      this.shownPercent = percent;
    }
    const full = this.fullFrames >= STAYS_FULL_FRAMES;
    if (peak === this.shownPeak && refusals === this.shownRefusals && full === this.shownFull) return;
    this.shownPeak = peak;
    this.shownRefusals = refusals;
    this.shownFull = full;
    this.peakText.set(formatUse(kind, peak));
    const canSuggest = (peak > 0 || refusals > 0) && !isFullByDesign(this.track, refusals, full);
    this.suggestedText.set(canSuggest ? formatUse(kind, suggestCapacity(peak, capacity, refusals)) : '–');
    this.peakTick.style.width = `${this.percentOf(peak)}%`;
    setAttribute(this.root, 'data-level', refusals > 0 ? 'high' : 'low');
    const refused = `refused ${formatCount(refusals)} ${refusals === 1 ? 'request' : 'requests'}`;
    const problem = full ? `stays full and ${refused}. Is it ever freed?` : `${refused}. Raise its capacity.`;
    this.warning = refusals > 0 ? `${kind} "${name}" ${problem}` : '';
  }

  private percentOf(amount: number): number {
    return Math.ceil((100 * amount) / Math.max(1, this.track.capacity));
  }
}
