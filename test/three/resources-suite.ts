import { describe, expect, test } from 'vitest';
import { bytesPerFrame, collectGarbage } from '../draw/heap.js';
import type { Rig } from '../draw/rig.js';

export function resources(rig: Rig) {
  const { run } = rig;

  describe.each(['PoolMesh', 'PoolBillboards'])('%s', (type) => {
    /** Gives the page `kit.create(pool)`, which draws each row about 12 pixels wide. */
    const prepare = () =>
      run((kit, type) => {
        const geometry = new kit.three.PlaneGeometry();
        const look = type === 'PoolMesh' ? { geometry, material: kit.basic } : { sort: true };
        kit.create = (pool) => new kit[type]({ pool, columns: kit.rolesOf('scale'), ...look });
      }, type);

    test('its GPU memory follows the rows in use, up at once and down after a while', async () => {
      await prepare();
      const result = await run(async (kit) => {
        const pool = kit.poolOf([], 100_000);
        const object = kit.create(pool);
        kit.shoot(object);
        const log = kit.gpuLog();
        const steps = [];
        for (const [rows, frames] of [
          [600, 1],
          [5000, 1],
          [1, 1],
          [0, 1],
          [1, 300],
        ]) {
          pool.clear();
          if (rows > 1) pool.spawnMany(rows - 1);
          if (rows > 0) kit.add(pool, {});
          // Only the count of draws matters, so most of them go no further than the object.
          for (let frame = 1; frame < frames; frame++) object.batch.prepare();
          const { lit } = await kit.shootInNewFrame(object);
          steps.push({ lit, bytes: log.liveBytes() });
        }
        return steps;
      });
      const bytesPerRow = type === 'PoolMesh' ? 16 : 16 + 24;
      // A mesh's own vertices are uploaded again too.
      const [{ lit }] = result;
      expect(lit).toBeGreaterThan(80);
      expect(result.map((step) => step.lit)).toEqual([lit, lit, lit, 0, lit]);
      expect(result.map((step) => Math.floor(step.bytes / bytesPerRow / 256) * 256)).toEqual([
        768, 5120, 5120, 5120, 256,
      ]);
    });

    test("it ends with its table, and then keeps no GPU memory and none of the level's", async () => {
      await prepare();
      const result = await run((kit) => {
        const play = () => {
          const pool = kit.poolOf([{}]);
          kit.held = kit.create(pool);
          kit.levelBuffer = new WeakRef(pool.columns.x.buffer);
          const shown = kit.shoot(kit.held).lit;
          kit.memory.unloadLevel();
          return { shown: shown > 80, parent: kit.held.parent, disposed: kit.held.disposed };
        };
        play();
        const log = kit.gpuLog();
        const outcome = [play(), play()][1];
        return { ...outcome, liveBytes: log.liveBytes() };
      });
      expect(result).toMatchObject({ shown: true, parent: null, disposed: true, liveBytes: 0 });
      await collectGarbage(rig);
      expect(await run((kit) => kit.levelBuffer.deref() === undefined)).toBe(true);
      expect(await run((kit) => kit.shoot(kit.held).lit)).toBe(0);
    });

    // WebGPURenderer's own garbage varies too much. garbage.test.ts measures what is done for it.
    test.runIf(rig.name === 'webgl')('nothing is allocated for a row', async () => {
      await prepare();
      const bytesOf = async (rows, litter = false) => {
        await run(
          (kit, { rows, litter }) => {
            const pool = kit.poolOf([], rows);
            pool.spawnMany(rows);
            for (let row = 0; row < rows; row++) pool.columns.z[row] = (row * 0.618) % 1;
            // Only the last row is in sight, so culling visits them all. The others have no size, and cost little.
            pool.columns.scale[rows - 1] = 1;
            pool.kill(0);
            kit.shoot(kit.create(pool));
            kit.drawFrames = function drawFrames(count) {
              for (let frame = 0; frame < count; frame++) {
                for (let row = 0; litter && row < rows; row++) kit.kept = [row];
                kit.renderer.render(kit.scene, kit.camera);
              }
            };
            kit.drawFrames(15);
          },
          { rows, litter },
        );
        return bytesPerFrame(rig, 10);
      };
      await bytesOf(1000);
      const [few, many, littering] = [await bytesOf(20), await bytesOf(1000), await bytesOf(1000, true)];
      expect(many - few).toBeLessThan(4000);
      expect(littering - few).toBeGreaterThan(4000);
    });

    // WebGPURenderer never restores its device. A game makes a new renderer.
    test('it shows the same pixels after a lost context, or on a new renderer', async () => {
      await prepare();
      const result = await run(async (kit) => {
        const first = kit.renderer;
        const object = kit.create(kit.poolOf(kit.crowd(8)));
        const before = kit.shoot(object);
        if (first.isWebGLRenderer) {
          const event = (name) =>
            new Promise((done) => first.domElement.addEventListener(name, () => setTimeout(done)));
          const extension = first.getContext().getExtension('WEBGL_lose_context');
          await Promise.all([event('webglcontextlost'), extension.loseContext()]);
          await Promise.all([event('webglcontextrestored'), extension.restoreContext()]);
          first.setClearColor(0, 1);
        } else {
          kit.renderer = await kit.createRenderer();
          first.dispose();
        }
        return [before.lit > 500, kit.shoot(object).differences(before)];
      });
      expect(result).toEqual([true, 0]);
    });
  });
}
