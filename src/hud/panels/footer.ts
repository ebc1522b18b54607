import type { Recorder } from '../../profiler/recorder/recorder.js';
import { box, element, Label, setAttribute } from '../dom.js';
import type { AllocatorRow } from './allocator-row.js';

const FULL = 'The recording reached its limit and stopped. Download it to keep it.';
const MAX_WARNINGS = 4;

/** Warnings, the recording's state and the HUD's own cost. */
export class Footer {
  private readonly noticeText = new Label();
  private readonly status = new Label();
  private readonly cost = new Label();
  readonly notices = element('div', { class: 'notices', role: 'status', 'aria-live': 'off' }, this.noticeText.node);
  readonly root = element('footer', {}, box('cost name', this.cost.node), element('b', {}, this.status.node));

  constructor() {
    this.cost.set('HUD: measuring its cost');
  }

  showNotices(recorder: Recorder, rows: readonly AllocatorRow[]): void {
    const lines = recorder.state === 'full' ? [FULL] : [];
    for (let index = 0; index < rows.length; index++) {
      if (rows[index].warning && lines.length < MAX_WARNINGS) lines.push(rows[index].warning);
    }
    const text = lines.concat(recorder.live.notices).join('\n');
    this.noticeText.set(text);
    setAttribute(this.notices, 'data-any', text ? 'true' : 'false');
  }

  showStatus(status: string): void {
    this.status.set(status);
  }

  /** A page cannot tell its own bytes from the HUD's, so that figure is the limit that the benchmark checks. */
  showCost(msPerFrame: number, showsRows: boolean): void {
    const time = msPerFrame < 0.01 ? '<0.01' : msPerFrame.toFixed(2);
    this.cost.set(
      showsRows ? `HUD: ${time} ms per frame; open rows add garbage` : `HUD: ${time} ms, est. <1 kB per frame`,
    );
  }
}
