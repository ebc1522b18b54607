import { expect, test } from 'vitest';
import { bytesPerFrame } from '../draw/heap.js';
import type { Rig } from '../draw/rig.js';

const VIEWS = 5;

async function bytesOf(rig, scene) {
  await rig.run(
    (kit, { views, rows, litter, order }) => {
      const roles = Object.entries(kit.ALL_ROLES);
      const stage = kit.stageOf(new kit.pixi.Sprite(kit.atlas[0]));
      const pool = kit.poolOf([], { capacity: rows });
      pool.kill(pool.spawnMany(rows));
      for (let row = 0; row < rows; row++) pool.columns.y[row] = 1000.5 + ((row * 7919) % 1009);
      for (let view = 0; view < views; view++) {
        const columns = { ...Object.fromEntries(roles.slice(0, roles.length - view)), order };
        stage.addChild(kit.squares(pool, { columns, texture: kit.atlas, x: 500.5, rotation: 0.1, alpha: 0.5 }));
      }
      kit.drawFrames = function drawFrames(count) {
        for (let frame = 0; frame < count; frame++) {
          for (let view = 1; view <= views; view++) {
            stage.children[view].timeOffset = frame & 1 ? 0.25 : 0.75;
            if (litter) kit.kept = new Array(100);
          }
          kit.renderer.render(stage);
        }
      };
      kit.drawFrames(30);
    },
    { views: VIEWS, ...scene },
  );
  return bytesPerFrame(rig);
}

export function unoptimisedGarbage(rig: Rig) {
  test('five of them make a small, fixed amount of garbage, even unoptimised', async () => {
    const pixiAlone = await bytesOf(rig, { views: 0, rows: 1 });
    const fewRows = await bytesOf(rig, { rows: 2 });
    const manyRows = await bytesOf(rig, { rows: 500 });
    const littering = await bytesOf(rig, { rows: 2, litter: true });
    // Pixi boxes floats as it sets a draw call up, and on WebGPU it does far more of that.
    expect(fewRows - pixiAlone).toBeLessThan(rig.name === 'webgl' ? 1100 : 4500);
    expect(Math.abs(manyRows - fewRows)).toBeLessThan(1000);
    expect(littering - fewRows).toBeGreaterThan(1100);
  });
}

export function optimisedGarbage(rig: Rig) {
  test('sorting makes none for a row, once it is optimised', async () => {
    const sorted = { views: 1, rows: 2000, order: 'y' };
    await bytesOf(rig, sorted);
    const unsorted = await bytesOf(rig, { ...sorted, order: undefined });
    expect((await bytesOf(rig, sorted)) - unsorted).toBeLessThan(1000);
  });
}
