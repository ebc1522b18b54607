import { box, button, element, icon, Label, setAttribute } from '../dom.js';
import type { Verdict } from './verdict.js';

export interface ToolbarActions {
  toggleCollapsed(): void;
  togglePaused(): void;
  reset(): void;
  toggleRecording(): void;
  download(): void;
}

const ICONS = {
  chevron: 'M3 6l1.2-1.2L8 8.6l3.8-3.8L13 6l-5 5z',
  pause: 'M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z',
  play: 'M4 2l10 6-10 6z',
  reset: 'M8 2a6 6 0 1 1-5.9 7h1.8A4.2 4.2 0 1 0 5 5l2 2H1.5V1.5l2.25 2.25A6 6 0 0 1 8 2z',
  record: 'M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3z',
  stop: 'M3.5 3.5h9v9h-9z',
  download: 'M7 1.5h2V8l2.3-2.3 1.4 1.4L8 11.8 3.3 7.1l1.4-1.4L7 8zM2 12.7h12v1.8H2z',
};

class Tool {
  readonly button: HTMLButtonElement;
  private label = '';

  constructor(action: () => void) {
    this.button = button('tool', '', action);
  }

  show(label: string, outline: string, on = false): void {
    if (label === this.label) return;
    this.label = label;
    this.button.title = label;
    this.button.setAttribute('aria-label', label);
    this.button.dataset.on = String(on);
    this.button.replaceChildren(icon(outline));
  }
}

/** The line that stays when the HUD is collapsed, and the buttons. */
export class Toolbar {
  readonly root: HTMLElement;
  private readonly brief = new Label();
  private readonly recordingText = new Label();
  private readonly verdictText = new Label();
  private readonly verdict = box('verdict', this.verdictText.node);
  private readonly toggle: HTMLButtonElement;
  private readonly pause: Tool;
  private readonly record: Tool;
  private readonly download: Tool;

  constructor(actions: ToolbarActions) {
    const title = box('title', 'framemem');
    this.toggle = element('button', { class: 'toggle', type: 'button' }, icon(ICONS.chevron), title);
    this.toggle.append(box('brief', this.brief.node));
    this.toggle.addEventListener('click', actions.toggleCollapsed);
    this.pause = new Tool(actions.togglePaused);
    this.record = new Tool(actions.toggleRecording);
    this.download = new Tool(actions.download);
    const reset = new Tool(actions.reset);
    reset.show('Reset', ICONS.reset);
    const tools = [this.pause, reset, this.record, this.download].map((tool) => tool.button);
    const recording = box('recording', this.recordingText.node);
    this.root = element('header', { part: 'toolbar' }, this.toggle, this.verdict, recording, ...tools);
    this.showPaused(false);
  }

  showCollapsed(collapsed: boolean): void {
    this.toggle.setAttribute('aria-expanded', String(!collapsed));
    this.toggle.setAttribute('aria-label', collapsed ? 'Expand the framemem HUD' : 'Collapse the framemem HUD');
  }

  showPaused(paused: boolean): void {
    this.pause.show(paused ? 'Resume' : 'Pause', paused ? ICONS.play : ICONS.pause, paused);
  }

  /** `status` is empty unless a recording is under way. */
  showRecording(status: string, downloadLabel: string): void {
    const running = status !== '';
    this.recordingText.set(status);
    this.record.show(running ? 'Stop recording' : 'Record', running ? ICONS.stop : ICONS.record, running);
    this.download.show(downloadLabel, ICONS.download);
  }

  showVerdict({ level, text }: Verdict, brief: string): void {
    this.brief.set(brief);
    this.verdictText.set(text);
    setAttribute(this.verdict, 'data-level', level);
  }
}
