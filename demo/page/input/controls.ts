import type { Game } from '../../game/game.js';
import { byId } from '../dom.js';
import type { Session } from '../session.js';
import { adaptClicks } from './clicks.js';
import type { Commands, Device } from './device.js';
import { Gamepads } from './gamepads.js';
import { Keyboard } from './keyboard.js';
import { Pointer } from './pointer.js';

/** All devices work at once, and add up. */
export class Controls {
  private readonly gamepads: Gamepads;
  private readonly devices: Device[];

  constructor(
    private readonly game: Game,
    private readonly session: Session,
    commands: Commands,
  ) {
    const isPlaying = (): boolean => session.screen === 'playing';
    this.gamepads = new Gamepads(commands, isPlaying);
    const pointer = new Pointer(byId('surface'), byId('bomb-button'), byId('rewind-button'), game);
    this.devices = [new Keyboard(commands, isPlaying), pointer, this.gamepads];
    adaptClicks();
    addEventListener('blur', () => session.pause());
    document.addEventListener('visibilitychange', () => session.pause());
    addEventListener('pagehide', () => session.pause());
  }

  beforeFrame(): void {
    this.gamepads.poll();
    if (this.session.screen === 'playing') return;
    for (let index = 0; index < this.devices.length; index++) this.devices[index].flush();
  }

  beforeTick(): void {
    const { input } = this.game;
    input.moveX = input.moveY = 0;
    input.fire = input.bomb = input.focus = input.rewind = false;
    // With no ship left, only a rewind has any effect.
    if (this.session.screen !== 'playing' && this.session.screen !== 'game-over') return;
    for (let index = 0; index < this.devices.length; index++) this.devices[index].apply(input);
  }
}
