import { computeStatistics } from '../profiler/analysis/statistics.js';
import type { Recorder } from '../profiler/recorder/recorder.js';
import type { AllocatorTrack } from '../profiler/recording.js';
import { firstIndex } from '../profiler/search.js';
import { burstsRecur } from './bursts.js';
import { box, element } from './dom.js';
import { Graph } from './graph/graph.js';
import { SPIKE } from './graph/timeline.js';
import { Allocators } from './panels/allocators.js';
import { describeFrame } from './panels/breakdown.js';
import { Figures, formatFps } from './panels/figures.js';
import { Footer } from './panels/footer.js';
import { SpikeList } from './panels/spike-list.js';
import { Takes } from './panels/takes.js';
import { Toolbar } from './panels/toolbar.js';
import { BURSTS, judge, type Verdict } from './panels/verdict.js';
import { Inspector } from './rows/inspector.js';
import { endOf, freeze, NO_FRAME, type Source, startOf } from './source.js';
import { SpikeLog } from './spike-log.js';
import { steadyGarbage } from './steady-garbage.js';
import { Tape } from './tape.js';

/** The figures cover about as much time as the graph does. */
const WINDOW_MS = 4000;
/** A game loads and compiles for about this long. It is warming up until that has left the figures' window. */
const START_MS = 3000;
/** A frame that is brought into view keeps this much time to its right. */
const MARGIN_MS = 2000;

