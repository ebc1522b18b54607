import type { Gauge } from '../../core/gauge.js';
import type { Rows } from '../../core/pool/rows.js';
import { formatCount } from '../../profiler/format.js';
import type { Recorder } from '../../profiler/recorder/recorder.js';
import type { AllocatorTrack } from '../../profiler/recording.js';
import { box, button, element, Label, setAttribute } from '../dom.js';
import { BY_ROW, type Order, Scan } from './scan.js';
import { PAGE_ROWS, Sheet } from './sheet.js';

/** Between the end of one scan and the start of the next. */
const REST_MS = 250;

export const hasRows = ({ kind }: Gauge): boolean => kind === 'Pool' || kind === 'EntityPool';

/** An entity pool has no columns of its own, and shows those of its stores. */
const tableOf = (pool: Gauge & { wholeView?: Rows }): Rows => pool.wholeView ?? (pool as unknown as Rows);

/** The live rows of one pool, or of its namesake in each later level. It exists only while it is open. */
export class Inspector {
  readonly root: HTMLElement;
  readonly back: HTMLElement;
  private readonly scroller = element('div', { class: 'sheet', tabindex: '0', role: 'region', 'aria-label': 'Rows' });
  private readonly status = new Label();
  private readonly previous = this.pager('Previous', -1);
  private readonly next = this.pager('Next', 1);
  private order: Order = { column: BY_ROW, descending: false };
  private page = 0;
  private shown: { table: Rows; sheet: Sheet } | undefined = undefined;
  private scan: Scan | undefined = undefined;
  /** When the next scan starts. 0 after the user has asked for something, which is answered even while paused. */
  private dueMs = 0;

  constructor(
    private readonly recorder: Recorder,
    readonly track: AllocatorTrack,
    close: () => void,
  ) {
    this.back = button('action', 'Back', close);
    const title = box('take', this.back, element('strong', { class: 'name' }, track.name));
    const pages = box('take', box('name muted', this.status.node), this.previous, this.next);
    this.root = element(
      'section',
      { class: 'inspector', 'aria-label': `Rows of ${track.name}` },
      title,
      this.scroller,
      pages,
    );
    this.root.addEventListener('keydown', (event) => {
      const { key } = event;
      if (key === 'Escape') close();
      else if (key === 'PageUp' || key === 'PageDown') this.turn(key === 'PageUp' ? -1 : 1, event);
      else if (!(key.startsWith('Arrow') && this.scroller.contains(event.target as Node))) return;
      event.stopPropagation();
    });
  }

  /** Does a bounded amount of work. Called in every frame. */
  update(timestampMs: number, paused: boolean): void {
    const isDue = this.dueMs === 0 || (!paused && timestampMs >= this.dueMs);
    if (!isDue) return;
    const pool = this.recorder.allocators.find(({ track }) => track === this.track)?.gauge;
    const table = pool && !(pool as { disposed?: boolean }).disposed ? tableOf(pool) : undefined;
    if (table !== this.shown?.table) this.showTable(table);
    if (!this.shown) {
      this.showPages('This pool has ended', 0);
      this.dueMs = timestampMs + REST_MS;
      return;
    }
    const { sheet, table: rows } = this.shown;
    this.page = Math.max(0, Math.min(this.page, Math.ceil(rows.liveCount / PAGE_ROWS) - 1));
    const first = this.page * PAGE_ROWS;
    this.scan ??= new Scan(rows, this.order, first + PAGE_ROWS);
    if (!this.scan.step()) return;
    sheet.show(this.scan, this.scan.rowsFrom(first), this.order);
    const { liveCount } = rows;
    const [from, to, all] = [first + 1, Math.min(first + PAGE_ROWS, liveCount), liveCount].map(formatCount);
    this.showPages(liveCount > 0 ? `${from}–${to} of ${all}` : 'No live rows', liveCount);
    this.scan = undefined;
    this.dueMs = timestampMs + REST_MS;
  }

  private showTable(table: Rows | undefined): void {
    this.scan = undefined;
    this.shown = table && { table, sheet: new Sheet(table, (column) => this.sortBy(column)) };
    this.scroller.replaceChildren(this.shown?.sheet.root ?? '');
    if (table && this.order.column >= Object.keys(table.columns).length) this.sortBy(BY_ROW);
  }

  /** `aria-disabled`, because a button that is really disabled would lose the focus. */
  private showPages(status: string, liveCount: number): void {
    this.status.set(status);
    setAttribute(this.previous, 'aria-disabled', String(this.page === 0 || liveCount === 0));
    setAttribute(this.next, 'aria-disabled', String((this.page + 1) * PAGE_ROWS >= liveCount));
  }

  /** Unlike the HUD's other buttons, it counts both clicks of a double click. */
  private pager(title: string, pages: number): HTMLElement {
    const node = element('button', { class: 'action', type: 'button' }, title);
    node.addEventListener('click', (event) => this.turn(pages, event));
    return node;
  }

  private turn(pages: number, event: Event): void {
    event.preventDefault();
    this.page = Math.max(0, this.page + pages);
    this.restart();
  }

  private sortBy(column: number): void {
    this.order = { column, descending: column === this.order.column && !this.order.descending };
    this.page = 0;
    this.restart();
  }

  private restart(): void {
    this.scan = undefined;
    this.dueMs = 0;
  }
}
