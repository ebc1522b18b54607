import type { Recorder } from 'framemem/profiler';
import type { Game } from '../game/game.js';
import type { StorageMode } from '../game/options.js';
import { byId, findAll, formatCount } from './dom.js';

/** The controls for the storage and the stress. Each change leaves a marker in the HUD's graph. */
export class Panel {
  private readonly storageButtons = findAll('button[data-storage]');
  private readonly stressButtons = findAll('button[data-stress]');

  constructor(
    private readonly game: Game,
    private readonly recorder: Recorder,
  ) {
    for (const button of this.storageButtons) {
      button.addEventListener('click', () => this.setMode(button.dataset.storage as StorageMode));
    }
    for (const button of this.stressButtons) {
      button.addEventListener('click', () => this.setStress(Number(button.dataset.stress)));
    }
    this.show();
  }

  switchMode(): void {
    this.setMode(this.game.mode === 'heap' ? 'framemem' : 'heap');
  }

  private setMode(mode: StorageMode): void {
    if (mode === this.game.mode) return;
    this.game.setMode(mode);
    this.recorder.mark(mode);
    this.show();
  }

  private setStress(particles: number): void {
    if (particles === this.game.stress) return;
    this.game.setStress(particles);
    this.recorder.mark(formatCount(particles));
    this.show();
  }

  private show(): void {
    const { mode, stress } = this.game;
    document.body.dataset.storage = mode;
    byId('stress-count').textContent = formatCount(stress);
    for (const button of this.storageButtons) button.ariaPressed = String(button.dataset.storage === mode);
    for (const button of this.stressButtons) button.ariaPressed = String(Number(button.dataset.stress) === stress);
  }
}
