import { BETWEEN_COLLECTIONS, collectsOften, describeGrowth } from '../../profiler/analysis/growth.js';
import type { Statistics } from '../../profiler/analysis/statistics.js';
import { formatBytes, formatMs } from '../../profiler/format.js';
import { box, Label, setAttribute } from '../dom.js';
import type { SteadyGarbage } from '../steady-garbage.js';
import { HEAVY, type Verdict, WARMING } from './verdict.js';

const NOT_YET = '–';
/** The share of missed frames from which the frame rate is shown as a problem. */
const MANY_MISSED = 0.05;

class Tile {
  readonly root: HTMLElement;
  private readonly figure = new Label();
  private readonly note = new Label();

  constructor(id: string, title: string) {
    this.root = box(`tile ${id}`, box('muted', title), box('figure', this.figure.node), box('muted', this.note.node));
  }

  show(figure: string, note: string, high: boolean, inWords = false): void {
    this.figure.set(figure);
    this.note.set(note);
    setAttribute(this.root, 'data-level', high ? 'high' : 'low');
    setAttribute(this.root, 'data-words', inWords ? 'true' : 'false');
  }
}

export const formatFps = ({ frames, durationMs }: Statistics): string =>
  durationMs > 0 ? `${Math.round((frames * 1000) / durationMs)} fps` : NOT_YET;

/** The headline tiles and the percentiles. */
export class Figures {
  private readonly rate = new Tile('rate', 'Frame rate');
  private readonly garbage = new Tile('garbage', 'Garbage / frame');
  private readonly collections = new Tile('collections', 'GC marks');
  private readonly cells = ['p50', 'p95', 'p99', 'worst', 'missed'].map((title) => ({ title, label: new Label() }));
  readonly tiles = box('tiles', this.rate.root, this.garbage.root, this.collections.root);
  readonly percentiles = box(
    'percentiles',
    ...this.cells.map(({ title, label }) => box(title, box('muted', title), box('figure', label.node))),
  );

  showTiles(recent: Statistics, steady: SteadyGarbage, verdict: Verdict, refreshIsKnown: boolean): void {
    const { frames, missedFrames, durationMs, budgetMs, gcFrames } = recent;
    const hz = Math.round(1000 / budgetMs);
    const display = refreshIsKnown ? `${hz} Hz display` : `${hz} Hz assumed`;
    this.rate.show(formatFps(recent), display, missedFrames > MANY_MISSED * frames);

    const frequent = verdict.level === 'high' && (verdict !== HEAVY || collectsOften(steady));
    const isUnread = Number.isNaN(steady.heapGrowthBytesPerFrame);
    const { figure, note } = describeGrowth(steady);
    const once = steady.onceBytes > 0 && `est., +${formatBytes(steady.onceBytes)} once`;
    if (frames === 0 || (verdict === WARMING && isUnread)) this.garbage.show(NOT_YET, 'estimate', false);
    else if (isUnread) this.garbage.show(figure, note, frequent, true);
    else this.garbage.show(figure, once || (frequent ? BETWEEN_COLLECTIONS : note), verdict === HEAVY);

    if (Number.isNaN(gcFrames)) this.collections.show('unavailable', 'in this browser', false, true);
    else if (durationMs === 0) this.collections.show(NOT_YET, 'per second', false);
    else this.collections.show(((gcFrames * 1000) / durationMs).toFixed(1), 'per second', frequent);
  }

  showPercentiles({ frames, p50Ms, p95Ms, p99Ms, worstMs, missedFrames }: Statistics): void {
    const { cells } = this;
    cells[0].label.set(frames > 0 ? formatMs(p50Ms) : NOT_YET);
    cells[1].label.set(frames > 0 ? formatMs(p95Ms) : NOT_YET);
    cells[2].label.set(frames > 0 ? formatMs(p99Ms) : NOT_YET);
    cells[3].label.set(frames > 0 ? formatMs(worstMs) : NOT_YET);
    cells[4].label.set(frames > 0 ? `${missedFrames} of ${frames}` : NOT_YET);
  }
}
