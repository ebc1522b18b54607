// Sparks and damage numbers.

import { compileKernel, compileSpawner, type Kernel, type Spawner } from 'framemem';
import { count, index, kill, mix, random } from 'framemem/formulas';
import type { Tables } from './tables.js';
import { DIGIT_TICKS, DIGIT_WIDTH, SPARK_DRAG, SPARK_SPEED, SPARK_TICKS } from './tuning.js';

export interface Effects {
  burst: Spawner<[x: number, y: number]>;
  /** Its count is the number of digits: 1 or 2. */
  showNumber: Spawner<[x: number, y: number, amount: number]>;
  fadeSparks: Kernel;
  raiseDigits: Kernel;
}

export const compileEffects = ({ sparks, digits }: Tables): Effects => ({
  burst: compileSpawner(sparks, (spark, x: number, y: number) => {
    spark.x = x;
    spark.y = y;
    spark.vx = mix(-SPARK_SPEED, SPARK_SPEED, random());
    spark.vy = mix(-SPARK_SPEED, SPARK_SPEED, random());
    spark.life = SPARK_TICKS - (index() & 15);
  }),

  showNumber: compileSpawner(digits, (row, x: number, y: number, amount: number) => {
    row.x = x + index() * DIGIT_WIDTH;
    row.y = y;
    row.digit = index() < count() - 1 ? amount / 10 : amount % 10;
    row.life = DIGIT_TICKS;
  }),

  fadeSparks: compileKernel(sparks, (spark) => {
    spark.vx *= SPARK_DRAG;
    spark.vy *= SPARK_DRAG;
    spark.x += spark.vx;
    spark.y += spark.vy;
    spark.size = spark.life / SPARK_TICKS;
    spark.life--;
    if (spark.life === 0) kill(spark);
  }),

  raiseDigits: compileKernel(digits, (row) => {
    row.y -= 1;
    row.life--;
    if (row.life === 0) kill(row);
  }),
});
