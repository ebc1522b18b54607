// Where the inputs of the rollback example come from. No game reads this state, so it may live on the heap.
import type { Random } from 'framemem';
import { FIELD, inputOf, STILL } from './duel.js';

/** How near the pointer a ship stops pushing. */
const NEAR_ENOUGH = 20;

const toward = (gap: number): number => (Math.abs(gap) < NEAR_ENOUGH ? 0 : Math.sign(gap));

/** Steers by four keys, or towards a pointer that is held on its field. A bot flies until either is used. */
export class Pilot {
  private isBot = true;
  private botInput = STILL;
  private readonly held = [0, 0, 0, 0];
  private readonly pointer = { isDown: false, x: 0, y: 0 };

  /** `keys` are the codes for up, left, down and right. */
  constructor(
    keys: string[],
    field: HTMLElement,
    private readonly random: Random,
  ) {
    addEventListener('keydown', (event) => {
      const key = keys.indexOf(event.code);
      const isForSlider = event.target instanceof HTMLInputElement && event.code.startsWith('Arrow');
      if (key < 0 || event.ctrlKey || event.metaKey || isForSlider) return;
      this.held[key] = 1;
      this.isBot = false;
      event.preventDefault();
    });
    addEventListener('keyup', ({ code }) => {
      if (keys.includes(code)) this.held[keys.indexOf(code)] = 0;
    });
    addEventListener('blur', () => this.held.fill(0));

    const onPointer = ({ buttons, offsetX, offsetY }: PointerEvent): void => {
      const scale = FIELD / field.clientWidth;
      Object.assign(this.pointer, { isDown: buttons > 0, x: offsetX * scale, y: offsetY * scale });
      if (buttons > 0) this.isBot = false;
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) field.addEventListener(type, onPointer);
    field.addEventListener('pointerleave', () => Object.assign(this.pointer, { isDown: false }));
  }

  inputFor(shipX: number, shipY: number): number {
    const { held, pointer, random } = this;
    if (pointer.isDown) return inputOf(toward(pointer.x - shipX), toward(pointer.y - shipY));
    if (!this.isBot) return inputOf(held[3] - held[1], held[2] - held[0]);
    if (random.chance(1, 20)) this.botInput = random.below(9);
    return this.botInput;
  }
}