/** The panels, and what the user has chosen to look at. It reads the recorder and never feeds it. */
export class View {
  readonly root: HTMLElement;
  readonly footer = new Footer();
  collapsed = false;
  /** The rows of the pool that is open, which take the place of the allocators. */
  inspector: Inspector | undefined = undefined;
  private paused: Source | undefined = undefined;
  /** The first frame since the last reset. */
  private earliest = 0;
  private picked = NO_FRAME;
  private described = NO_FRAME;
  private verdict: Verdict | undefined = undefined;
  private readonly tape: Tape;
  private readonly figures = new Figures();
  private readonly allocators = new Allocators((track) => this.inspect(track));
  private readonly spikeLog = new SpikeLog();
  private readonly spikes = new SpikeList(this.spikeLog, (frame) => this.pick(frame));
  private readonly takes = new Takes({
    save: (take) => this.useTape(() => this.tape.save(take)),
    discard: (take) => this.useTape(() => this.tape.discard(take)),
  });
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
    download: () => this.useTape(() => this.download()),
  });

  constructor(private readonly recorder: Recorder) {
    const { toolbar, takes, figures, graph, spikes, footer } = this;
    this.tape = new Tape(recorder);
    const lower = box('lower', this.breakdown, this.allocators.root, footer.notices);
    const panels = [
      toolbar.root,
      takes.root,
      figures.tiles,
      graph.root,
      figures.percentiles,
      spikes.root,
      lower,
      footer.root,
    ];
    this.root = element('aside', { class: 'hud', 'aria-label': 'framemem HUD' }, ...panels);
    takes.show(this.tape.takes);
    // A click leaves the focus with the game, so the key is heard on the window.
    addEventListener('keydown', this.resumeOnEscape, { capture: true });
  }

  private get source(): Source {
    return this.paused ?? this.recorder;
  }

  drawGraph(): void {
    if (this.paused || this.collapsed) return;
    this.graph.timeline.advance(this.recorder, endOf(this.recorder));
    this.graph.paint();
  }

  drawRows(timestampMs: number): void {
    if (!this.collapsed) this.inspector?.update(timestampMs, this.paused !== undefined);
  }

  /** Keeps count of peaks, and unless paused rewrites the figures. */
  refresh(): void {
    const { recorder, spikeLog, graph } = this;
    this.allocators.read(recorder);
    this.showTape();
    graph.fitDensity();
    if (this.paused) return;
    if (!this.collapsed) {
      graph.timeline.advance(recorder, endOf(recorder));
      const added = spikeLog.advance(recorder, this.earliest);
      const { frames } = spikeLog;
      for (let age = 1; age <= added; age++) graph.timeline.flag(frames[frames.length - age], SPIKE);
    }
    this.showFigures(endOf(recorder));
    if (this.collapsed) return;
    this.spikes.update(recorder);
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
    this.refresh();
    if (paused) this.paused = freeze(recorder, this.earliest);
    this.toolbar.showPaused(paused);
    this.spikeLog.rescan(this.source, this.earliest, paused);
    this.spikes.rebuild(this.source, paused);
    this.showUpTo(endOf(this.source));
    this.showTape();
  }

  /** Forgets the graph, the spikes and the peaks. A recording carries on. */
  reset(): void {
    this.earliest = endOf(this.recorder) + 1;
    this.allocators.read(this.recorder);
    this.allocators.reset();
    this.useTape(() => this.tape.forgetSaved());
    this.setPaused(false);
  }

  dispose(nextRecorder: Recorder | undefined): void {
    removeEventListener('keydown', this.resumeOnEscape, { capture: true });
    this.tape.dispose(nextRecorder);
    this.graph.dispose();
  }

  private readonly resumeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || !this.paused) return;
    if (this.root.matches(':focus-within')) event.stopPropagation();
    this.setPaused(false);
  };

  /** Saves the paused frames; or else the recording, after stopping it; or else the latest frames. */
  private download(): void {
    const { tape, paused } = this;
    if (!paused && tape.running) tape.toggle();
    if (!paused && tape.unsaved) tape.save(tape.unsaved);
    else tape.download((paused ?? freeze(this.recorder, this.earliest)).live);
  }

  private useTape(action: () => void): void {
    action();
    this.takes.show(this.tape.takes);
    this.showTape();
  }

  private showTape(): void {
    const { tape, paused } = this;
    const unpausedLabel = tape.running || tape.unsaved ? 'Download the recording' : 'Download the latest frames';
    this.toolbar.showRecording(tape.status, paused ? 'Download the paused frames' : unpausedLabel);
    this.footer.showStatus(tape.status || (paused ? 'Paused' : ''));
  }

  private showFigures(toFrame: number): void {
    const { live, droppedFrames } = this.source;
    const { startMs } = live.frames;
    const to = toFrame - droppedFrames;
    const fromMs = startMs[Math.max(0, to - 1)] - WINDOW_MS;
    const firstInWindow = firstIndex(to, (row) => startMs[row] >= fromMs);
    const from = Math.min(to, Math.max(this.earliest - droppedFrames, firstInWindow));
    const statistics = computeStatistics(live, from, to);
    const steady = steadyGarbage(live, from, to, statistics);
    const loaded = droppedFrames > 0 ? 0 : firstIndex(to, (row) => startMs[row] >= startMs[0] + START_MS);
    const since = Math.max(loaded, this.earliest - droppedFrames);
    const bursts = live.gcObservable && burstsRecur(live, since, to, this.verdict === BURSTS);
    const verdict = judge(steady, this.isWarmingUp(fromMs), this.verdict, bursts);
    if (!this.paused) this.verdict = verdict;
    this.toolbar.showVerdict(verdict, this.collapsed ? formatFps(statistics) : '');
    if (this.collapsed) return;
    this.figures.showTiles(statistics, steady, verdict, this.recorder.refreshIsKnown);
    this.figures.showPercentiles(statistics);
    this.graph.rescale(live, to - 1, statistics.p50Ms);
  }

  /** Whether figures from this time on take in the game's start. A browser that hides the heap has none to wait for. */
  private isWarmingUp(fromMs: number): boolean {
    const { live, droppedFrames } = this.recorder;
    return live.gcObservable && droppedFrames === 0 && !(fromMs >= live.frames.startMs[0] + START_MS);
  }

  private showUpTo(frame: number): void {
    this.graph.rebuild(this.source, this.earliest, frame, this.spikeLog.frames);
    this.showFigures(frame);
  }

  private showLower(): void {
    const describing = this.described !== NO_FRAME;
    this.breakdown.hidden = !describing;
    this.allocators.root.hidden = describing || !!this.inspector || this.allocators.root.childElementCount < 2;
    if (this.inspector) this.inspector.root.hidden = describing;
  }

  /** Opens a pool's rows, or closes them. The focus follows only if it was in the HUD. */
  private inspect(track: AllocatorTrack | undefined): void {
    const { inspector: closed, allocators } = this;
    const hadFocus = this.root.matches(':focus-within');
    closed?.root.remove();
    this.inspector = track && new Inspector(this.recorder, track, () => this.inspect(undefined));
    if (this.inspector) allocators.root.after(this.inspector.root);
    this.showLower();
    if (hadFocus) (this.inspector?.back ?? allocators.rows.find((row) => row.track === closed?.track)?.opener)?.focus();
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
    const first = startOf(this.source, this.earliest);
    const end = endOf(this.source);
    if (first < end)
      this.pick(Math.min(end - 1, Math.max(first, (this.picked === NO_FRAME ? end : this.picked) + frames)));
  }
}
