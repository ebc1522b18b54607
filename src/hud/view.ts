import { computeStatistics } from '../profiler/analysis/statistics.js';
import type { Recorder } from '../profiler/recorder/recorder.js';
import { firstIndex } from '../profiler/search.js';
import { box, element } from './dom.js';
import { Graph } from './graph/graph.js';
import { SPIKE } from './graph/timeline.js';
import { Allocators } from './panels/allocators.js';
import { describeFrame } from './panels/breakdown.js';
import { Figures, formatFps } from './panels/figures.js';
import { Footer } from './panels/footer.js';
import { SpikeList } from './panels/spike-list.js';
import { Toolbar } from './panels/toolbar.js';
import { judge } from './panels/verdict.js';
import { endOf, freeze, NO_FRAME, type Source } from './source.js';
import { Tape } from './tape.js';

/** The figures cover about as much time as the graph does. */
const WINDOW_MS = 4000;
/** A frame that is brought into view keeps this much time to its right. */
const MARGIN_MS = 2000;

/** The panels, and what the user has chosen to look at. It reads the recorder and never feeds it. */
export class View {
  readonly root: HTMLElement;
  readonly footer = new Footer();
  collapsed = false;
  private paused: Source | undefined = undefined;
  /** The first frame since the last reset. */
  private earliest = 0;
  private picked = NO_FRAME;
  private described = NO_FRAME;
  private readonly tape: Tape;
  private readonly figures = new Figures();
  private readonly allocators = new Allocators();
  private readonly spikes = new SpikeList((frame) => this.pick(frame));
  private readonly breakdown = element('section', { class: 'breakdown', 'aria-live': 'polite', hidden: '' });
  private readonly graph = new Graph({
    point: (frame) => this.describe(frame === NO_FRAME ? this.picked : frame),
    pick: (frame) => this.pick(frame),
    step: (frames) => this.step(frames),
  });
  private readonly toolbar = new Toolbar({
    toggleCollapsed: () => this.setCollapsed(!this.collapsed),
    togglePaused: () => this.setPaused(!this.paused),
    reset: () => this.reset(),
    toggleRecording: () => this.useTape(() => this.tape.toggle()),
    download: () => this.useTape(() => this.tape.download(this.paused?.live)),
  });

  constructor(private readonly recorder: Recorder) {
    const { toolbar, figures, graph, spikes, footer } = this;
    this.tape = new Tape(recorder);
    const lower = box('lower', this.breakdown, this.allocators.root, footer.notices);
    const panels = [toolbar.root, figures.tiles, graph.root, figures.percentiles, spikes.root, lower, footer.root];
    this.root = element('aside', { class: 'hud', 'aria-label': 'framemem HUD' }, ...panels);
    this.root.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || !this.paused) return;
      event.stopPropagation();
      this.setPaused(false);
    });
  }

  private get source(): Source {
    return this.paused ?? this.recorder;
  }

  drawGraph(): void {
    if (this.paused || this.collapsed) return;
    this.graph.timeline.advance(this.recorder, endOf(this.recorder));
    this.graph.paint();
  }

  /** Keeps count of spikes and peaks, and unless paused rewrites the figures. */
  refresh(): void {
    const { recorder, spikes, graph } = this;
    const added = spikes.scan(recorder);
    this.allocators.read(recorder);
    this.showTape();
    graph.fitDensity();
    if (this.paused) return;
    if (!this.collapsed) graph.timeline.advance(recorder, endOf(recorder));
    for (let age = 1; age <= added; age++) graph.timeline.flag(spikes.frames[spikes.frames.length - age], SPIKE);
    this.showFigures(endOf(recorder));
    if (this.collapsed) return;
    spikes.showLatest(recorder);
    this.allocators.show();
    this.showLower();
    this.footer.showNotices(recorder, this.allocators.rows);
  }

  setCollapsed(collapsed: boolean): void {
    this.collapsed = collapsed;
    this.root.classList.toggle('collapsed', collapsed);
    this.toolbar.showCollapsed(collapsed);
    this.setPaused(false);
  }

  setPaused(paused: boolean): void {
    const { recorder } = this;
    this.paused = undefined;
    this.picked = NO_FRAME;
    this.describe(NO_FRAME);
    if (paused) this.spikes.scan(recorder, 0);
    this.refresh();
    if (paused) this.paused = freeze(recorder);
    this.toolbar.showPaused(paused);
    this.spikes.keepingFocus(() => this.spikes.showAll(this.source, paused));
    this.showUpTo(endOf(this.source));
    this.showTape();
  }

  /** Forgets the graph, the spikes and the peaks. A recording carries on. */
  reset(): void {
    this.earliest = endOf(this.recorder) + 1;
    this.allocators.read(this.recorder);
    this.allocators.reset();
    this.spikes.reset(this.recorder);
    this.tape.reset();
    this.setPaused(false);
  }

  dispose(): void {
    this.graph.dispose();
  }

  private useTape(action: () => void): void {
    action();
    this.refresh();
  }

  private showTape(): void {
    const { tape } = this;
    this.toolbar.showRecording(tape.running, tape.kept !== undefined);
    this.footer.showStatus(tape.status || (this.paused ? 'Paused' : ''));
  }

  private showFigures(toFrame: number): void {
    const { live, droppedFrames } = this.source;
    const { startMs } = live.frames;
    const to = toFrame - droppedFrames;
    const fromMs = startMs[Math.max(0, to - 1)] - WINDOW_MS;
    const from = Math.max(
      this.earliest - droppedFrames,
      firstIndex(to, (row) => startMs[row] >= fromMs),
    );
    const statistics = computeStatistics(live, from, to);
    this.toolbar.showVerdict(judge(statistics), this.collapsed ? formatFps(statistics) : '');
    if (this.collapsed) return;
    this.figures.showTiles(statistics, this.recorder.refreshIsKnown);
    this.figures.showPercentiles(statistics);
    this.graph.rescale(live, to - 1, statistics.p50Ms);
  }

  private showUpTo(frame: number): void {
    this.graph.rebuild(this.source, this.earliest, frame, this.spikes.frames);
    this.showFigures(frame);
  }

  private showLower(): void {
    const describing = this.described !== NO_FRAME;
    this.breakdown.hidden = !describing;
    this.allocators.root.hidden = describing || this.allocators.root.childElementCount < 2;
  }

  private describe(frame: number): void {
    if (frame === this.described) return;
    this.described = frame;
    this.breakdown.replaceChildren(...(frame === NO_FRAME ? [] : describeFrame(this.source, frame)));
    this.showLower();
    this.graph.select(frame);
  }

  private pick(frame: number): void {
    if (!this.paused) this.setPaused(true);
    const { live, droppedFrames } = this.source;
    if (frame >= droppedFrames && !this.graph.shows(frame)) {
      const { startMs, count } = live.frames;
      const untilMs = startMs[frame - droppedFrames] + MARGIN_MS;
      this.showUpTo(droppedFrames + firstIndex(count, (row) => startMs[row] > untilMs));
    }
    this.picked = frame;
    this.spikes.highlight(frame);
    this.describe(frame);
  }

  private step(frames: number): void {
    const first = Math.max(this.earliest, this.source.droppedFrames);
    const end = endOf(this.source);
    if (first < end)
      this.pick(Math.min(end - 1, Math.max(first, (this.picked === NO_FRAME ? end : this.picked) + frames)));
  }
}
