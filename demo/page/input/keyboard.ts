import { FULL_TILT, type Input } from '../../game/input.js';
import { dropFocus } from '../dom.js';
import type { Commands, Device } from './device.js';
import { type KeyLayout, keyInPlaceOf, nameOf, readKeyLayout, showKeyNames, UNKNOWN_LAYOUT } from './key-layout.js';

const LEFT = 1;
const RIGHT = 2;
const UP = 4;
const DOWN = 8;
const FIRE = 16;
const BOMB = 32;
const FOCUS = 64;
const REWIND = 128;

/** These letters stand for places on an American keyboard, so that WASD becomes ZQSD on a French one. */
const ACTIONS = Object.entries({
  arrowleft: LEFT,
  arrowright: RIGHT,
  arrowup: UP,
  arrowdown: DOWN,
  a: LEFT,
  d: RIGHT,
  w: UP,
  s: DOWN,
  ' ': FIRE,
  z: FIRE,
  x: BOMB,
  c: REWIND,
  shift: FOCUS,
});

/** These letters are mnemonics, and stay the same on every keyboard. */
const COMMANDS: Record<string, keyof Commands | undefined> = {
  enter: 'confirm',
  escape: 'back',
  p: 'togglePause',
  h: 'switchMode',
  m: 'toggleMute',
};

/** Whether every action's place has a key with a plain name, which no command needs. */
const suitsActions = (layout: KeyLayout): boolean =>
  ACTIONS.map(([name]) => keyInPlaceOf(name, layout)).every((name) => /^[ -~]+$/.test(name) && !COMMANDS[name]);

const isShortcut = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;

/** Keys are matched by the very names that the page shows, so the two cannot disagree. */
export class Keyboard implements Device {
  private layout = UNKNOWN_LAYOUT;
  private actions = new Map(ACTIONS);
  /** By `code`, because a key's name can change while it is down. */
  private readonly down = new Map<string, number>();
  private held = 0;
  private tapped = 0;

  constructor(
    private readonly commands: Commands,
    private readonly isPlaying: () => boolean,
  ) {
    // On the way down, to come before a control that has the focus.
    addEventListener('keydown', (event) => this.startAction(event), { capture: true });
    addEventListener('keydown', (event) => this.runCommand(event));
    addEventListener('keyup', ({ code }) => {
      if (this.down.delete(code)) this.sumHeld();
    });
    // A key that is let go in another window sends no keyup here.
    addEventListener('blur', () => {
      this.down.clear();
      this.sumHeld();
    });
    addEventListener('focus', () => this.followLayout());
    this.followLayout();
  }

  apply(input: Input): void {
    const keys = this.held | this.tapped;
    input.moveX += (keys & RIGHT ? FULL_TILT : 0) - (keys & LEFT ? FULL_TILT : 0);
    input.moveY += (keys & DOWN ? FULL_TILT : 0) - (keys & UP ? FULL_TILT : 0);
    input.fire ||= (keys & FIRE) !== 0;
    input.focus ||= (keys & FOCUS) !== 0;
    input.rewind ||= (keys & REWIND) !== 0;
    input.bomb ||= (this.tapped & BOMB) !== 0;
    this.flush();
  }

  flush(): void {
    this.tapped = 0;
  }

  private startAction(event: KeyboardEvent): void {
    const action = this.actions.get(nameOf(event, this.layout));
    if (!action || isShortcut(event)) return;
    if (this.isPlaying()) {
      event.preventDefault();
      event.stopPropagation();
      // Shift may be the start of Shift+Tab.
      if (action !== FOCUS) dropFocus();
    }
    if (!event.repeat) this.tapped |= action;
    if (this.down.has(event.code)) return;
    this.down.set(event.code, action);
    this.sumHeld();
  }

  private runCommand(event: KeyboardEvent): void {
    const command = COMMANDS[nameOf(event, this.layout)];
    const pressesAButton = command === 'confirm' && event.target instanceof HTMLButtonElement;
    if (!command || pressesAButton || isShortcut(event)) return;
    event.preventDefault();
    if (!event.repeat) this.commands[command]();
  }

  private sumHeld(): void {
    this.held = 0;
    for (const action of this.down.values()) this.held |= action;
  }

  private async followLayout(): Promise<void> {
    const layout = await readKeyLayout();
    this.layout = suitsActions(layout) ? layout : UNKNOWN_LAYOUT;
    this.actions = new Map(ACTIONS.map(([name, action]) => [keyInPlaceOf(name, this.layout), action]));
    showKeyNames(this.layout);
  }
}
