import { expect, test } from 'vitest';
import { onBothRenderers } from './rig.js';

// Code that runs once a frame stays unoptimised for minutes. These flags make that worst case last, and repeat.
const NEVER_OPTIMISE = ['--js-flags=--no-opt --no-maglev'];
const OPTIMISE_AT_ONCE = ['--js-flags=--no-concurrent-recompilation --no-concurrent-osr'];
const FRAMES = 60;
const VIEWS = 5;

/** The bytes allocated in and below the functions of that name. */
function bytesBelow(node, name, inside = false) {
  const counted = inside || node.callFrame.functionName === name;
  return node.children.reduce((sum, child) => sum + bytesBelow(child, name, counted), counted ? node.selfSize : 0);
}

/** Heap bytes per frame, Pixi's included. */
async function bytesPerFrame(rig, scene) {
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
      function drawFrame(frame) {
        for (let view = 1; view <= views; view++) {
          stage.children[view].timeOffset = frame & 1 ? 0.25 : 0.75;
          if (litter) kit.kept = new Array(100);
        }
        kit.renderer.render(stage);
      }
      kit.drawFrames = (count) => {
        for (let frame = 0; frame < count; frame++) drawFrame(frame);
      };
      kit.drawFrames(30);
    },
    { views: VIEWS, ...scene },
  );
  const session = await rig.page.context().newCDPSession(rig.page);
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await rig.run((kit, frames) => kit.drawFrames(frames), FRAMES);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  return bytesBelow(profile.head, 'drawFrame') / FRAMES;
}

onBothRenderers((rig) => {
  test('five of them make a small, fixed amount of garbage, even unoptimised', async () => {
    const pixiAlone = await bytesPerFrame(rig, { views: 0, rows: 1 });
    const fewRows = await bytesPerFrame(rig, { rows: 2 });
    const manyRows = await bytesPerFrame(rig, { rows: 500 });
    const littering = await bytesPerFrame(rig, { rows: 2, litter: true });
    // Pixi boxes floats as it sets a draw call up, and on WebGPU it does far more of that.
    expect(fewRows - pixiAlone).toBeLessThan(rig.name === 'webgl' ? 1100 : 4500);
    expect(Math.abs(manyRows - fewRows)).toBeLessThan(1000);
    expect(littering - fewRows).toBeGreaterThan(1100);
  });
}, NEVER_OPTIMISE);

onBothRenderers((rig) => {
  test('sorting makes none for a row, once it is optimised', async () => {
    const sorted = { views: 1, rows: 2000, order: 'y' };
    await bytesPerFrame(rig, sorted);
    const unsorted = await bytesPerFrame(rig, { ...sorted, order: undefined });
    expect((await bytesPerFrame(rig, sorted)) - unsorted).toBeLessThan(1000);
  });
}, OPTIMISE_AT_ONCE);
