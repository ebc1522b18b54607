import { SPARK_DRAG, type Spark } from '../items.js';
import type { Swarm } from '../storage.js';

/** A class, because a literal shares its hidden class with others that start with `x`, and V8 may then box its floats. */
class HeapSpark {
  x: number;
  y: number;
  vx: number;
  vy: number;
  heading: number;
  frame: Spark['frame'];
  color: number;
  life: number;
  scale: number;
  shrink: number;

  constructor(spark: Spark) {
    this.x = spark.x;
    this.y = spark.y;
    this.vx = spark.vx;
    this.vy = spark.vy;
    this.heading = spark.heading;
    this.frame = spark.frame;
    this.color = spark.color;
    this.life = spark.life;
    this.scale = Math.fround(spark.sizePercent / 100);
    this.shrink = Math.fround(this.scale / spark.life);
  }
}

/** Explosions and trails. Drag makes fractions, so each step rounds to 32 bits as a column would. */
export class HeapSparks implements Swarm<Spark> {
  readonly items: HeapSpark[] = [];

  get count(): number {
    return this.items.length;
  }

  add(spark: Spark): void {
    this.items.push(new HeapSpark(spark));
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
