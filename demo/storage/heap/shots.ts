import { NONE } from 'framemem';
import { MAX_X, MAX_Y, MIN_SHOT_Y, MIN_X, type Shot } from '../items.js';
import type { Shots } from '../storage.js';

/** The player's shots. bitECS reuses ids at once, so a missile also remembers its target's serial number. */
export class HeapShots implements Shots {
  readonly items: (Shot & { targetSerial: number; alive: boolean })[] = [];

  constructor(private readonly serials: Int32Array) {}

  get count(): number {
    return this.items.length;
  }

  add({ x, y, vx, vy, heading, frame, target }: Shot): void {
    this.items.push({ x, y, vx, vy, heading, frame, target, targetSerial: this.serialOf(target), alive: true });
  }

  write(row: number, shot: Shot): void {
    const item = this.items[row];
    copy(shot, item);
    item.targetSerial = this.serialOf(shot.target);
  }

  read(row: number, into: Shot): void {
    const item = this.items[row];
    copy(item, into);
    if (this.serialOf(item.target) !== item.targetSerial) into.target = NONE;
  }

  kill(row: number): void {
    this.items[row].alive = false;
  }

  advance(): void {
    const { items } = this;
    let kept = 0;
    for (let row = 0; row < items.length; row++) {
      const shot = items[row];
      shot.x += shot.vx;
      shot.y += shot.vy;
      const inside = shot.x >= MIN_X && shot.x <= MAX_X && shot.y >= MIN_SHOT_Y && shot.y <= MAX_Y;
      if (shot.alive && inside) items[kept++] = shot;
    }
    items.length = kept;
  }

  private serialOf(eid: number): number {
    return eid === NONE ? 0 : this.serials[eid];
  }
}

function copy(from: Shot, to: Shot): void {
  to.x = from.x;
  to.y = from.y;
  to.vx = from.vx;
  to.vy = from.vy;
  to.heading = from.heading;
  to.frame = from.frame;
  to.target = from.target;
}
