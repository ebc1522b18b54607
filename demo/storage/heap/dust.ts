import type { Mote } from '../items.js';
import type { Dust, MoteSource } from '../storage.js';

export class HeapMote implements Mote {
  constructor(
    public x: number,
    public y: number,
    public vx: number,
    public vy: number,
    public color: number,
    public life: number,
  ) {}
}

/** One small object for each particle. They live for a second or two, which is long enough to survive a collection. */
export class HeapDust implements Dust {
  readonly items: HeapMote[] = [];

  constructor(private readonly wanted: number) {}

  get count(): number {
    return this.items.length;
  }

  advance(source: MoteSource): void {
    const { items, wanted } = this;
    let kept = 0;
    for (let row = 0; row < items.length; row++) {
      const mote = items[row];
      if (--mote.life <= 0) continue;
      mote.x += mote.vx;
      mote.y += mote.vy;
      items[kept++] = mote;
    }
    while (kept < wanted) {
      const { x, y, vx, vy, color, life } = source.next();
      items[kept++] = new HeapMote(x, y, vx, vy, color, life);
    }
  }

  read(row: number, into: Mote): void {
    Object.assign(into, this.items[row]);
  }
}
