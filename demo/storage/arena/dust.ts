import { type Arena, addScaled, countDown, Pool } from 'framemem';
import type { Mote } from '../items.js';
import type { Dust, MoteSource } from '../storage.js';

const COLUMNS = {
  x: Float32Array,
  y: Float32Array,
  vx: Float32Array,
  vy: Float32Array,
  life: Float32Array,
  color: Uint32Array,
};

/** Up to a million particles: three kernels and one `spawnMany` a tick. */
export class ArenaDust implements Dust {
  readonly pool: Pool<typeof COLUMNS>;

  constructor(
    level: Arena,
    private readonly wanted: number,
  ) {
    // Killed rows keep their place until the sweep, so their replacements need room beside them.
    this.pool = new Pool(level, { name: 'dust', capacity: wanted + Math.max(wanted >> 2, 256), columns: COLUMNS });
  }

  get count(): number {
    return this.pool.count;
  }

  advance(source: MoteSource): void {
    const { pool } = this;
    addScaled(pool, 'x', 'vx', 1);
    addScaled(pool, 'y', 'vy', 1);
    countDown(pool, 'life', 1);

    const { x, y, vx, vy, life, color } = pool.columns;
    const first = pool.spawnMany(this.wanted - pool.liveCount);
    for (let row = first, end = pool.count; row < end; row++) {
      const mote = source.next();
      x[row] = mote.x;
      y[row] = mote.y;
      vx[row] = mote.vx;
      vy[row] = mote.vy;
      life[row] = mote.life;
      color[row] = mote.color;
    }
  }

  read(row: number, into: Mote): void {
    const { x, y, vx, vy, life, color } = this.pool.columns;
    into.x = x[row] | 0;
    into.y = y[row] | 0;
    into.vx = vx[row] | 0;
    into.vy = vy[row] | 0;
    into.life = life[row] | 0;
    into.color = color[row] | 0;
  }
}
