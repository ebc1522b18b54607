import { box, button, element, formatClock, Label, setChildren } from '../dom.js';
import type { Take } from '../tape.js';

export interface TakeActions {
  save(take: Take): void;
  discard(take: Take): void;
}

class TakeRow {
  readonly root: HTMLElement;
  private readonly state = new Label();
  private readonly discardText = new Label();
  private confirming = false;

  constructor(
    private readonly take: Take,
    actions: TakeActions,
  ) {
    const { startMs, intervalMs, count } = take.recording.frames;
    const span = `${formatClock(startMs[0])}–${formatClock(startMs[count - 1] + intervalMs[count - 1])}`;
    const save = button('action', 'Save', () => {
      this.confirming = false;
      actions.save(take);
    });
    const discard = button('action', this.discardText.node, () => {
      if (take.saved || this.confirming) actions.discard(take);
      this.confirming = true;
      this.show();
    });
    this.root = box('take', box('name', `Recorded ${span} `, element('b', {}, this.state.node)), discard, save);
  }

  show(): void {
    const { saved } = this.take;
    this.root.classList.toggle('saved', saved);
    this.state.set(saved ? 'saved' : 'not saved');
    this.discardText.set(this.confirming ? 'Sure?' : 'Discard');
  }
}

/** The finished recordings, each with its own buttons. */
export class Takes {
  readonly root = element('section', { class: 'takes', 'aria-label': 'Recordings' });
  private readonly rows = new WeakMap<Take, TakeRow>();

  constructor(private readonly actions: TakeActions) {}

  show(takes: readonly Take[]): void {
    const roots = takes.map((take) => {
      const row = this.rows.get(take) ?? new TakeRow(take, this.actions);
      this.rows.set(take, row);
      row.show();
      return row.root;
    });
    setChildren(this.root, roots);
  }
}
