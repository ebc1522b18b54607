import { type Bullet, MAX_X, MAX_Y, MIN_BULLET_Y, MIN_X } from '../items.js';
import type { Bullets, IntList } from '../storage.js';
import { ReusedList } from './int-list.js';

/** Enemy bullets as objects in an array that is compacted in place. */
export class HeapBullets implements Bullets {
  readonly items: (Bullet & { alive: boolean })[] = [];
  private readonly found = new ReusedList();

  get count(): number {
    return this.items.length;
  }

  add({ x, y, vx, vy, gravity, heading, frame }: Bullet): void {
    this.items.push({ x, y, vx, vy, gravity, heading, frame, alive: true });
  }

  read(row: number, into: Bullet): void {
    const bullet = this.items[row];
    into.x = bullet.x;
    into.y = bullet.y;
    into.vx = bullet.vx;
    into.vy = bullet.vy;
    into.gravity = bullet.gravity;
    into.heading = bullet.heading;
    into.frame = bullet.frame;
  }

  near(x: number, y: number, radius: number): IntList {
    const { items, found } = this;
    found.length = 0;
    for (let row = 0; row < items.length; row++) {
      const bullet = items[row];
      const dx = bullet.x - x;
      const dy = bullet.y - y;
      if (bullet.alive && dx * dx + dy * dy <= radius * radius) found.push(row);
    }
    return found;
  }

  kill(row: number): void {
    this.items[row].alive = false;
  }

  advance(): void {
    const { items } = this;
    let kept = 0;
    for (let row = 0; row < items.length; row++) {
      const bullet = items[row];
      bullet.vy += bullet.gravity;
      bullet.x += bullet.vx;
      bullet.y += bullet.vy;
      const inside = bullet.x >= MIN_X && bullet.x <= MAX_X && bullet.y >= MIN_BULLET_Y && bullet.y <= MAX_Y;
      if (bullet.alive && inside) items[kept++] = bullet;
    }
    items.length = kept;
  }
}
