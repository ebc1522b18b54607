// Built as a game would be, by garbage.test.ts.

import { compileKernel, compileSpawner, FrameMemory, Pool } from 'framemem';
import { atan2, clamp, hypot, kill, rgba, sin } from 'framemem/formulas';
import { fall, setGravity, wind } from './shared.js';

const { level } = new FrameMemory({ frameBytes: 4096, levelBytes: 1 << 20 });

export function withOutsideNames() {
  const scene = {
    sparks: new Pool(level, { capacity: 64, columns: { x: Float32Array, y: Float32Array } }),
    speeds: Float32Array.of(0.5),
    heard: 0,
    hear(amount: number) {
      this.heard += amount;
    },
  };
  const player = { x: 0.5, lives: 1, isAlive: true };
  let drag = 0;
  const burst = compileSpawner(scene.sparks, (spark) => (spark.x = player.x + player.lives));
  const fly = compileKernel(scene.sparks, (spark) => {
    fall(spark, drag);
    spark.x += scene.speeds[0] * wind.GUST;
    if (!player.isAlive) return;
    kill(spark);
    scene.hear(1);
  });
  drag = 0.25;
  const tick = () => {
    // Only integers change here, since a float would be this function's own garbage.
    player.lives = scene.heard & 1;
    setGravity(scene.heard & 3);
    burst(3);
    fly();
    scene.sparks.sweep();
  };
  return { tick, scene };
}

export function withMaths() {
  const values = new Float32Array(20).fill(0.3);
  const colors = new Int32Array(20);
  return () => {
    for (let index = 0; index < values.length; index++) {
      values[index] = clamp(sin(values[index] + 1), 0.1, 0.9) + atan2(values[index], 0.3) / hypot(values[index], 2.5);
      colors[index] = rgba(values[index], 0.5, 0.25);
    }
  };
}
