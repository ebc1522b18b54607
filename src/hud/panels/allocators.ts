import type { LiveAllocator } from '../../profiler/recorder/allocator-sampler.js';
import type { Recorder } from '../../profiler/recorder/recorder.js';
import type { AllocatorTrack } from '../../profiler/recording.js';
import { box, element } from '../dom.js';
import { endOf } from '../source.js';
import { AllocatorRow } from './allocator-row.js';

const FIGURES = ['in frame', 'peak', 'capacity', 'suggest'];

const header = (title: string): HTMLElement => element('div', { role: 'columnheader' }, title);

/** The table of arenas and pools, which follows them as they come and go. */
export class Allocators {
  rows: AllocatorRow[] = [];
  private readonly heading = element(
    'div',
    { class: 'row heading', role: 'row' },
    header('Allocator'),
    box('cells', ...FIGURES.map(header)),
  );
  readonly root = element('section', { class: 'allocators', role: 'table', 'aria-label': 'Allocators', hidden: '' });
  /** A pool that each level makes anew keeps its row, and so its peak. */
  private rowByTrack = new WeakMap<AllocatorTrack, AllocatorRow>();
  private listed: readonly LiveAllocator[] = [];
  private rowsChanged = false;
  private readTo = 0;

  constructor(private readonly inspect: (track: AllocatorTrack) => void) {}

  /** Keeps count, also while the HUD is paused or collapsed. */
  read(recorder: Recorder): void {
    const to = endOf(recorder);
    if (recorder.allocators !== this.listed) {
      for (const row of this.rows) row.read(this.readTo, to, recorder.droppedFrames);
      this.relist(recorder.allocators, to, recorder.droppedFrames);
    } else {
      const { rows } = this;
      for (let index = 0; index < rows.length; index++) rows[index].read(this.readTo, to, recorder.droppedFrames);
    }
    this.readTo = to;
  }

  show(): void {
    const { rows } = this;
    if (this.rowsChanged) this.root.replaceChildren(this.heading, ...rows.map(({ root }) => root));
    this.rowsChanged = false;
    for (let index = 0; index < rows.length; index++) rows[index].show();
  }

  reset(): void {
    const current = this.listed.map(({ track }, index) => [track, this.rows[index]] as const);
    this.rowByTrack = new WeakMap(current);
    for (const row of this.rows) row.reset();
  }

  private relist(allocators: readonly LiveAllocator[], to: number, droppedFrames: number): void {
    const before = this.rows;
    this.listed = allocators;
    this.rowsChanged = true;
    this.rows = allocators.map((allocator) => {
      const row = this.rowByTrack.get(allocator.track) ?? new AllocatorRow(allocator, to, this.inspect);
      this.rowByTrack.set(allocator.track, row);
      if (!before.includes(row)) row.read(this.readTo, to, droppedFrames);
      return row;
    });
  }
}
