import { SPARK_DRAG, type Spark } from '../items.js';
import type { Swarm } from '../storage.js';

export interface HeapSpark extends Omit<Spark, 'sizePercent'> {
  scale: number;
  shrink: number;
}

/** Explosions and trails. Drag makes fractions, so each step rounds to 32 bits as a column would. */
export class HeapSparks implements Swarm<Spark> {
  readonly items: HeapSpark[] = [];

  get count(): number {
    return this.items.length;
  }

  add({ x, y, vx, vy, heading, frame, color, life, sizePercent }: Spark): void {
    const scale = Math.fround(sizePercent / 100);
    this.items.push({ x, y, vx, vy, heading, frame, color, life, scale, shrink: Math.fround(scale / life) });
  }

  read(row: number, into: Spark): void {
    const spark = this.items[row];
    into.x = spark.x | 0;
    into.y = spark.y | 0;
    into.vx = spark.vx | 0;
    into.vy = spark.vy | 0;
    into.life = spark.life;
    into.sizePercent = (spark.scale * 100) | 0;
    into.heading = spark.heading;
    into.color = spark.color;
    into.frame = spark.frame;
  }

  advance(): void {
    const { items } = this;
    let kept = 0;
    for (let row = 0; row < items.length; row++) {
      const spark = items[row];
      if (--spark.life <= 0) continue;
      spark.vx = Math.fround(spark.vx * SPARK_DRAG);
      spark.vy = Math.fround(spark.vy * SPARK_DRAG);
      spark.x = Math.fround(spark.x + spark.vx);
      spark.y = Math.fround(spark.y + spark.vy);
      spark.scale = Math.fround(spark.scale - spark.shrink);
      items[kept++] = spark;
    }
    items.length = kept;
  }
}
