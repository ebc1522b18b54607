import { FULL_TILT, type Input, type Scene } from '../../game/state.js';
import { EDGE, FAST_SPEED } from '../../game/systems/player.js';
import { clamp, HEIGHT, WIDTH } from '../../game/units.js';
import type { Device } from './device.js';

const LEFT_BUTTON = 0;
const RIGHT_BUTTON = 2;

/**
 * The ship fires and flies to the mouse while its button is held. A finger drags the ship from wherever it lands, so
 * that it hides nothing. Neither moves the ship faster than a key does.
 */
export class Pointer implements Device {
  private pointerId: number | undefined = undefined;
  private targetX = 0;
  private targetY = 0;
  private lastX = 0;
  private lastY = 0;
  private bomb = false;

  constructor(
    private readonly surface: HTMLElement,
    bombButton: HTMLElement,
    private readonly scene: Scene,
  ) {
    surface.addEventListener('pointerdown', (event) => this.grab(event));
    surface.addEventListener('pointermove', (event) => this.drag(event));
    surface.addEventListener('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.pointerId) this.pointerId = undefined;
    });
    // A second button sends no pointerdown.
    surface.addEventListener('mousedown', ({ button }) => {
      this.bomb ||= button === RIGHT_BUTTON;
    });
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    bombButton.addEventListener('pointerdown', () => {
      this.bomb = true;
    });
  }

  apply(input: Input): void {
    input.bomb ||= this.bomb;
    this.flush();
    if (this.pointerId === undefined) return;
    const { components, player } = this.scene.storage;
    const dx = this.targetX - components.Position.x[player];
    const dy = this.targetY - components.Position.y[player];
    const reach = Math.max(Math.abs(dx), Math.abs(dy), FAST_SPEED);
    input.moveX += ((dx * FULL_TILT) / reach) | 0;
    input.moveY += ((dy * FULL_TILT) / reach) | 0;
    input.fire = true;
  }

  flush(): void {
    this.bomb = false;
  }

  private grab(event: PointerEvent): void {
    if (this.pointerId !== undefined || event.button !== LEFT_BUTTON) return;
    const { components, player } = this.scene.storage;
    this.pointerId = event.pointerId;
    this.surface.setPointerCapture(event.pointerId);
    this.targetX = components.Position.x[player];
    this.targetY = components.Position.y[player];
    const isFinger = event.pointerType === 'touch';
    this.lastX = isFinger ? this.toUnits(event.offsetX) : this.targetX;
    this.lastY = isFinger ? this.toUnits(event.offsetY) : this.targetY;
    this.drag(event);
  }

  private drag(event: PointerEvent): void {
    if (event.pointerId !== this.pointerId) return;
    const x = this.toUnits(event.offsetX);
    const y = this.toUnits(event.offsetY);
    const isFinger = event.pointerType === 'touch';
    this.targetX = clamp(isFinger ? this.targetX + x - this.lastX : x, EDGE, WIDTH - EDGE);
    this.targetY = clamp(isFinger ? this.targetY + y - this.lastY : y, EDGE, HEIGHT - EDGE);
    this.lastX = x;
    this.lastY = y;
  }

  private toUnits(cssPixels: number): number {
    return ((cssPixels * WIDTH) / this.surface.clientWidth) | 0;
  }
}
