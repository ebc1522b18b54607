import type { Game } from '../../game/game.js';
import { FULL_TILT, type Input } from '../../game/input.js';
import { FAST_SPEED } from '../../game/systems/player.js';
import { clamp, EDGE, HEIGHT, WIDTH } from '../../game/units.js';
import type { Device } from './device.js';

/** Its bit in an event's `buttons`. A finger has it too. */
const LEFT_HELD = 1;
const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;

/** A finger on the field, or the mouse with its button held, and where it was last. */
interface Grip {
  readonly pointerId: number;
  readonly isFinger: boolean;
  x: number;
  y: number;
}

/**
 * The ship fires and flies to the mouse while its button is held. A finger drags the ship from wherever it lands, so
 * that it hides nothing. Neither moves the ship faster than a key does.
 */
export class Pointer implements Device {
  /** Every finger drags, so one can take over from another, and a resting thumb is never in the way. */
  private grips: Grip[] = [];
  private targetX = 0;
  private targetY = 0;
  private bomb = false;
  private rewind = false;

  constructor(
    private readonly surface: HTMLElement,
    bombButton: HTMLElement,
    rewindButton: HTMLElement,
    private readonly game: Game,
  ) {
    surface.addEventListener('pointerdown', (event) => {
      surface.setPointerCapture(event.pointerId);
      if (event.buttons & LEFT_HELD) this.grab(event);
    });
    surface.addEventListener('pointermove', (event) => {
      // While another button is held, the left one's press and release come as moves.
      if (event.button !== LEFT_BUTTON || event.pointerType !== 'mouse') this.drag(event);
      else if (event.buttons & LEFT_HELD) this.grab(event);
      else this.letGo(event);
    });
    // Not at the loss of the capture, which the right button's release can cause while the left one is held.
    addEventListener('pointerup', (event) => this.letGo(event));
    addEventListener('pointercancel', (event) => this.letGo(event));
    // A second button sends no pointerdown.
    surface.addEventListener('mousedown', ({ button }) => {
      this.bomb ||= button === RIGHT_BUTTON;
    });
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    bombButton.addEventListener('pointerdown', () => {
      this.bomb = true;
    });
    rewindButton.addEventListener('pointerdown', ({ pointerId }) => {
      this.rewind = true;
      rewindButton.setPointerCapture(pointerId);
    });
    rewindButton.addEventListener('lostpointercapture', () => {
      this.rewind = false;
    });
    // A long press would open a menu.
    rewindButton.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  apply(input: Input): void {
    input.bomb ||= this.bomb;
    this.bomb = false;
    input.rewind ||= this.rewind;
    if (this.grips.length === 0) return;
    // After a rewind, a finger drags the ship on from where it now is.
    if (this.game.rewind.isActive) this.flush();
    const { Body, player } = this.game.scene;
    const dx = this.targetX - Body.pixelX[player];
    const dy = this.targetY - Body.pixelY[player];
    const reach = Math.max(Math.abs(dx), Math.abs(dy), FAST_SPEED);
    input.moveX += ((dx * FULL_TILT) / reach) | 0;
    input.moveY += ((dy * FULL_TILT) / reach) | 0;
    input.fire = true;
  }

  flush(): void {
    this.bomb = false;
    if (this.grips.length > 0 && this.grips[0].isFinger) this.aimAtShip();
  }

  private grab(event: PointerEvent): void {
    const { pointerId, pointerType, offsetX, offsetY } = event;
    if (this.grips.length === 0) this.aimAtShip();
    this.grips.push({
      pointerId,
      isFinger: pointerType === 'touch',
      x: this.toField(offsetX),
      y: this.toField(offsetY),
    });
    this.drag(event);
  }

  private letGo({ pointerId }: PointerEvent): void {
    this.grips = this.grips.filter((grip) => grip.pointerId !== pointerId);
  }

  private drag(event: PointerEvent): void {
    for (let index = 0; index < this.grips.length; index++) {
      const grip = this.grips[index];
      if (grip.pointerId === event.pointerId)
        this.follow(grip, this.toField(event.offsetX), this.toField(event.offsetY));
    }
  }

  private follow(grip: Grip, x: number, y: number): void {
    this.targetX = clamp(grip.isFinger ? this.targetX + x - grip.x : x, EDGE, WIDTH - EDGE);
    this.targetY = clamp(grip.isFinger ? this.targetY + y - grip.y : y, EDGE, HEIGHT - EDGE);
    grip.x = x;
    grip.y = y;
  }

  private aimAtShip(): void {
    const { Body, player } = this.game.scene;
    this.targetX = Body.pixelX[player];
    this.targetY = Body.pixelY[player];
  }

  private toField(cssPixels: number): number {
    return Math.round((cssPixels * WIDTH) / this.surface.clientWidth) | 0;
  }
}
