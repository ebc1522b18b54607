import { type Arena, addScaled, countDown, multiplyConstant, NONE, Pool } from 'framemem';
import { RADIANS_PER_STEP } from '../../game/angles.js';
import { MAX_SPARKS, SPARK_DRAG, type Spark } from '../items.js';
import type { Swarm } from '../storage.js';

const COLUMNS = {
  x: Float32Array,
  y: Float32Array,
  vx: Float32Array,
  vy: Float32Array,
  life: Float32Array,
  scale: Float32Array,
  shrink: Float32Array,
  rotation: Float32Array,
  color: Uint32Array,
  frame: Uint32Array,
};

/** Explosions and trails. */
export class ArenaSparks implements Swarm<Spark> {
  readonly pool: Pool<typeof COLUMNS>;

  constructor(level: Arena) {
    this.pool = new Pool(level, { name: 'sparks', capacity: MAX_SPARKS, columns: COLUMNS });
  }

  get count(): number {
    return this.pool.count;
  }

  add(spark: Spark): void {
    // Nobody would miss a spark, so a full pool skips it. The HUD counts such refusals.
    const row = this.pool.trySpawn();
    if (row === NONE) return;
    const { x, y, vx, vy, life, scale, shrink, rotation, color, frame } = this.pool.columns;
    x[row] = spark.x;
    y[row] = spark.y;
    vx[row] = spark.vx;
    vy[row] = spark.vy;
    life[row] = spark.life;
    scale[row] = spark.sizePercent / 100;
    shrink[row] = scale[row] / spark.life;
    rotation[row] = spark.heading * RADIANS_PER_STEP;
    color[row] = spark.color;
    frame[row] = spark.frame;
  }

  read(row: number, into: Spark): void {
    const { x, y, vx, vy, life, scale, rotation, color, frame } = this.pool.columns;
    into.x = x[row] | 0;
    into.y = y[row] | 0;
    into.vx = vx[row] | 0;
    into.vy = vy[row] | 0;
    into.life = life[row] | 0;
    into.sizePercent = (scale[row] * 100) | 0;
    into.heading = (rotation[row] / RADIANS_PER_STEP + 0.5) | 0;
    into.color = color[row] | 0;
    into.frame = frame[row];
  }

  advance(): void {
    const { pool } = this;
    multiplyConstant(pool, 'vx', SPARK_DRAG);
    multiplyConstant(pool, 'vy', SPARK_DRAG);
    addScaled(pool, 'x', 'vx', 1);
    addScaled(pool, 'y', 'vy', 1);
    addScaled(pool, 'scale', 'shrink', -1);
    countDown(pool, 'life', 1);
  }
}
