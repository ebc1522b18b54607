import { expect, test } from 'vitest';
import { collectGarbage } from '../draw/heap.js';
import type { Rig } from '../draw/rig.js';

export function resources(rig: Rig) {
  const { run } = rig;
  /** The rows, the quads' indices, the frame table, and on WebGL a vertex array. */
  const objectsEach = rig.name === 'webgl' ? 4 : 3;

  test('makes one draw call and uploads only the rows in use, from the first frame', async () => {
    const frames = await run(async (kit) => {
      const log = kit.gpuLog();
      const renderer = await kit.createRenderer({ useBackBuffer: false });
      const pool = kit.poolOf([], { capacity: 1_000_000 });
      const stage = kit.stageOf(kit.squares(pool));
      renderer.render(stage);
      return [1000, 4000, 3500, 0].map((count) => {
        pool.clear();
        pool.spawnMany(count);
        Object.assign(log, { uploadedBytes: 0, draws: [] });
        renderer.render(stage);
        return { draws: log.draws, instanced: log.instancedDraws, otherBytes: log.uploadedBytes - count * 44 };
      });
    });
    expect(frames.map((frame) => frame.draws)).toEqual([[1000], [4000], [3500], []]);
    expect(frames[3].instanced).toBe(0);
    // On WebGPU, the first draw also makes Pixi's own uniform buffers, of 256 kB each.
    expect(frames[0].otherBytes).toBeLessThan(600_000);
    // Growing uploads the quads' indices.
    expect(Math.abs(frames[1].otherBytes - 4096 * 24)).toBeLessThan(1000);
    for (const { otherBytes } of frames.slice(2)) expect(Math.abs(otherBytes)).toBeLessThan(1000);
  });

  test('its buffers follow the rows in use, up at once and down after a while', async () => {
    const result = await run(async (kit) => {
      const renderer = await kit.createRenderer({ useBackBuffer: false });
      const pool = kit.poolOf([], { capacity: 1_000_000 });
      const stage = kit.stageOf(kit.squares(pool, { texture: kit.atlas }));
      const log = kit.gpuLog();
      const bytes = [];
      for (const [rows, frames] of [
        [10, 1],
        [10_000, 1],
        [10, 10],
        [0, 289],
        [10, 1],
      ]) {
        pool.clear();
        pool.spawnMany(rows);
        for (let frame = 0; frame < frames; frame++) renderer.render(stage);
        await null;
        bytes.push(log.liveBytes());
      }
      kit.add(pool, { x: 9, y: 9 });
      return { bytes, lit: kit.shoot(stage, renderer).lit };
    });
    const [few] = result.bytes;
    const growth = (10_240 - 256) * (44 + 24);
    expect(few).toBeLessThan(600_000);
    expect(result).toEqual({ bytes: [few, few + growth, few + growth, few + growth, few], lit: 144 });
  });

  test('its buffers may shrink between the two draws of a mask', async () => {
    const lit = await run((kit) => {
      const pool = kit.poolOf([], { capacity: 1000 });
      const mask = kit.squares(pool);
      const masked = new kit.pixi.Sprite({ texture: kit.pixi.Texture.WHITE, width: 99, height: 99, mask });
      const stage = kit.stageOf(mask, masked);
      pool.spawnMany(1000);
      kit.shoot(stage);
      pool.clear();
      kit.add(pool, { scale: 4 });
      for (let frame = 0; frame < 149; frame++) kit.renderer.render(stage);
      return kit.shoot(stage).lit;
    });
    expect(lit).toBe(16);
  });

  test("a container that the game still holds keeps none of a dead level's memory", async () => {
    const isKept = async () => {
      await collectGarbage(rig);
      return run((kit) => kit.levelBuffer.deref() !== undefined);
    };
    await run((kit) => {
      const pool = kit.poolOf([{}, {}]);
      kit.held = [kit.squares(pool), kit.squares(pool, { columns: { x: 'x', y: 'y', order: 'y' } })];
      kit.levelBuffer = new WeakRef(pool.columns.x.buffer);
      kit.shoot(kit.stageOf(...kit.held));
    });
    expect(await isKept()).toBe(true);
    await run((kit) => kit.memory.unloadLevel());
    expect(await isKept()).toBe(false);
  });

  test('100 levels leave no GPU resource, container, listener or heap behind', async () => {
    await run((kit) => {
      const log = kit.gpuLog();
      const stage = kit.stageOf();
      const { source } = kit.atlas[0];
      kit.pools = [];
      kit.playLevels = (count) => {
        let whileLoaded = 0;
        let afterUnload = 0;
        for (let level = 0; level < count; level++) {
          const pool = kit.poolOf([{ x: 9, y: 9 }], { capacity: 1000 });
          stage.addChild(kit.squares(pool, { texture: kit.atlas }), kit.squares(pool, { texture: kit.atlas }));
          kit.pools.push(new WeakRef(pool));
          kit.renderer.render(stage);
          whileLoaded = log.live.size;
          kit.memory.unloadLevel();
          afterUnload = log.live.size;
          kit.renderer.render(stage);
        }
        const listeners = source.listenerCount('change') + kit.atlas[0].listenerCount('update');
        return { whileLoaded, afterUnload, listeners, children: stage.children.length, textureLost: source.destroyed };
      };
    });
    const baseline = await run((kit) => kit.playLevels(100));
    const bytesBefore = await collectGarbage(rig);
    expect(await run((kit) => kit.playLevels(100))).toEqual(baseline);
    expect(baseline).toMatchObject({ children: 0, textureLost: false });
    expect(baseline.whileLoaded - baseline.afterUnload).toBe(2 * objectsEach);
    const grown = (await collectGarbage(rig)) - bytesBefore;
    // What remains is compiled code, and ids that Pixi's own tables keep.
    expect(grown).toBeLessThan(600_000);
    // Pixi's instruction list may still point at the last level.
    expect(await run((kit) => kit.pools.filter((pool) => pool.deref()).length)).toBeLessThanOrEqual(1);
  });

  test('draws nothing once its pool is dead, whatever the next level holds', async () => {
    const result = await run((kit) => {
      const sprites = kit.squares(kit.poolOf([{ scale: 4 }]));
      const stage = kit.stageOf(sprites);
      const before = kit.shoot(stage).lit;
      kit.memory.unloadLevel();
      kit.poolOf([{ scale: 9 }]);
      const after = kit.shoot(stage).lit;
      const { destroyed } = sprites;
      sprites.destroy();
      return [before, after, destroyed];
    });
    expect(result).toEqual([16, 0, true]);
  });

  test('outlives a rewind that its pool outlives', async () => {
    const result = await run((kit) => {
      const pool = kit.poolOf([{ scale: 4 }]);
      const mark = kit.memory.level.mark();
      const sprites = kit.squares(pool);
      const stage = kit.stageOf(sprites);
      kit.shoot(stage);
      kit.memory.level.rewind(mark);
      const { lit } = kit.shoot(stage);
      kit.memory.unloadLevel();
      return [lit, sprites.destroyed];
    });
    expect(result).toEqual([16, true]);
  });

  test('destroy() frees its buffers, and takes the texture only when asked', async () => {
    const result = await run(async (kit) => {
      const log = kit.gpuLog();
      const pool = kit.poolOf([{}]);
      const atlas = await kit.createAtlas();
      const views = [0, 1, 2].map(() => kit.squares(pool, { texture: atlas }));
      kit.shoot(kit.stageOf(...views));
      const before = log.live.size;
      views[0].destroy();
      const freed = before - log.live.size;
      const kept = !atlas[0].destroyed && pool.isAlive(0);
      const { source } = atlas[0];
      views[1].destroy(true);
      views[2].destroy(true);
      return [freed, kept, atlas[3].destroyed, source.destroyed];
    });
    expect(result).toEqual([objectsEach, true, true, true]);
  });

  test('draws on two renderers, and outlives one of them', async () => {
    const lit = await run(async (kit) => {
      const other = await kit.createRenderer();
      const pool = kit.poolOf([{ scale: 4 }]);
      const sprites = kit.squares(pool);
      const lit = [kit.shoot(sprites).lit, kit.shoot(sprites, other).lit];
      pool.columns.scale[0] = 5;
      lit.push(kit.shoot(sprites).lit, kit.shoot(sprites, other).lit);
      other.destroy();
      return [...lit, kit.shoot(sprites).lit];
    });
    expect(lit).toEqual([16, 16, 25, 25, 25]);
  });

  test("draws after Pixi's collector has unloaded everything idle", async () => {
    const differences = await run((kit) => {
      const stage = kit.stageOf(kit.squares(kit.poolOf([{ x: 30, y: 9, frame: 1 }]), { texture: kit.atlas }));
      const before = kit.shoot(stage);
      // Pixi 8.14 has only the second.
      const { gc, textureGC } = kit.renderer;
      Object.assign(gc ?? textureGC, { maxUnusedTime: -1, maxIdle: -1 }).run();
      return [before.lit, kit.shoot(stage).differences(before)];
    });
    expect(differences).toEqual([192, 0]);
  });

  test('shows the same pixels after losing its context twice', async ({ skip }) => {
    skip(await run((kit) => kit.rendererName === 'webgpu' && kit.version === '8.14.0'), 'Pixi 8.14 restores no device');
    const result = await run(async (kit) => {
      const { renderer } = kit;
      const pool = kit.poolOf([{ x: 30, y: 9, frame: 1 }, { x: 50 }, { x: 70, y: 70, frame: 3, rgb: 0xff00ff }]);
      pool.kill(1);
      const stage = kit.stageOf(kit.squares(pool, { texture: kit.atlas }));
      const before = kit.shoot(stage);
      const result = [before.lit];
      const extension = renderer.gl?.getExtension('WEBGL_lose_context');
      for (let loss = 0; loss < 2; loss++) {
        const restored = new Promise((contextChange) => renderer.runners.contextChange.add({ contextChange }));
        if (extension) {
          renderer.canvas.addEventListener('webglcontextlost', () => setTimeout(() => extension.restoreContext()), {
            once: true,
          });
          extension.loseContext();
        } else {
          renderer.gpu.device.destroy();
        }
        await restored;
        result.push(kit.shoot(stage).differences(before));
      }
      return result;
    });
    expect(result).toEqual([352, 0, 0]);
  });
}
