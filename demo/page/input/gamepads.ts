import { FULL_TILT, type Input } from '../../game/state.js';
import type { Commands, Device } from './device.js';

/** Bits by index in the standard mapping. */
const bits = (...buttons: number[]): number => buttons.reduce((mask, button) => mask | (1 << button), 0);
const A = bits(0);
const FIRE = bits(0, 7);
const BOMB = bits(1, 2);
const FOCUS = bits(4, 5, 6);
const SELECT = bits(8);
const START = bits(9);
const UP = bits(12);
const DOWN = bits(13);
const LEFT = bits(14);
const RIGHT = bits(15);
const BUTTONS = 16;
const DEAD_ZONE = 0.2;

const tiltOf = (axis = 0): number =>
  (Math.sign(axis) * FULL_TILT * Math.max(0, Math.abs(axis) - DEAD_ZONE)) / (1 - DEAD_ZONE);

export class Gamepads implements Device {
  /** `getGamepads()` makes garbage, so it is not called while there is no pad. */
  private connected = false;
  private held = 0;
  private tapped = 0;
  private moveX = 0;
  private moveY = 0;

  constructor(
    private readonly commands: Commands,
    private readonly isPlaying: () => boolean,
  ) {
    addEventListener('gamepadconnected', () => {
      this.connected = true;
    });
    addEventListener('gamepaddisconnected', () => {
      if (isPlaying()) commands.back();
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
    this.tapped |= pressed;
    if (pressed & SELECT) this.commands.switchMode();
    if (pressed & START && this.isPlaying()) this.commands.back();
    else if (pressed & (START | A)) this.commands.confirm();
  }

  apply(input: Input): void {
    const buttons = this.held | this.tapped;
    input.moveX += this.moveX + (buttons & RIGHT ? FULL_TILT : 0) - (buttons & LEFT ? FULL_TILT : 0);
    input.moveY += this.moveY + (buttons & DOWN ? FULL_TILT : 0) - (buttons & UP ? FULL_TILT : 0);
    input.fire ||= (buttons & FIRE) !== 0;
    input.focus ||= (buttons & FOCUS) !== 0;
    input.bomb ||= (this.tapped & BOMB) !== 0;
    this.flush();
  }

  flush(): void {
    this.tapped = 0;
  }
}
