import { expect, test } from 'vitest';
import { bytesPerFrame, collectGarbage } from '../draw/heap.js';
import type { Rig } from '../draw/rig.js';

export function resources(rig: Rig) {
  const { run } = rig;

  test('its GPU memory follows the rows in use, up at once and down after a while', async () => {
    const rows = await run((kit) => {
      const pool = kit.poolOf([], { capacity: 100_000 });
      kit.shoot(kit.create(pool));
      const log = kit.gpuLog();
      return [
        [5000, 1],
        [0, 299],
        [1, 1],
      ].map(([count, frames]) => {
        pool.clear();
        pool.spawnMany(count);
        for (let frame = 0; frame < frames; frame++) kit.game.step(0, 16);
        return log.liveBytes() / 44;
      });
    });
    expect(rows).toEqual([5120, 5120, 256]);
  });

  test("it ends with its table, and then keeps no GPU memory and none of the level's", async () => {
    const result = await run((kit) => {
      const log = kit.gpuLog();
      const pool = kit.poolOf([{ x: 20, y: 20 }]);
      kit.held = kit.create(pool);
      kit.levelBuffer = new WeakRef(pool.columns.x.buffer);
      const parent = new kit.Phaser.GameObjects.Container(kit.scene, 0, 0, [kit.held]);
      const before = [kit.shoot(parent).lit, log.live.size];
      kit.memory.unloadLevel();
      return [...before, kit.step().lit, log.live.size, parent.length, kit.held.scene];
    });
    expect(result).toEqual([144, 2, 0, 0, 0, undefined]);
    await collectGarbage(rig);
    expect(await run((kit) => kit.levelBuffer.deref() === undefined)).toBe(true);
  });

  test("a scene's restart destroys it, and leaves the table and a parallel scene alone", async () => {
    const result = await run((kit) => {
      const pool = kit.poolOf([{ x: 20, y: 20 }]);
      kit.shoot(kit.create(kit.poolOf([{ x: 60, y: 20 }])));
      const made = [];
      const others = pool.lifetime.listeners.size;
      const create = function () {
        made.push(this.add.existing(kit.create(pool, {}, this)));
      };
      const log = kit.gpuLog();
      const second = kit.game.scene.add('second', { create }, true);
      const look = () => [kit.step().lit, log.live.size, pool.lifetime.listeners.size - others];
      const looks = [look()];
      for (let restart = 0; restart < 3; restart++) second.scene.restart() && looks.push(look());
      kit.game.scene.remove('second');
      return { looks: [...new Set(looks.map(String))], after: look(), alive: made.filter(({ scene }) => scene).length };
    });
    expect(result).toEqual({ looks: ['288,2,1'], after: [144, 0, 0], alive: 0 });
  });

  test('nothing is allocated for a row', async () => {
    const bytesOf = async (rows, litter = false) => {
      await run(
        (kit, { rows, litter }) => {
          const pool = kit.poolOf([], { capacity: rows });
          pool.kill(pool.spawnMany(rows));
          for (let row = 0; row < rows; row++) pool.columns.y[row] = 1000.5 + ((row * 7919) % 1009);
          kit.shoot(kit.create(pool), kit.create(pool, { columns: { x: 'x', y: 'y', order: 'y' } }));
          kit.drawFrames = function drawFrames(count) {
            for (let frame = 0; frame < count; frame++) {
              for (let row = 0; litter && row < rows; row++) kit.kept = [row];
              kit.game.step(0, 16);
            }
          };
          kit.drawFrames(30);
        },
        { rows, litter },
      );
      return bytesPerFrame(rig, 20);
    };
    await bytesOf(2000);
    const [few, many, littering] = [await bytesOf(4), await bytesOf(2000), await bytesOf(2000, true)];
    expect(many - few).toBeLessThan(2000);
    expect(littering - few).toBeGreaterThan(2000);
  });

  test('it shows the same pixels after losing its context twice', async () => {
    const result = await run(async (kit) => {
      const { renderer } = kit.game;
      const before = kit.shoot(kit.create(kit.poolOf(kit.crowd(8))));
      const extension = renderer.gl.getExtension('WEBGL_lose_context');
      const event = (name) => new Promise((done) => renderer.once(name, () => setTimeout(done)));
      const result = [before.lit > 500];
      for (let loss = 0; loss < 2; loss++) {
        await Promise.all([event('losewebgl'), extension.loseContext()]);
        const madeMeanwhile = kit.create(kit.poolOf(kit.crowd(8)));
        await Promise.all([event('restorewebgl'), extension.restoreContext()]);
        result.push(kit.step().differences(before), kit.shoot(madeMeanwhile).differences(before));
      }
      return result;
    });
    expect(result).toEqual([true, 0, 0, 0, 0]);
  });
}

export function mistakes({ run }: Rig) {
  test.each([
    [{ texture: 'atlass' }, 'PoolSprites of Pool "rows": there is no texture "atlass". Load it first'],
    [{ texture: null }, 'texture is missing or destroyed'],
    [{ frames: ['square', 'wid'] }, 'texture "atlas" has no frame "wid". Did you mean "wide"?'],
    [{ texture: '__WHITE', frames: ['spark'] }, 'has no frame "spark". Choose from: __BASE.'],
    [{ frames: 'square' }, 'frames must be an array'],
    [{ origin: { x: 1 } }, 'origin must be a number or { x, y }'],
    [{ anchor: 0.5 }, 'PoolSprites has no option "anchor"'],
    [{ columns: { x: 'x', y: 'frame' } }, 'columns.y names "frame", which is Uint8Array'],
    [{ pool: {} }, 'a table'],
  ])('bad options %# are refused', async (options, message) => {
    await expect(run((kit, options) => kit.create(kit.poolOf([]), options), options)).rejects.toThrow(message);
  });

  test('a missing scene, too many images and a removed texture are named', async () => {
    await expect(run((kit) => new kit.PoolSprites({}))).rejects.toThrow('PoolSprites takes a scene, and then');
    const tooMany = run((kit) => {
      const keys = Array.from({ length: kit.game.renderer.maxTextures - 1 }, (_, page) => `page${page}`);
      const textures = keys.map((key) => kit.scene.textures.addImage(key, kit.paintSheet(0)));
      const pools = textures.map((texture) => ({
        pool: kit.poolOf([{ x: 64, y: 64 }]),
        columns: { x: 'x', y: 'y' },
        texture,
      }));
      if (kit.shoot(new kit.PoolSprites(kit.scene, { pools: pools.slice(1) })).lit > 0)
        new kit.PoolSprites(kit.scene, { pools });
    });
    await expect(tooMany).rejects.toThrow(/the frames lie on \d+ images. Pack them into at most \d+/);
    const removed = run((kit) => {
      kit.scene.textures.remove('page1');
      kit.step();
    });
    await expect(removed).rejects.toThrow('its texture was removed');
  });

  test('Canvas is refused, a headless game draws nothing, and a table may outlive its game', async () => {
    const result = await run(async (kit) => {
      const outcomes = [];
      for (const type of ['CANVAS', 'HEADLESS', 'WEBGL']) {
        const { game, scene } = await kit.createGame({ type: kit.Phaser[type] });
        try {
          outcomes.push(kit.create(kit.poolOf([{}]), {}, scene).getBounds().width);
        } catch (error) {
          outcomes.push(error.message);
        }
        game.runDestroy();
      }
      return outcomes;
    });
    expect(result).toEqual(['PoolSprites cannot draw on Canvas. Give the game the type Phaser.WEBGL.', 12, 12]);
  });
}
