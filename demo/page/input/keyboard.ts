import { FULL_TILT, type Input } from '../../game/state.js';
import type { Commands, Device } from './device.js';

const LEFT = 1;
const RIGHT = 2;
const UP = 4;
const DOWN = 8;
const FIRE = 16;
const BOMB = 32;
const FOCUS = 64;

/** By position, so that WASD is a cluster on every layout. */
const ACTIONS: Record<string, number | undefined> = {
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
  ArrowUp: UP,
  ArrowDown: DOWN,
  KeyA: LEFT,
  KeyD: RIGHT,
  KeyW: UP,
  KeyS: DOWN,
  Space: FIRE,
  KeyZ: FIRE,
  KeyX: BOMB,
  ShiftLeft: FOCUS,
  ShiftRight: FOCUS,
};

/** By letter, because these are mnemonics. */
const COMMANDS: Record<string, keyof Commands | undefined> = {
  enter: 'confirm',
  escape: 'back',
  p: 'back',
  h: 'switchMode',
  m: 'toggleMute',
};

const pressesAControl = ({ target, code }: KeyboardEvent): boolean =>
  (code === 'Enter' || code === 'Space') && target instanceof Element && target.matches('button, a');

export class Keyboard implements Device {
  private readonly down = new Set<string>();
  private held = 0;
  private tapped = 0;

  constructor(commands: Commands) {
    addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || pressesAControl(event)) return;
      const action = ACTIONS[event.code];
      const command = action ? undefined : COMMANDS[event.key.toLowerCase()];
      if (action || command) event.preventDefault();
      if (action) this.note(event.code, true);
      if (event.repeat) return;
      if (action) this.tapped |= action;
      if (command) commands[command]();
    });
    addEventListener('keyup', (event) => this.note(event.code, false));
    // A key that is let go in another window sends no keyup here.
    addEventListener('blur', () => {
      this.down.clear();
      this.held = 0;
    });
  }

  apply(input: Input): void {
    const keys = this.held | this.tapped;
    input.moveX += (keys & RIGHT ? FULL_TILT : 0) - (keys & LEFT ? FULL_TILT : 0);
    input.moveY += (keys & DOWN ? FULL_TILT : 0) - (keys & UP ? FULL_TILT : 0);
    input.fire ||= (keys & FIRE) !== 0;
    input.focus ||= (keys & FOCUS) !== 0;
    input.bomb ||= (this.tapped & BOMB) !== 0;
    this.flush();
  }

  flush(): void {
    this.tapped = 0;
  }

  private note(code: string, isDown: boolean): void {
    if (isDown === this.down.has(code)) return;
    if (isDown) this.down.add(code);
    else this.down.delete(code);
    this.held = 0;
    for (const key of this.down) this.held |= ACTIONS[key] ?? 0;
  }
}
