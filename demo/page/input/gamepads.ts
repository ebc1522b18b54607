import { FULL_TILT, type Input } from '../../game/input.js';
import type { Commands, Device } from './device.js';
import { moveFocus, pressFocused } from './menu.js';

/** Bits by index in the standard mapping. */
const bits = (...buttons: number[]): number => buttons.reduce((mask, button) => mask | (1 << button), 0);
const A = bits(0);
const B = bits(1);
const FIRE = bits(0, 7);
const BOMB = bits(1, 2);
const FOCUS = bits(4, 5);
const REWIND = bits(6);
const SELECT = bits(8);
const START = bits(9);
const UP = bits(12);
const DOWN = bits(13);
const LEFT = bits(14);
const RIGHT = bits(15);
const BUTTONS = 16;
const DEAD_ZONE = 0.2;
/** In a menu the stick takes one step at this tilt, and no other until it has been back near the centre. */
const STEP_TILT = FULL_TILT / 2;

const tiltOf = (axis = 0): number =>
  (Math.sign(axis) * FULL_TILT * Math.max(0, Math.abs(axis) - DEAD_ZONE)) / (1 - DEAD_ZONE);

export class Gamepads implements Device {
  /** `getGamepads()` makes garbage, so it is not called while there is no pad. */
  private connected = false;
  private held = 0;
  private tapped = 0;
  private moveX = 0;
  private moveY = 0;
  private stickHasStepped = false;

  constructor(
    private readonly commands: Commands,
    private readonly isPlaying: () => boolean,
  ) {
    addEventListener('gamepadconnected', () => {
      this.connected = true;
    });
    addEventListener('gamepaddisconnected', () => {
      if (isPlaying()) commands.togglePause();
    });
  }

  /** Pads send no events, so call this in every frame. */
  poll(): void {
    if (!this.connected) return;
    let held = 0;
    this.connected = false;
    this.moveX = this.moveY = 0;
    for (const pad of navigator.getGamepads()) {
      if (!pad) continue;
      this.connected = true;
      this.moveX += tiltOf(pad.axes[0]) | 0;
      this.moveY += tiltOf(pad.axes[1]) | 0;
      for (let button = 0; button < BUTTONS; button++) if (pad.buttons[button]?.pressed) held |= 1 << button;
    }
    const pressed = held & ~this.held;
    this.held = held;
    const stickStep = this.takeStickStep();
    if (pressed & SELECT) this.commands.switchMode();
    if (!this.isPlaying()) this.useMenu(pressed, stickStep);
    else if (pressed & START) this.commands.togglePause();
    else this.tapped |= pressed;
  }

  apply(input: Input): void {
    const buttons = this.held | this.tapped;
    input.moveX += this.moveX + (buttons & RIGHT ? FULL_TILT : 0) - (buttons & LEFT ? FULL_TILT : 0);
    input.moveY += this.moveY + (buttons & DOWN ? FULL_TILT : 0) - (buttons & UP ? FULL_TILT : 0);
    input.fire ||= (buttons & FIRE) !== 0;
    input.focus ||= (buttons & FOCUS) !== 0;
    input.rewind ||= (buttons & REWIND) !== 0;
    input.bomb ||= (this.tapped & BOMB) !== 0;
    this.flush();
  }

  flush(): void {
    this.tapped = 0;
  }

  private useMenu(pressed: number, stickStep: number): void {
    if (pressed & START || (pressed & A && !pressFocused())) this.commands.confirm();
    else if (pressed & B) this.commands.back();
    else if (pressed & (DOWN | RIGHT) || stickStep > 0) moveFocus(1);
    else if (pressed & (UP | LEFT) || stickStep < 0) moveFocus(-1);
  }

  /** Positive for down or right, negative for up or left, and 0 for no new push. */
  private takeStickStep(): number {
    const tilt = Math.abs(this.moveX) > Math.abs(this.moveY) ? this.moveX : this.moveY;
    if (Math.abs(tilt) < STEP_TILT / 2) this.stickHasStepped = false;
    if (this.stickHasStepped || Math.abs(tilt) < STEP_TILT) return 0;
    this.stickHasStepped = true;
    return tilt;
  }
}
